#pragma once

#include "core/teach/lesson.h"

#include <map>
#include <optional>
#include <string>

namespace plml {

// A student's answers, in the file that docs/formats.md describes.

inline constexpr std::string_view answers_ending = ".answers";

struct StepAnswer {
    /// The first answer that was chosen, from 0. The feedback gives later ones away.
    std::optional<int> choice;
    /// The project that met the goal. Grading trains it again.
    std::optional<Project> solution;
};

struct AnswerSheet {
    std::string student;
    /// By the lesson's title and the step, from 0.
    std::map<std::pair<std::string, int>, StepAnswer> answers;
};

std::string encode_answers(const AnswerSheet& sheet);
/// Throws InputError.
AnswerSheet decode_answers(std::string_view text);

/// In the folder and below it. Throws InputError if there is none.
std::vector<Path> answer_files(const Path& folder);

struct Grades {
    /// A line for each file, and a column for each goal and each question: 1, 0, or empty if it was not
    /// tried.
    std::string csv;
    Warnings warnings;
};

/// Grades every file of answers in the folder and below it, by training each solution again. A file that
/// cannot be read gets a line that says why. Throws InputError if there is nothing to grade.
Grades grade_folder(const Path& folder, const std::vector<Lesson>& lessons, const Control& control = {});

}  // namespace plml
