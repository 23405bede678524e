#pragma once

#include "core/live/live_request.h"
#include "core/live/sample_preview.h"

namespace plml {

/// Decides when a drag is shown from a sample, and makes those snapshots. For one set of placed rows.
class DragPreviews {
public:
    /// To be told of every snapshot of all rows that is published.
    void note_shown(const Snapshot& snapshot);
    bool is_on_show() const { return on_show_; }

    /// A snapshot from the sample, or null if all rows should answer the request.
    std::shared_ptr<const Snapshot> preview(const LiveRequest& request, const Control& control);

private:
    /// The last finished model of the project's own method.
    struct Finished {
        std::shared_ptr<const PlacedRows> placed;
        Model model;
        Matrix pinned_anchors;
    };

    bool needs_sample(const Project& project, const Finished& finished) const;

    std::optional<Finished> finished_;
    std::optional<SamplePreview> sample_;
    std::vector<int> sampled_for_;
    bool on_show_ = false;
};

}  // namespace plml
