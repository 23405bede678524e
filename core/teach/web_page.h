#pragma once

#include "core/storage/project_json.h"
#include "core/teach/lesson.h"

// A web page is the compiled session of app/web, and what it opens with.
namespace plml {

namespace limits {
// A browser trains on one core, in 2 GiB.
inline constexpr std::int64_t page_numbers = 1'000'000;
inline constexpr std::int64_t page_file_bytes = 30 << 20;
}  // namespace limits

/// Throws InputError if the project has too many numbers.
void require_fits_a_page(const Project& project);

// What a page opens with.
Json scene_start(const LessonStep& scene);
Json lesson_start(const Lesson& lesson, int step);
Json course_start();

/// Puts `start` into the compiled page that is installed beside the programs. Throws InputError, saying what
/// to install, if there is none.
void write_web_page(const Json& start, const Path& programs_folder, const Path& path);

}  // namespace plml
