#include "core/teach/course.h"

#include "core/io/files.h"
#include "core/io/storage/project_json.h"
#include "core/teach/samples.h"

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

Lesson load_lesson(const std::string& name) {
    for (const CourseEntry& entry : course()) {
        if (entry.name == name) return decode_lesson(text_of(entry));
    }
    Lesson lesson;
    blaming_file(name, [&] { lesson = decode_lesson(read_file(name)); });
    return lesson;
}

}  // namespace plml
