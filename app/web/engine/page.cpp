#include "app/web/engine/page.h"

#include "core/storage/page_file.h"
#include "core/storage/project_file.h"

namespace plml {

Page::Page(Executor& executor) : session_(executor) {
    session_.on_frame = [this](unsigned parts) {
        outdated_ = true;
        toolbox_.follow(parts);
        canvas_.follow(parts);
    };
    toolbox_.on_change = [this] { canvas_.let_go(); };
    outbox_.send("fileLimit", limits::page_file_bytes);
}

void Page::receive(const Json& message) {
    outbox_.send("handled", message.at("number"));
    try {
        if (message.at("name") == "use") list_controls();
        outdated_ = true;
        obey(message.at("name"), message.at("value"));
    } catch (const std::exception& error) {
        session_.send(&Status::fail, failure_message(error));
    }
}

void Page::obey(const std::string& name, const Json& value) {
    if (name == "start") start(value);
    if (name == "resize") canvas_.resize(value);
    if (name == "point") canvas_.point(value);
    if (name == "zoom") canvas_.zoom(value);
    if (name == "key") canvas_.press_key(value);
    if (name == "use") controls_.use(value.at("id"), value.at("value"));
    if (name == "grab") controls_.grab(value);
    if (name == "class") session_.send(&ViewState::toggle_class, value.get<int>());
    if (name == "select") session_.send(&ViewState::select, {value.get<int>()});
    if (name == "go") go_to_place(session_, value);
    if (name == "choose") session_.send(&LessonPlayer::choose, value.get<int>());
    if (name == "answers") {
        const AnswerSheet stored = decode_answers(value.get<std::string>());
        session_.send(&LessonPlayer::add_answers, stored, false);
        // What a newer page has stored must not be written back without the part that this one cannot read.
        if (!stored.damage.empty()) reported_answers_ = session_.frame().lesson.answers;
    }
    if (name == "forget") session_.send(&LessonPlayer::clear_answers);
    if (name == "hand in") {
        const AnswerSheet sheet{value, session_.frame().lesson.answers->answers};
        outbox_.send_file(sheet.student + std::string(answers_ending), encode_answers(sheet));
    }
    if (name == "open") open_files(session_, value);
}

void Page::start(const Json& json) {
    if (json.contains("lesson"))
        session_.send(&LessonPlayer::start, decode_lesson(json.at("lesson").get<std::string>()),
                      json.at("step").get<int>());
    if (json.contains("project")) {
        session_.send(&Files::open, project_from_base64(json.at("project")));
        if (json.contains("host")) own_opening_ = session_.frame().opening;
    }
    for (const ToolSpec& spec : tool_specs()) {
        if (spec.name == json.value("tool", "")) toolbox_.choose(spec.kind);
    }
    go_to_place(session_, json.at("place"));
    if (session_.frame().opening == 0) session_.send(&LessonPlayer::jump, course().front().name, 0);
}

void Page::report_inspector() {
    const Frame& frame = session_.frame();
    const auto [votes, metric, weights] = probe_texts(frame, canvas_.palette());
    // Plain distance has no metric worth showing, and a beginner has not met one yet.
    const bool is_plain = frame.project.settings.method == Method::euclidean;
    outbox_.update("probe", Json::array({votes, is_plain ? "" : metric, weights}));
    if (!catch_up(topic_, Topic(frame, canvas_.palette()))) return;
    const SelectionTexts texts = selection_texts(frame, canvas_.palette());
    outbox_.update("selection", Json::array({texts.summary, texts.contributions, texts.triplets}));
}

void Page::report_choices() {
    const Frame& frame = session_.frame();
    // Another table's rows and settings would mean nothing to the notebook.
    if (frame.opening == own_opening_)
        outbox_.update("choices",
                       {{"selection", frame.view.selection}, {"settings", frame.project.settings}});
    else if (own_opening_ > 0)
        outbox_.update("choices", {{"selection", Json::array()}});
}

void Page::list_controls() {
    if (session_.frame().opening == 0 || !std::exchange(outdated_, false)) return;
    controls_.start_over();
    for (const auto list :
         {list_view_controls, list_model_controls, list_teaching_controls, list_file_controls})
        list({session_, toolbox_, canvas_, controls_, outbox_});
    outbox_.update("slots", controls_.slots());
    report_inspector();
    report_choices();
}

Json Page::report() {
    // At the start all code is slow, since it is compiled as it runs, and the picture comes first.
    if (has_pictured_ || age_.seconds() > 0.3 || session_.idle()) list_controls();
    if (catch_up(reported_answers_, session_.frame().lesson.answers))
        outbox_.update("answers", encode_answers(*reported_answers_));
    outbox_.update("answered", !session_.frame().lesson.answers->answers.empty());
    canvas_.report();
    outbox_.update("idle", session_.idle());
    Json changes = outbox_.take();
    has_pictured_ = has_pictured_ || changes.contains("map0 fields");
    return changes;
}

}  // namespace plml
