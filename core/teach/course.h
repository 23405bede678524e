#pragma once

#include "core/tables/import/open_project.h"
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
Lesson load_lesson(const Path& name);

/// A real data set that is built into the programs.
struct Sample {
    const char* name;
    const char* title;
    std::optional<ImageShape> image;
};

std::span<const Sample> samples();

/// Opens it as the window opens a file. Throws InputError for an unknown name.
OpenRequest sample_request(std::string_view name);

/// A file of resources/ that is built in, by its path there. cmake/Embed.cmake writes the definition.
std::string built_in_file(const std::string& path);

}  // namespace plml
