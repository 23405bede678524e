#include "core/teach/web_page.h"

#include "core/base/text.h"
#include "core/storage/files.h"
#include "core/storage/project_file.h"

#include <fmt/format.h>

namespace plml {

void require_fits_a_page(const Project& project) {
    const Index numbers = project.data->values.size() + (project.test ? project.test->values.size() : 0);
    if (numbers > limits::page_numbers)
        throw InputError(fmt::format(
            "A web page holds at most {} numbers, and this table has {}. The desktop program opens it.",
            grouped(limits::page_numbers), grouped(numbers)));
}

Json scene_start(const LessonStep& scene) {
    require_fits_a_page(scene.scene.project);
    return {{"project", project_as_base64(scene.scene)}, {"tool", scene.tool}};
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
    std::string page = read_file(compiled);
    constexpr std::string_view slot = R"(id="start">)";
    // Without a "<", no text in the data can end its element.
    page.insert(page.find(slot) + slot.size(), joined(split(json_text(start), '<'), "\\u003c"));
    write_file(path, page);
}

}  // namespace plml
