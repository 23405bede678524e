#include "core/session/trainer.h"

#include <utility>

namespace plml {
namespace {

std::vector<int> rows_in_focus(const ViewState& view) {
    std::vector<int> ids{view.close_up_row, view.slice.through_row};
    if (view.selection.size() == 1) ids.push_back(view.selection.front());
    return ids;
}

}  // namespace

std::shared_ptr<const Snapshot> Trainer::trained() const {
    return snapshot_ && snapshot_->finished && snapshot_->fit() && snapshot_->project == document_.project()
               ? snapshot_
               : nullptr;
}

void Trainer::follow() {
    if (catch_up(opening_, document_.opening())) snapshot_ = nullptr;
    if (opening_ == 0) return;
    const bool edited = catch_up(revision_, document_.revision());
    const bool released = document_.gesture() == 0 && std::exchange(awaits_release_, false);
    const auto had_only_a_preview = [this] {
        return !snapshot_ || SamplePreview::suits(snapshot_->placed->all_rows()) ||
               needs_inner_folds(document_.project());
    };
    if (edited || !std::ranges::includes(methods_, document_.view().methods) ||
        (released && had_only_a_preview()))
        train();
}

void Trainer::train() {
    const ViewState& view = document_.view();
    const bool dragging = awaits_release_ = document_.gesture() != 0;
    methods_ = view.methods;
    const LiveRequest request{document_.project(),
                              document_.stored_training(),
                              dragging,
                              dragging && view.comparison == Comparison::methods,
                              methods_,
                              rows_in_focus(view)};
    // More previews than a screen has frames would only take the cores from drawing them.
    constexpr int between_previews = has_threads ? 18 : 30;
    const std::chrono::milliseconds least_time(dragging && executor_.in_background() ? between_previews : 0);
    const auto job = [this, request, least_time](const Worker::Context& context) {
        const auto next_frame = std::chrono::steady_clock::now() + least_time;
        live_.run(request, context.until_cancelled, context.until_newer_job,
                  [&](std::shared_ptr<const Snapshot> snapshot) {
                      context.publish([this, snapshot = std::move(snapshot)] { snapshot_ = snapshot; });
                      if (const auto rest = next_frame - std::chrono::steady_clock::now(); rest.count() > 0)
                          executor_.sleep(rest);
                  });
    };
    worker_.submit(job, dragging ? Worker::Handover::let_finish : Worker::Handover::cancel_running);
}

}  // namespace plml
