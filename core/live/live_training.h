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

/// Turns projects into a stream of snapshots: a preview, iterates if training is slow, the model, the
/// baselines. For one thread at a time.
class LiveTraining {
public:
    using Publish = std::function<void(std::shared_ptr<const Snapshot>)>;

    /// On large data, a preview is from a sample and nothing follows it: ask again without `preview`.
    /// `until_first` governs the work up to the first snapshot, and `afterwards` the rest. Throws Cancelled.
    void run(const LiveRequest& request, const Control& until_first, const Control& afterwards,
             const Publish& publish);

private:
    void adopt(const Project& project);
    void ensure_rows_placed(const ModelSpace& space, const Control& control);
    enum class Maturity { draft, final };

    void set_fit(std::shared_ptr<const TrainingResult> training, Maturity maturity, const Control& control);
    /// Takes a model that is solved to the end, but may still need its inner folds.
    void set_solved(std::shared_ptr<const TrainingResult> training, const Control& control);
    void finish(Method method, const Control& control);
    void train_baseline(Method method, bool finishes, const Control& control);
    void restore(const std::shared_ptr<const TrainingResult>& stored, const Control& control);
    void restore_triplets(const Control& control);
    void train(Method method, Maturity maturity, const Control& control,
               const TrainingObserver& observer = {});
    void train_all(const LiveRequest& request, const Control& until_first, const Control& afterwards,
                   const Publish& publish);

    /// Kept for an undo that returns to the project file's model.
    struct KnownTraining {
        std::shared_ptr<const TrainingResult> as_stored;
        std::shared_ptr<const TrainingResult> restored;
    };

    std::optional<Pipeline> pipeline_;
    KnownTraining known_;
    Snapshot latest_;
    DragPreviews drag_previews_;
    PerMethod<bool> final_;
    /// Null unless it waits for its inner folds.
    PerMethod<std::shared_ptr<const TrainingResult>> solved_;
    /// The last that were made on these rows, which stand in until new ones are.
    PerMethod<Choices> choices_;
    /// Whether the last cold training was so quick that a preview would only delay the real thing.
    bool trains_quickly_ = false;
};

/// A training from cold, as the model stood after its iterations. The last frame is the finished model.
using Recording = std::vector<std::shared_ptr<const TrainingResult>>;

/// Keeps every iteration if they fit in `most_bytes`, and else evenly spaced ones, with each stage's first.
Recording record_training(const Project& project, const Control& control = {}, double most_bytes = 256e6);

/// "Learning weights, step 12".
std::string stage_text(const TrainingResult& frame);

/// How long a frame stays on show: a stage's first iterations change most, and get the most time.
int frame_milliseconds(const TrainingResult& frame);

}  // namespace plml
