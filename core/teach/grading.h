#pragma once

#include "core/teach/answers.h"

namespace plml {

struct GradingOptions {
    /// Files that are known to be no submissions, such as the lessons.
    std::vector<Path> passed_over;
    /// A solution may train for twenty times as long as its step's own scene, and at least for this long.
    double least_seconds = 10;
};

/// The student's machine rounded in its own way, and so a score may fall short by this share of the rows.
inline constexpr double grading_slack = 0.005;

struct Grades {
    /// A line for each file, and a column for each goal and each question: 1, 0, or empty if it was not
    /// tried.
    std::string csv;
    /// A line for each goal and each question, with how the class did.
    std::string summary;
    Warnings warnings;
};

/// Grades every file in the folder and below it, whatever its name, by training each solution again. What
/// cannot be read gets a line that says why. Throws InputError if there is nothing to grade.
Grades grade_folder(const Path& folder, const std::vector<Lesson>& lessons,
                    const GradingOptions& options = {}, const Control& control = {});
/// Whether the file is there, and holds a student's answers.
bool holds_answers(const Path& path);

}  // namespace plml
