#pragma once

#include "core/teach/answer_sheet.h"
#include "core/teach/lesson.h"

#include <filesystem>

namespace plml {

/// In the folder and below it. Throws InputError if there is none.
std::vector<std::filesystem::path> answer_files(const std::string& folder);

struct Grades {
    /// A line for each file, and a column for each goal and each question: 1, 0, or empty if it was not
    /// tried.
    std::string csv;
    Warnings warnings;
};

/// Grades every file of answers in the folder and below it, by training each solution again. A file that
/// cannot be read gets a line that says why. Throws InputError if there is nothing to grade.
Grades grade_folder(const std::string& folder, const std::vector<Lesson>& lessons,
                    const Control& control = {});

}  // namespace plml
