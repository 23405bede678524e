#include "ui/document/workspace.h"

#include "core/scene/layer.h"
#include "core/scene/view_projection.h"

#include <algorithm>
#include <utility>

namespace plml {

Workspace::Workspace() {
    // First, so that the views find the layouts that are at hand.
    connect(this, &Workspace::shown_changed, this, &Workspace::embed_subjects);
    connect(&document, &Document::view_changed, this, &Workspace::embed_subjects);
    connect(&document, &Document::gesture_ended, this, [this] {
        hold_setting(nullptr);
        embed_subjects();
        emit embedder.changed();
    });
    connect(&trainer, &Trainer::snapshot_changed, this, &Workspace::shown_changed);
    connect(&timeline, &Timeline::snapshot_changed, this, &Workspace::shown_changed);
    connect(&document, &Document::edit_failed, this, &Workspace::failed);
    connect(&document, &Document::opened, this, [this] {
        pinned_ = nullptr;
        held_ = nullptr;
        before_drag_ = nullptr;
        embedder.forget();
        pinner_.cancel();
        const auto run = std::ranges::find_if(runs.runs(), &Run::pinned);
        if (run != runs.runs().end() && document.view().comparison == Comparison::pinned) pin_run(*run);
    });
    watch(timeline.worker(), [this] { timeline.close(); });
    watch(pinner_, [this] { pinner_.cancel(); });
    watch(trainer.worker(), [this] { trainer.cancel(); });
    watch(embedder.worker(), [this] { embedder.cancel(); });
}

std::shared_ptr<const Snapshot> Workspace::shown() const {
    return timeline.snapshot() ? timeline.snapshot() : trainer.snapshot();
}

std::shared_ptr<const Fit> Workspace::shown_fit() const {
    const auto snapshot = shown();
    return snapshot ? snapshot->fit() : nullptr;
}

ViewState Workspace::shown_view() const {
    const ViewState& view = document.view();
    if (!emphasises_) return view;
    if (held_) return emphasising(view, *held_);
    const auto frame = timeline.snapshot();
    return frame ? emphasising(view, frame->fit()->training->stage) : view;
}

void Workspace::hold_setting(const SettingSpec* setting) {
    if (std::exchange(held_, setting) == setting) return;
    before_drag_ = setting ? shown() : nullptr;
    emit shown_changed();
}

std::vector<Subject> Workspace::subjects() const {
    const auto snapshot = shown();
    if (!snapshot) return {};
    const Comparison comparison = document.view().comparison;
    const Subject own{snapshot, snapshot->project.settings.method};
    if (comparison == Comparison::pinned && pinned_ &&
        pinned_->placed->schema.features == snapshot->placed->schema.features &&
        numbers_classes_alike(pinned_->project.data->schema, snapshot->project.data->schema))
        return {{pinned_, pinned_->project.settings.method, Subject::Role::pinned}, own};
    if (comparison != Comparison::methods || !snapshot->problem.empty()) return {own};
    std::vector<Subject> all;
    for (const Method method : compared_methods(document.view().methods, own.method))
        all.push_back(method == own.method ? own : Subject{snapshot, method, Subject::Role::baseline});
    return all;
}

void Workspace::embed_subjects() {
    std::vector<Subject> all = subjects();
    std::ranges::stable_sort(all, {}, &Subject::role);
    const auto frame = timeline.snapshot();
    embedder.follow(std::move(all),
                    document.in_gesture() || (frame && frame->fit()->training->stage != Stage::vote));
}

bool Workspace::shows_embedding() const {
    const auto snapshot = shown();
    return snapshot && plml::shows_embedding(*snapshot->placed, document.view());
}

bool Workspace::shows_close_up() const {
    const auto snapshot = shown();
    return snapshot && plml::shows_close_up(*snapshot->placed, document.view());
}

bool Workspace::can_show_3d() const {
    // Until the first result, the view that was asked for keeps its place in the window.
    const auto snapshot = shown();
    return !snapshot || plml::can_show_3d(*snapshot->placed);
}

ProjectFile Workspace::to_save() {
    const auto fit = trainer.current_fit();
    const auto layout = fit ? embedder.final_layout(*fit, shows_3d() ? 3 : 2) : nullptr;
    return {.project = document.project(),
            .view = document.view(),
            .training = fit ? fit->training : document.stored_training(),
            .embedding = layout ? layout->embedding->places() : document.stored_embedding(),
            .runs = runs.up_to_date()};
}

void Workspace::pin_shown() {
    pinned_ = shown();
    if (pinned_ && pinned_->placed->whole) pin_run(run_of(std::exchange(pinned_, nullptr)->project));
    if (pinned_) runs.mark_pinned(*pinned_);
    emit shown_changed();
}

void Workspace::pin_run(const Run& run) {
    pinner_.submit([this, project = document.project(), run](const Worker::Context& context) {
        context.publish([this, snapshot = std::make_shared<Snapshot>(
                                   trained_snapshot(with_run(project, run), context.until_newer_job))] {
            pinned_ = snapshot;
            runs.mark_pinned(*snapshot);
            document.change_view(&ViewState::show_pinned_result, true);
            emit shown_changed();
        });
    });
}

void Workspace::set_look(const Look& look) {
    if (std::exchange(look_, look) != look) emit look_changed();
}

void Workspace::watch(const Worker& worker, std::function<void()> cancel) {
    std::erase_if(watched_, [](const Watched& watched) { return !watched.worker; });
    watched_.push_back({&worker, std::move(cancel)});
    connect(&worker, &Worker::busy_changed, this, &Workspace::activity_changed);
    connect(&worker, &Worker::failed, this, &Workspace::failed);
}

const Worker* Workspace::busiest() const {
    const Worker* last = nullptr;
    for (const Watched& watched : watched_) {
        if (watched.cancel && watched.worker && watched.worker->busy()) last = watched.worker;
    }
    return last;
}

bool Workspace::idle() const {
    return !embedder.is_gliding() && std::ranges::none_of(watched_, [](const Watched& watched) {
        return watched.worker && watched.worker->busy();
    });
}

void Workspace::resume() {
    if (trainer.stopped_short()) trainer.train();
    embedder.resume();
}

void Workspace::cancel_all() {
    for (const Watched& watched : std::vector(watched_)) {
        if (watched.cancel && watched.worker && watched.worker->busy()) watched.cancel();
    }
}

}  // namespace plml
