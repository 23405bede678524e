#include "core/teach/lesson.h"

#include "core/base/text.h"
#include "core/project/edits.h"
#include "core/storage/project_file.h"
#include "core/storage/project_json.h"
#include "core/teach/caption.h"

#include <fmt/format.h>

#include <algorithm>

namespace plml {
namespace {

std::string limit_text(const Goal& goal) {
    const std::string_view title = setting_spec(goal.setting).title;
    const auto [low, high] = goal.allowed;
    if (std::isinf(high)) return fmt::format("{} at least {}", title, low);
    return low > 0 ? fmt::format("{} from {} to {}", title, low, high)
                   : fmt::format("{} at most {}", title, high);
}

/// An example that was drawn on another system may differ in its last digits.
bool same_rows(const Dataset* a, const Dataset* b) {
    if (a == b || !a || !b) return a == b;
    if (a->labels != b->labels || a->dimensions() != b->dimensions()) return false;
    const auto x = a->values.array();
    const auto y = b->values.array();
    return ((x - y).abs() <= 1e-9 * (1 + x.abs()) || (x.isNaN() && y.isNaN())).all();
}

std::string course_text(std::string_view name) {
    return built_in_file("lessons/" + std::string(name).append(lesson_ending));
}

}  // namespace

std::string broken_rule(const Goal& goal, const Project& given, const Project& attempt) {
    const Settings& settings = attempt.settings;
    if (goal.own_points > 0) {
        if (!is_painted(*attempt.data) || attempt.test) return "The goal is for points that you paint.";
        const auto held_out = std::ranges::count(*attempt.held_out, true);
        if (held_out < goal.own_points)
            return fmt::format("You have {}.", counted(held_out, "held-out point"));
    } else if (!same_rows(given.data.get(), attempt.data.get()) ||
               !same_rows(given.test.get(), attempt.test.get()) || *given.held_out != *attempt.held_out) {
        return "The goal is for the step's own data. Undo brings that back.";
    }
    const Method method = given.settings.method;
    if (given.settings.by_hand.replaces(method) &&
        (settings.method != method || !settings.by_hand.replaces(method)))
        return "The goal is for ellipses that you shape by hand.";
    if (!goal.any_method && settings.method != method)
        return fmt::format("The goal is for {}.", method_title(method));
    if (goal.setting.empty()) return {};
    const SettingSpec& spec = setting_spec(goal.setting);
    if (!setting_applies(spec, settings.method))
        return fmt::format("The goal is for a method that has {}.", spec.title);
    // Pinned anchors count, even beyond the number that is set.
    const double value = std::max(
        spec.get(settings), spec.name == "anchors" ? static_cast<double>(attempt.pinned_anchors.rows()) : 0);
    const bool automatic = value == 0 && spec.zero_word == "auto";
    return automatic || value < goal.allowed.low || value > goal.allowed.high
               ? fmt::format("It needs {}.", limit_text(goal))
               : "";
}

std::string goal_text(const Goal& goal) {
    std::vector<std::string> aims;
    if (goal.accuracy > 0) aims.push_back(fmt::format("{}% accuracy", goal.accuracy));
    if (goal.gain > 0)
        aims.push_back(fmt::format("a lead of {} percentage points over Euclidean", goal.gain));
    std::string text = "Reach " + listed(aims);
    if (!goal.setting.empty()) text += ", with " + limit_text(goal);
    if (goal.own_points > 0)
        text += fmt::format(", on at least {} held-out points of your own", goal.own_points);
    return text + ".";
}

std::string shortfall(const Goal& goal, const Project& given, const Snapshot& attempt, double slack) {
    if (std::string broken = broken_rule(goal, given, attempt.project); !broken.empty()) return broken;
    if (!attempt.fit()) return "There is no model yet.";
    const double accuracy = 100 * attempt.fit()->accuracy.value_or(0);
    // A score that equals the goal may be rounded to just below it.
    const auto rows = static_cast<double>(attempt.placed->judged_rows());
    const double rounding = 1e-9 + 100 * std::ceil(slack * rows) / rows;
    if (accuracy + rounding < goal.accuracy) return fmt::format("The accuracy is {:.4g}%.", accuracy);
    if (goal.gain <= 0) return {};
    if (!attempt.fit(Method::euclidean)) return "Euclidean has no score to compare with.";
    const double gain = accuracy - 100 * attempt.fit(Method::euclidean)->accuracy.value_or(0);
    return gain + rounding < goal.gain
               ? fmt::format(
                     "The lead is {:.1f}.{}", gain,
                     goal.own_points > 0
                         ? " Plain distance must find the points harder: paint the classes closer together."
                         : "")
               : "";
}

std::string shortfall(const Goal& goal, const Project& given, const Project& attempt, double slack,
                      const Control& control) {
    if (std::string broken = broken_rule(goal, given, attempt); !broken.empty()) return broken;
    Snapshot snapshot = trained_snapshot(attempt, control);
    Project plain = attempt;
    plain.settings.method = Method::euclidean;
    if (goal.gain > 0) snapshot.fit(Method::euclidean) = trained_snapshot(plain, control).fit();
    return shortfall(goal, given, snapshot, slack);
}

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

constexpr int lesson_format_version = 3;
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

Goal read_goal(const Json& json, int version) {
    const std::string setting = json.value("setting", "");
    return {json.value("accuracy", 0.0),
            json.value("gain", 0.0),
            std::string(setting.empty() ? "" : setting_spec(setting).name),
            {json.value("at_least", 0.0), json.value("at_most", HUGE_VAL)},
            json.value("own_points", 0),
            json.value("any_method", version < 3)};
}

Json goal_json(const Goal& goal) {
    Json json{{"accuracy", goal.accuracy},     {"gain", goal.gain},
              {"setting", goal.setting},       {"at_least", goal.allowed.low},
              {"own_points", goal.own_points}, {"any_method", goal.any_method}};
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
    if (json.contains("goal")) step.goal = read_goal(json.at("goal"), version);
    if (json.contains("question")) step.question = json.at("question").get<Question>();
    if (!json.contains("timeline")) return step;
    // NOLINTNEXTLINE(readability-qualified-auto): only some libraries make this iterator a pointer.
    const auto stage = std::ranges::find(timeline_stages, json.at("timeline").get<std::string>(),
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
        Json last_recipe;
        for (const Json& step : json.at("steps")) {
            place = fmt::format("Step {} of the lesson is damaged", lesson.steps.size() + 1);
            lesson.steps.push_back(read_step(step, json.at("plml_lesson")));
            // Steps that differ only in their view share one project, and so need only one training.
            Json recipe = Json::array();
            for (const char* key : {"project", "sample", "example", "settings"})
                recipe.push_back(step.value(key, Json()));
            if (std::exchange(last_recipe, recipe) == recipe && !step.contains("project"))
                lesson.steps.back().scene.project = lesson.steps.rbegin()[1].scene.project;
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

LessonOutline outline_of(const Lesson& lesson) {
    LessonOutline outline{lesson.name, lesson.title};
    for (const LessonStep& step : lesson.steps)
        outline.steps.push_back({step.goal.has_value(), step.question.has_value()});
    return outline;
}

std::span<const LessonOutline> course() {
    static const std::vector<LessonOutline> outlines = [] {
        std::vector<LessonOutline> all;
        for (const std::string name : {"neighbours", "metric", "learning", "local", "anchors", "smoothness",
                                       "margins", "many-anchors", "limits", "3d", "digits"}) {
            const Json json = parse_json(course_text(name));
            all.push_back({name, json.at("title")});
            for (const Json& step : json.at("steps"))
                all.back().steps.push_back({step.contains("goal"), step.contains("question")});
        }
        return all;
    }();
    return outlines;
}

const LessonOutline* neighbour_of(const Lesson& lesson, int places) {
    const auto own = std::ranges::find(course(), lesson.name, &LessonOutline::name);
    const auto place = own - course().begin() + places;
    return own != course().end() && place >= 0 && place < std::ssize(course()) ? &course()[place] : nullptr;
}

Lesson load_lesson(const Path& name) {
    for (const LessonOutline& entry : course()) {
        if (name != entry.name && name != whole_course) continue;
        Lesson lesson = decode_lesson(course_text(entry.name));
        lesson.name = entry.name;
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
