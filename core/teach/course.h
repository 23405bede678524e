#pragma once

#include "core/teach/lesson.h"

#include <span>

namespace plml {

/// One of the program's own lessons.
struct CourseEntry {
    std::string_view name;

    std::string title() const;
};

/// In the order in which they are taught.
std::span<const CourseEntry> course();

/// One of the course, by its name, or else a file. Throws InputError.
Lesson load_lesson(const std::string& name);

}  // namespace plml
