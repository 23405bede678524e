#pragma once

#include "core/project/project.h"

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

}  // namespace plml
