#include "ui/document/trainer.h"

#include <algorithm>

namespace plml {

namespace {

std::vector<int> rows_in_focus(const ViewState& view) {
    std::vector<int> ids{view.close_up_row, view.slice.through_row};
    if (view.selection.size() == 1) ids.push_back(view.selection.front());
    return ids;
}

}  // namespace

Trainer::Trainer(Document& document) : document_(document) {
    connect(&document, &Document::opened, this, [this] {
        snapshot_ = nullptr;
        emit snapshot_changed();
    });
    connect(&document, &Document::project_changed, this, &Trainer::train);
    connect(&document, &Document::view_changed, this, [this] {
        if (!std::ranges::includes(methods_, document_.view().methods)) train();
    });
    connect(&document, &Document::gesture_ended, this, [this] {
        const bool is_large = snapshot_ && SamplePreview::suits(snapshot_->placed->all_rows());
        if (awaits_release_ && (is_large || !snapshot_ || needs_inner_folds(document_.project()))) train();
    });
    connect(&worker_, &Worker::failed, this, [this] { stopped_short_ = true; });
}

std::shared_ptr<const Fit> Trainer::current_fit() const {
    return snapshot_ && snapshot_->finished && snapshot_->project == document_.project() ? snapshot_->fit()
                                                                                         : nullptr;
}

void Trainer::train() {
    const bool dragging = document_.in_gesture();
    const LiveRequest request{document_.project(),
                              document_.stored_training(),
                              dragging,
                              dragging && document_.view().comparison == Comparison::methods,
                              methods_ = document_.view().methods,
                              rows_in_focus(document_.view())};
    awaits_release_ = dragging;
    stopped_short_ = false;
    worker_.submit(
        [this, request](const Worker::Context& context) {
            const auto next_frame = std::chrono::steady_clock::now() + std::chrono::milliseconds(18);
            live_.run(request, context.until_cancelled, context.until_newer_job,
                      [&](std::shared_ptr<const Snapshot> snapshot) {
                          context.publish([this, snapshot = std::move(snapshot)] {
                              snapshot_ = snapshot;
                              emit snapshot_changed();
                          });
                          // More previews than a screen has frames would only take the cores from drawing
                          // them.
                          if (request.preview) std::this_thread::sleep_until(next_frame);
                      });
        },
        dragging ? Worker::Handover::let_finish : Worker::Handover::cancel_running);
}

void Trainer::cancel() {
    if (!worker_.busy()) return;
    stopped_short_ = true;
    worker_.cancel();
}

}  // namespace plml
