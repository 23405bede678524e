#pragma once

#include "core/storage/page_file.h"
#include "core/teach/lesson.h"

namespace plml {

// What a page opens with.
Json scene_start(const LessonStep& scene);
Json lesson_start(const Lesson& lesson, int step);
Json course_start();

/// Puts `start` into the compiled page that is installed beside the programs. Throws InputError, saying what
/// to install, if there is none.
void write_web_page(const Json& start, const Path& programs_folder, const Path& path);

}  // namespace plml
