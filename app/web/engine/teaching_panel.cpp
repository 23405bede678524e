#include "app/web/engine/panels.h"
#include "core/base/text.h"
#include "core/teach/caption.h"
#include "core/texts/formulas.h"
#include "core/texts/html.h"

#include <fmt/format.h>

namespace plml {
namespace {

std::string place_text(const std::string& lesson, int step) {
    return fmt::format("{}/{}", lesson, step + 1);
}

Json outline_json(const LessonOutline& lesson, const AnswerSheet& answers) {
    const auto with_tally = [&](Json json, std::optional<int> step) {
        const auto [tasks, done] = tally(answers, lesson, step);
        json.update({{"place", place_text(lesson.name, step.value_or(0))}, {"tasks", tasks}, {"done", done}});
        return json;
    };
    Json steps = Json::array();
    for (int step = 0; step < std::ssize(lesson.steps); ++step)
        steps.push_back(with_tally(Json::object(), step));
    return with_tally({{"title", lesson.title}, {"steps", steps}}, std::nullopt);
}

Json step_json(const Lesson& lesson, const LessonProgress& progress) {
    const LessonStep& step = progress.shown();
    Json json{{"outline", outline_json(outline_of(lesson), *progress.answers)},
              {"step", progress.step},
              {"place", place_text(lesson.name, progress.step)},
              {"text", caption_html(step.text)},
              {"action", step.action.empty() ? "" : caption_html("**Try:** " + step.action)},
              {"goal", nullptr},
              {"question", nullptr}};
    for (int i = 0; i < std::ssize(lesson.steps); ++i) {
        const std::optional<Question>& question = lesson.steps[i].question;
        const std::optional<int> choice = progress.answers->at(lesson.title, i).choice;
        json["outline"]["steps"][i]["mistaken"] = question && choice &&
                                                  *choice < std::ssize(question->choices) &&
                                                  !question->choices[*choice].right;
    }
    if (step.goal)
        json["goal"] = {{"text", goal_text(*step.goal)},
                        {"reached", progress.goal_reached},
                        {"shortfall", progress.shortfall}};
    if (!step.question) return json;
    Json choices = Json::array();
    for (const auto& [text, feedback, right] : step.question->choices)
        choices.push_back(
            {{"text", caption_html(text)}, {"feedback", caption_html(feedback)}, {"right", right}});
    json["question"] = {{"text", caption_html("**Question.** " + step.question->text)},
                        {"choices", choices},
                        {"first", progress.first_choice.value_or(-1)}};
    return json;
}

void list_lesson(const PageParts& page) {
    const LessonProgress& progress = page.frame().lesson;
    Controls& controls = page.controls;
    Json outlines = Json::array();
    for (const LessonOutline& lesson : course()) outlines.push_back(outline_json(lesson, *progress.answers));
    page.outbox.update("course", std::move(outlines));
    page.outbox.update("lesson", progress.lesson ? step_json(*progress.lesson, progress) : Json());
    if (!progress.lesson) return;
    const Lesson& lesson = *progress.lesson;
    controls.open("step");
    for (const std::string& name : progress.shown().controls) controls.setting(slider_named(name));
    controls.open("way");
    controls.button({"back", "Back", {}, progress.step > 0 || neighbour_of(lesson, -1) != nullptr},
                    controls.sending(&LessonPlayer::step_by, -1));
    const char* at_the_end = neighbour_of(lesson, 1) ? "Next Lesson" : "Finish";
    controls.button({"next", progress.step + 1 < std::ssize(lesson.steps) ? "Next" : at_the_end}, [page] {
        page.session.send(&LessonPlayer::step_by, 1);
        if (!page.frame().lesson.lesson) page.outbox.send("finished", true);
    });
}

void list_shaping(const PageParts& page) {
    const Frame& frame = page.frame();
    Controls& controls = page.controls;
    controls.open("Learn");
    for (const auto& [title, method] : {std::pair{"Shape One Ellipse by Hand", Method::global},
                                        {"Shape One at Each Anchor", Method::clustered}}) {
        controls.button({"shape " + std::string(method_name(method)), title, "For data with two columns.",
                         can_shape_by_hand(frame)},
                        [page, shaped = method] {
                            page.session.send(&HandShaping::start, shaped);
                            page.toolbox.choose(ToolKind::probe);
                        });
    }
    controls.open("shape");
    if (const auto fit = frame.shown_fit(); chosen_ellipse(frame) && fit->model().anchors.rows() > 1) {
        std::vector<std::string> numbers;
        while (std::ssize(numbers) < fit->model().anchors.rows())
            numbers.push_back(std::to_string(numbers.size() + 1));
        controls.choice({"ellipse", "Ellipse"}, numbers, std::max(0, frame.view.anchor),
                        controls.sending(&ViewState::choose_anchor));
    }
    for (const Slider& slider : sliders()) {
        if (slider.group == Slider::Group::ellipse) controls.setting(slider);
    }
    if (can_take_back(frame)) {
        controls.button({"learner", "Back to My Ellipses"}, controls.sending(&HandShaping::take_back));
    } else if (can_hand_over(frame)) {
        controls.button(
            {"learner", "Let the Learner Try",
             "Glide from your ellipses to those that the program learns, and compare the scores."},
            controls.sending(&HandShaping::hand_over));
    }
}

void list_timeline(const PageParts& page) {
    const Frame& frame = page.frame();
    const Playback& timeline = frame.timeline;
    Controls& controls = page.controls;
    controls.open("timeline");
    if (page.is_guided() ? !timeline.open : chosen_ellipse(frame).has_value()) return;
    controls.button({"play", timeline.playing ? "Pause" : "Play", "Watch the training, step by step.", true,
                     timeline.playing ? "pause" : "play", " "},
                    controls.sending(timeline.playing ? &Timeline::pause : &Timeline::play));
    if (!timeline.open) return;
    const Recording& frames = timeline.recording;
    std::ranges::subrange reach(frames);
    if (page.is_guided() && !frames.empty())
        reach =
            std::ranges::equal_range(frames, frames[timeline.position]->stage, {}, &TrainingResult::stage);
    const auto first = static_cast<int>(reach.begin() - frames.begin());
    controls.range(
        {"timeline", "Iteration"}, timeline.position - first, std::max(1, static_cast<int>(reach.size()) - 1),
        frames.empty() ? "Recording…" : stage_text(*frames[timeline.position]),
        [&session = page.session, first](int position) { session.send(&Timeline::seek, first + position); });
    if (!page.is_guided())
        controls.button({.id = "close timeline", .title = "Close the timeline", .icon = "close"},
                        controls.sending(&Timeline::close));
}

/// Of the stage on show, or of the ellipse that is being shaped.
Json formula_json(const Frame& frame, const Palette& palette) {
    Json parts = Json::array();
    if (const Playback& timeline = frame.timeline; timeline.open) {
        const Stage stage =
            timeline.recording.empty() ? Stage::vote : timeline.recording[timeline.position]->stage;
        for (const ShownTerm& term : stage_formula(stage, frame.project.settings.method, palette)) {
            const std::string lead = parts.empty() ? "minimise&nbsp; " : "+&nbsp; ";
            parts.push_back({{"html", (stage == Stage::vote ? "" : lead) + coloured(term.html, term.colour)},
                             {"meaning", term.meaning}});
        }
        return {{"parts", parts}, {"remark", ""}};
    }
    const std::optional<HandEllipse> ellipse = chosen_ellipse(frame);
    if (!ellipse) return nullptr;
    const WorkedDistance distance = worked_distance(frame, *ellipse);
    for (const std::string& part : distance.parts) parts.push_back({{"html", part}, {"meaning", ""}});
    return {{"parts", parts}, {"remark", distance.remark}};
}

}  // namespace

void list_teaching_controls(const PageParts& page) {
    list_lesson(page);
    list_shaping(page);
    list_timeline(page);
    page.outbox.update("formula", formula_json(page.frame(), page.canvas.palette()));
}

void go_to_place(Session& session, const std::string& place) {
    const std::vector<std::string> parts = split(place, '/');
    const auto& running = session.frame().lesson.lesson;
    const bool is_there = (running && running->name == parts[0]) ||
                          std::ranges::count(course(), parts[0], &LessonOutline::name) > 0;
    if (parts.size() == 2 && is_there)
        session.send(&LessonPlayer::jump, parts[0],
                     static_cast<int>(std::clamp(parse_number(parts[1]).value_or(1), 1.0, 1e6)) - 1);
}

}  // namespace plml
