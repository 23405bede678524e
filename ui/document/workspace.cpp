#include "ui/document/workspace.h"

#include "core/scene/view_projection.h"

#include <algorithm>
#include <utility>

namespace plml {

Workspace::Workspace() {
    connect(&trainer, &Trainer::snapshot_changed, this, &Workspace::shown_changed);
    connect(&timeline, &Timeline::snapshot_changed, this, &Workspace::shown_changed);
    connect(&document, &Document::edit_failed, this, &Workspace::failed);
    connect(&document, &Document::opened, this, [this] { pinned_ = nullptr; });
    watch(timeline.worker(), [this] { timeline.close(); });
    watch(trainer.worker(), [this] { trainer.cancel(); });
}

std::shared_ptr<const Snapshot> Workspace::shown() const {
    return timeline.snapshot() ? timeline.snapshot() : trainer.snapshot();
}

std::shared_ptr<const Fit> Workspace::shown_fit() const {
    const auto snapshot = shown();
    return snapshot ? snapshot->fit() : nullptr;
}

bool Workspace::can_show_3d() const {
    // Until the first result, the view that was asked for keeps its place in the window.
    const auto snapshot = shown();
    return !snapshot || plml::can_show_3d(*snapshot->placed);
}

Saved Workspace::to_save() const {
    const auto fit = trainer.current_fit();
    return {document.project(), document.view(), fit ? fit->training : document.stored_training()};
}

void Workspace::pin_shown() {
    pinned_ = shown();
    emit shown_changed();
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
    return std::ranges::none_of(
        watched_, [](const Watched& watched) { return watched.worker && watched.worker->busy(); });
}

void Workspace::cancel_all() {
    for (const Watched& watched : std::vector(watched_)) {
        if (watched.cancel && watched.worker && watched.worker->busy()) watched.cancel();
    }
}

}  // namespace plml
