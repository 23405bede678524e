#include "core/teach/course.h"

#include "core/base/text.h"
#include "core/storage/files.h"
#include "core/storage/project_json.h"

namespace plml {
namespace {

std::string text_of(const CourseEntry& entry) {
    return built_in_file("lessons/" + std::string(entry.name).append(lesson_ending));
}

}  // namespace

std::string CourseEntry::title() const {
    return parse_json(text_of(*this)).at("title");
}

std::span<const CourseEntry> course() {
    static constexpr auto entries = std::to_array<CourseEntry>({{"neighbours"},
                                                                {"metric"},
                                                                {"learning"},
                                                                {"local"},
                                                                {"anchors"},
                                                                {"smoothness"},
                                                                {"margins"},
                                                                {"many-anchors"},
                                                                {"limits"},
                                                                {"3d"},
                                                                {"digits"}});
    return entries;
}

Lesson load_lesson(const Path& name) {
    for (std::size_t place = 0; place < course().size(); ++place) {
        if (name != course()[place].name) continue;
        Lesson lesson = decode_lesson(text_of(course()[place]));
        if (place + 1 < course().size()) lesson.next = course()[place + 1].name;
        return lesson;
    }
    Lesson lesson;
    blaming_file(name, [&] { lesson = decode_lesson(read_file(name)); });
    return lesson;
}

std::span<const Sample> samples() {
    static constexpr std::array all{
        Sample{"iris", "Iris (R. A. Fisher, E. Anderson)"}, Sample{"wine", "Wine (M. Forina et al.)"},
        Sample{"penguins", "Penguins (K. Gorman, Palmer Station LTER)"},
        Sample{"digits", "Handwritten Digits (E. Alpaydin, C. Kaynak)", ImageShape{8, 8}}};
    return all;
}

OpenRequest sample_request(std::string_view name) {
    for (const Sample& sample : samples()) {
        if (sample.name != name) continue;
        return {
            .path = sample.name,
            .content = std::make_shared<std::string>(built_in_file("samples/" + std::string(name) + ".csv")),

            .image = sample.image};
    }
    throw InputError("There is no sample " + in_quotes(name) + ".");
}

}  // namespace plml
