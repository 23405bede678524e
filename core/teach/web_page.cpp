#include "core/teach/web_page.h"

#include "core/storage/files.h"

namespace plml {

Json scene_start(const LessonStep& scene) {
    Json start = project_start(scene.scene);
    start["tool"] = scene.tool;
    return start;
}

Json lesson_start(const Lesson& lesson, int step) {
    for (const LessonStep& each : lesson.steps) require_fits_a_page(each.scene.project);
    return {{"lesson", encode_lesson(lesson)}, {"step", step}};
}

Json course_start() {
    return {{"course", true}};
}

void write_web_page(const Json& start, const Path& programs_folder, const Path& path) {
    const Path compiled = programs_folder / "../share/plml/page.html";
    if (!std::filesystem::exists(compiled))
        throw InputError(
            "This build has no web page, since that needs Emscripten 4. Install it, or micromamba, which "
            "fetches it, and then run scripts/web.");
    write_file(path, filled_page(read_file(compiled), start));
}

}  // namespace plml
