#pragma once

#include "core/project/project.h"

// The lesson file, which docs/formats.md describes.
namespace plml {

inline constexpr std::string_view lesson_ending = ".lesson";

struct LessonStep {
    std::string text;    ///< What to look at.
    std::string action;  ///< What to try.
    Saved scene;
    std::string tool;     ///< The tool in hand, by name, if not the usual one.
    std::string control;  ///< The setting to offer beside the text, if any.
    /// The stage at whose start the timeline stands, if it is open.
    std::optional<Stage> timeline;
};

struct Lesson {
    std::string title;
    std::vector<LessonStep> steps;
};

/// Throws InputError.
Lesson decode_lesson(std::string_view text);
/// Each scene goes in whole, so the file needs nothing beside it.
std::string encode_lesson(const Lesson& lesson);

}  // namespace plml
