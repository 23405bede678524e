#pragma once

#include "core/learn/inner_folds.h"
#include "core/learn/pipeline.h"
#include "core/learn/training_result.h"
#include "core/live/snapshot.h"
#include "core/project/project.h"

namespace plml {

/// Whether a model of the project is finished only by its inner folds: for its k, or for a score. A drag does
/// without them.
inline bool needs_inner_folds(const Project& project) {
    return makes_choices(project.settings) ||
           (!project.test && std::ranges::count(*project.held_out, true) == 0);
}

struct LiveRequest {
    Project project;
    /// A finished model of this project, as a project file holds one.
    std::shared_ptr<const TrainingResult> known;
    /// Whether to publish a quick preview first, as during a drag.
    bool preview = false;
    /// Whether all methods are on show, and so all need a preview.
    bool preview_all = false;
    /// To be trained after the project's own.
    MethodSet methods = usual_methods();
    /// The ids of rows that the view is built around. A preview from a sample includes them.
    std::vector<int> rows_in_focus;
};

/// Stands in for large data while a setting is dragged: a few thousand of its rows, on which a model trains
/// at once.
class SamplePreview {
public:
    /// Whether the data is so much larger than a sample that one is worth drawing.
    static bool suits(const PlacedRows& placed);

    /// The rows with the ids `kept` are in the sample for sure.
    SamplePreview(std::shared_ptr<const PlacedRows> whole, const TrainingSet& whole_set,
                  const std::vector<int>& kept, const Control& control);

    const std::shared_ptr<const PlacedRows>& placed() const { return placed_; }

    /// An unscored model that resembles the one that all rows would give. It keeps the anchors of `earlier`,
    /// a model of all rows, if the settings would give those again.
    std::shared_ptr<const Fit> train(const Project& project, Method method, const Model& earlier,
                                     const Control& control);

private:
    std::shared_ptr<const PlacedRows> placed_;
    Pipeline pipeline_;
    double row_share_;
    /// The squared distance between neighbours among all rows, as a share of that in the sample.
    double spacing_share_ = 1;
};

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
