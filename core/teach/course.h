#pragma once

#include "core/teach/lesson.h"

#include <span>

namespace plml {

/// One of the program's own lessons.
struct CourseEntry {
    std::string_view name;
    /// By which `--lesson` also knows it, or 0. The numbers are older than the course's order.
    int number = 0;

    std::string title() const;
};

/// In the order in which they are taught.
std::span<const CourseEntry> course();

/// One of the course, by its name or its number, or else a file. Throws InputError.
Lesson load_lesson(const std::string& name);

}  // namespace plml
