#include "core/teach/lesson.h"

#include "core/project/edits.h"
#include "core/storage/project_file.h"
#include "core/storage/project_json.h"
#include "core/teach/caption.h"
#include "core/teach/course.h"

#include <fmt/format.h>

#include <algorithm>

namespace plml {

void list_keys(const Keys& keys, Question::Choice& choice) {
    keys("text", choice.text);
    keys("feedback", choice.feedback);
    keys("right", choice.right);
}

void list_keys(const Keys& keys, Question& question) {
    keys("text", question.text);
    keys("choices", question.choices);
}

namespace {

constexpr int lesson_format_version = 2;
constexpr std::array<std::pair<std::string_view, Stage>, 4> timeline_stages{{{"anchors", Stage::anchors},
                                                                             {"weights", Stage::weights},
                                                                             {"metrics", Stage::metrics},
                                                                             {"finished", Stage::vote}}};

ProjectFile read_scene(const Json& step) {
    if (step.contains("project")) return project_from_base64(step.at("project"));
    ProjectFile scene;
    if (step.contains("sample")) {
        scene = open_with_split(sample_request(step.at("sample").get<std::string>()));
        from_json(step.value("settings", Json::object()), scene.project.settings);
    } else {
        Settings settings = example_defaults();
        from_json(step.value("settings", Json::object()), settings);
        scene.project = step.contains("example") ? example_project(step.at("example"), settings)
                                                 : with_settings(empty_canvas(), settings);
        scene.view = first_view(scene.project);
    }
    from_json(step.value("view", Json::object()), scene.view);
    return scene;
}

Goal read_goal(const Json& json) {
    const std::string setting = json.value("setting", "");
    return {json.value("accuracy", 0.0),
            json.value("gain", 0.0),
            std::string(setting.empty() ? "" : setting_spec(setting).name),
            {json.value("at_least", 0.0), json.value("at_most", HUGE_VAL)},
            json.value("own_points", 0)};
}

Json goal_json(const Goal& goal) {
    Json json{{"accuracy", goal.accuracy},
              {"gain", goal.gain},
              {"setting", goal.setting},
              {"at_least", goal.allowed.low},
              {"own_points", goal.own_points}};
    if (std::isfinite(goal.allowed.high)) json["at_most"] = goal.allowed.high;
    return json;
}

LessonStep read_step(const Json& json, int version) {
    LessonStep step{json.at("text"), json.value("action", ""), read_scene(json), json.value("tool", ""),
                    json.value("controls", std::vector<std::string>())};
    if (version < 2) {
        step.text = as_caption(step.text);
        step.action = as_caption(step.action);
    }
    if (const std::string control = json.value("control", ""); !control.empty())
        step.controls.push_back(control);
    for (std::string& control : step.controls) control = setting_spec(control).name;
    if (step.controls.size() > most_lesson_controls)
        throw InputError(fmt::format("it has more than {} controls.", most_lesson_controls));
    if (json.contains("goal")) step.goal = read_goal(json.at("goal"));
    if (json.contains("question")) step.question = json.at("question").get<Question>();
    if (!json.contains("timeline")) return step;
    const auto* const stage = std::ranges::find(timeline_stages, json.at("timeline").get<std::string>(),
                                                &std::pair<std::string_view, Stage>::first);
    if (stage == timeline_stages.end())
        throw InputError("timeline must be anchors, weights, metrics or finished.");
    step.timeline = stage->second;
    return step;
}

}  // namespace

void require_sound_tasks(const LessonStep& step) {
    if (const auto& goal = step.goal) {
        if (goal->accuracy <= 0 && goal->gain <= 0)
            throw InputError("A goal needs an accuracy or a lead to reach.");
        if (goal->accuracy > 100 || goal->gain > 100 || goal->allowed.low > goal->allowed.high)
            throw InputError("No model can meet the goal.");
    }
    if (const auto& question = step.question;
        question &&
        (question->choices.size() < 2 || std::ranges::none_of(question->choices, &Question::Choice::right)))
        throw InputError("A question needs two answers or more, and a right one among them.");
}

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
        lesson.hides_settings = json.value("hides_settings", false);
        for (const Json& step : json.at("steps")) {
            place = fmt::format("Step {} of the lesson is damaged", lesson.steps.size() + 1);
            lesson.steps.push_back(read_step(step, json.at("plml_lesson")));
        }
    } catch (const Json::exception& error) {
        const std::string_view cause = error.what();
        throw InputError(fmt::format("{}: {}.", place, cause.substr(cause.find("] ") + 2, 160)));
    } catch (const InputError& error) {
        throw InputError(failure_message(error).after(place + ": "));
    }
    if (lesson.steps.empty()) throw InputError("The lesson has no steps.");
    return lesson;
}

std::string encode_lesson(const Lesson& lesson) {
    Json steps = Json::array();
    for (const LessonStep& step : lesson.steps) {
        Json json{
            {"text", step.text}, {"action", step.action}, {"tool", step.tool}, {"controls", step.controls}};
        if (step.goal) json["goal"] = goal_json(*step.goal);
        if (step.question) json["question"] = *step.question;
        for (const auto& [name, stage] : timeline_stages) {
            if (step.timeline == stage) json["timeline"] = name;
        }
        json["project"] = project_as_base64(step.scene);
        steps.push_back(std::move(json));
    }
    return json_text({{"plml_lesson", lesson_format_version},
                      {"title", lesson.title},
                      {"hides_settings", lesson.hides_settings},
                      {"steps", steps}},
                     2) +
           "\n";
}

}  // namespace plml
