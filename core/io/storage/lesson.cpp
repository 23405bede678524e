#include "core/io/storage/lesson.h"

#include "core/io/storage/project_file.h"
#include "core/io/storage/project_json.h"
#include "core/project/edits.h"

#include <fmt/core.h>

#include <QByteArray>
#include <algorithm>

namespace plml {
namespace {

constexpr int lesson_format_version = 1;
constexpr std::array<std::pair<std::string_view, Stage>, 4> timeline_stages{{{"anchors", Stage::anchors},
                                                                             {"weights", Stage::weights},
                                                                             {"metrics", Stage::metrics},
                                                                             {"finished", Stage::vote}}};

Saved read_scene(const Json& step) {
    if (step.contains("project"))
        return decode_project(
            QByteArray::fromBase64(QByteArray::fromStdString(step.at("project"))).toStdString());
    Settings settings{.scale = Scaling::uniform};
    read_settings(step.value("settings", Json::object()), settings);
    Saved scene{step.contains("example") ? example_project(read_example(step.at("example")), settings)
                                         : with_settings(empty_canvas(), settings)};
    scene.view = first_view(scene.project);
    read_view(step.value("view", Json::object()), scene.view);
    return scene;
}

LessonStep read_step(const Json& json) {
    LessonStep step{json.at("text"), json.value("action", ""), read_scene(json), json.value("tool", ""),
                    json.value("control", "")};
    if (!step.control.empty()) step.control = setting_spec(step.control).name;
    if (!json.contains("timeline")) return step;
    const auto* const stage = std::ranges::find(timeline_stages, json.at("timeline").get<std::string>(),
                                                &std::pair<std::string_view, Stage>::first);
    if (stage == timeline_stages.end())
        throw InputError("timeline must be anchors, weights, metrics or finished.");
    step.timeline = stage->second;
    return step;
}

}  // namespace

Lesson decode_lesson(std::string_view text) {
    Lesson lesson;
    std::string place = "The lesson is damaged";
    try {
        const Json json = parse_json(text);
        if (json.at("plml_lesson") > lesson_format_version) {
            place = "The lesson cannot be opened";
            throw InputError("it is from a newer PLML Explorer.");
        }
        lesson.title = json.at("title");
        for (const Json& step : json.at("steps")) {
            place = fmt::format("Step {} of the lesson is damaged", lesson.steps.size() + 1);
            lesson.steps.push_back(read_step(step));
        }
    } catch (const Json::exception& error) {
        const std::string_view cause = error.what();
        throw InputError(fmt::format("{}: {}.", place, cause.substr(cause.find("] ") + 2, 160)));
    } catch (const InputError& error) {
        throw InputError(place + ": " + error.what());
    }
    if (lesson.steps.empty()) throw InputError("The lesson has no steps.");
    return lesson;
}

std::string encode_lesson(const Lesson& lesson) {
    Json steps = Json::array();
    for (const LessonStep& step : lesson.steps) {
        QByteArray project;
        encode_project(step.scene, [&](std::string_view bytes) { project.append(QByteArrayView(bytes)); });
        Json json{
            {"text", step.text}, {"action", step.action}, {"tool", step.tool}, {"control", step.control}};
        for (const auto& [name, stage] : timeline_stages) {
            if (step.timeline == stage) json["timeline"] = name;
        }
        json["project"] = project.toBase64().toStdString();
        steps.push_back(std::move(json));
    }
    return json_text({{"plml_lesson", lesson_format_version}, {"title", lesson.title}, {"steps", steps}}, 2) +
           "\n";
}

}  // namespace plml
