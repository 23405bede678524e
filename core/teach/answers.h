#pragma once

#include "core/teach/lesson.h"

#include <map>

// A student's answers, in the file that docs/formats.md describes.
namespace plml {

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
    /// About the entries that could not be read. It is not saved.
    std::string damage;

    StepAnswer at(const std::string& lesson, int step) const;
    /// Takes what the other has and this one lacks.
    void merge(const AnswerSheet& other);
};

std::string encode_answers(const AnswerSheet& sheet);
/// Throws InputError unless it is a file of answers. A damaged entry is left out.
AnswerSheet decode_answers(std::string_view text);

/// Of goals and questions: how many there are, and how many have been reached or answered.
struct TaskCount {
    int tasks = 0;
    int done = 0;
};
/// For one step, or without one for the whole lesson.
TaskCount tally(const AnswerSheet& sheet, const LessonOutline& lesson, std::optional<int> step = {});

}  // namespace plml
