#pragma once

#include "core/project/project.h"
#include "core/teach/goal.h"

// The lesson file, which docs/formats.md describes.
namespace plml {

inline constexpr std::string_view lesson_ending = ".lesson";

inline constexpr std::size_t most_lesson_controls = 3;

struct Question {
    struct Choice {
        std::string text;
        std::string feedback;
        bool right = false;

        bool operator==(const Choice&) const = default;
    };

    std::string text;
    std::vector<Choice> choices;

    bool operator==(const Question&) const = default;
};

/// Its texts, and its question's, are captions: see caption.h.
struct LessonStep {
    std::string text;    ///< What to look at.
    std::string action;  ///< What to try.
    ProjectFile scene;
    std::string tool;                   ///< The tool in hand, by name, if not the usual one.
    std::vector<std::string> controls;  ///< The settings to offer beside the text.
    /// The stage at whose start the timeline stands, if it is open.
    std::optional<Stage> timeline;
    std::optional<Goal> goal;
    std::optional<Question> question;
};

struct Lesson {
    std::string title;
    std::vector<LessonStep> steps;
    /// Whether the panel of all settings is put away, so that a beginner meets only the steps' own controls.
    bool hides_settings = false;
    /// The name of the lesson that follows in the built-in course. It is not saved.
    std::string next;
};

/// Throws InputError if a goal or a question is incomplete.
void require_sound_tasks(const LessonStep& step);

/// Throws InputError.
Lesson decode_lesson(std::string_view text);
/// Each scene goes in whole, so the file needs nothing beside it.
std::string encode_lesson(const Lesson& lesson);

}  // namespace plml
