#include "core/session/session.h"

#include "core/project/project.h"
#include "core/scene/layer.h"
#include "core/storage/project_file.h"

#include <utility>

namespace plml {

Session::Session(Executor& executor) : executor_(executor), frame_(next_frame()) {
    executor.around_task = [this](const Executor::Task& task) { obey(task); };
}

Session::~Session() {
    executor_.around_task = [](const Executor::Task& task) { task(); };
}

void Session::attempt(const std::function<void()>& work) {
    try {
        work();
    } catch (const Cancelled&) {
        status_.remark("Cancelled.");
    } catch (const std::exception& error) {
        status_.fail(failure_message(error));
    }
}

void Session::obey(const std::function<void()>& command) {
    attempt(command);
    attempt([this] { follow(); });
    Frame next = next_frame();
    unannounced_ |= changes_between(frame_, next);
    frame_ = std::move(next);

    if (std::exchange(announcing_, true)) return;
    const Token done(nullptr, [this](void*) { announcing_ = false; });
    while (on_frame && unannounced_ != 0) on_frame(std::exchange(unannounced_, 0));
}

void Session::follow() {
    status_.follow();
    files_.follow();
    trainer_.follow();
    runs_.follow();
    timeline_.follow();
    lessons_.follow();
    if (drag_.gesture != document_.gesture()) drag_ = {};
    const auto& replayed = timeline_.snapshot();
    embedder_.follow(bare_panes(), document_.gesture() != 0 ||
                                       (replayed && replayed->fit()->training->stage != Stage::vote));
    status_.follow();
}

std::vector<Pane> Session::bare_panes() const {
    const auto snapshot = shown();
    if (!snapshot) return {};
    const Pane own{snapshot, snapshot->project.settings.method};
    const Comparison comparison = document_.view().comparison;
    if (const auto& pinned = runs_.pinned();
        comparison == Comparison::pinned && pinned &&
        pinned->placed->schema.features == snapshot->placed->schema.features &&
        numbers_classes_alike(pinned->project.data->schema, snapshot->project.data->schema))
        return {{pinned, pinned->project.settings.method, Pane::Role::pinned}, own};
    if (comparison != Comparison::methods || !snapshot->problem.empty()) return {own};
    std::vector<Pane> all;
    for (const Method method : compared_methods(document_.view().methods, own.method))
        all.push_back(method == own.method ? own : Pane{snapshot, method, Pane::Role::baseline});
    return all;
}

std::vector<Pane> Session::panes() const {
    std::vector<Pane> all;
    for (const Pane& bare : bare_panes()) {
        const auto snapshot = embedder_.pictured(bare);
        Pane& pane = all.emplace_back(pane_for(
            snapshot, bare.role == Pane::Role::baseline ? bare.method : snapshot->project.settings.method));
        pane.role = bare.role;
        if (drag_.before && &drag_.before->placed->all_rows() == &snapshot->placed->all_rows() &&
            pane.role != Pane::Role::pinned)
            pane.ghost = drag_.before->fit(pane.method);
        const bool is_live = document_.gesture() != 0 || timeline_.playback().open;
        if (!is_live && pane.fit() != bare.fit()) pane.title += "  (earlier model)";
    }
    if (all.empty() || all.front().role != Pane::Role::pinned) return all;
    for (const int i : {0, 1})
        all[i].title =
            (i == 0 ? "Pinned: " : "Now: ") + all[i].title + "   " +
            changed_settings_text(all[i].snapshot->project.settings, all[1 - i].snapshot->project.settings);
    return all;
}

Frame Session::next_frame() const {
    Frame frame{.shown = shown(),
                .shown_view = document_.view(),
                .emphasises_changes = emphasises_,
                .trained = trainer_.trained(),
                .training = trainer_.busy(),
                .pinned = runs_.pinned(),
                .panes = panes(),
                .layouts = embedder_.revision(),
                .runs = runs_.runs(),
                .timeline = timeline_.playback(),
                .activity = {.training_stopped = trainer_.stopped_short(),
                             .embedding_stopped = embedder_.stopped_short()}};
    document_.describe(frame);
    status_.describe(frame);
    files_.describe(frame);
    lessons_.describe(frame);
    if (emphasises_ && drag_.setting) {
        frame.shown_view = emphasising(frame.view, *drag_.setting);
    } else if (emphasises_ && timeline_.snapshot()) {
        frame.shown_view = emphasising(frame.view, frame.shown_fit()->training->stage);
    }
    return frame;
}

Token Session::begin_gesture(const SettingSpec* held) {
    int number = 0;
    obey([&] {
        number = document_.begin_gesture();
        drag_ = {number, held, held ? shown() : nullptr};
    });
    return {this, [this, number](void*) { send(&Document::end_gesture, number); }};
}

Token Session::hold() {
    send(&Files::add_holds, 1);
    return {this, [this](void*) { send(&Files::add_holds, -1); }};
}

void Session::perform(const std::function<void()>& work) {
    const Token held = hold();
    attempt(work);
}

void Session::emphasise_changes(bool on) {
    obey([&] { emphasises_ = on; });
}

void Session::resume() {
    obey([this] {
        if (trainer_.stopped_short()) trainer_.train();
        embedder_.resume();
    });
}

void Session::save(const Path& path) {
    send(&Status::run, "Saving",
         [this, path, saved = to_save(), opening = document_.opening()](const Control& control) {
             save_project(saved, path, control);
             return [this, path, project = saved.project, opening] {
                 if (opening == document_.opening()) document_.mark_saved(project, path);
                 status_.remark("Saved " + path_text(path));
             };
         });
}

ProjectFile Session::to_save() {
    send(&RunLog::record_trained);
    const auto fit = frame_.trained_fit();
    const auto layout = fit ? embedder_.final_layout(*fit, frame_.shows_3d() ? 3 : 2) : nullptr;
    return {.project = frame_.project,
            .view = frame_.view,
            .training = fit ? fit->training : document_.stored_training(),
            .embedding = layout ? layout->embedding->places() : document_.stored_embedding(),
            .runs = *frame_.runs};
}

LessonStep Session::to_step() {
    LessonStep step{.scene = to_save()};
    const bool compares = frame_.view.comparison == Comparison::pinned && frame_.pinned;
    std::erase_if(step.scene.runs, [&](const Run& run) { return !compares || !run.pinned; });
    if (compares && frame_.pinned->project.data != frame_.project.data)
        send(&Status::tell, {.message = "The pinned result is from other points. The step keeps its "
                                        "settings, and trains them on these points."});
    if (frame_.timeline.on_show) step.timeline = frame_.shown_fit()->training->stage;
    return step;
}

bool Session::idle() const {
    return !executor_.busy() && !embedder_.is_gliding() && !shaping_.is_gliding();
}

}  // namespace plml
