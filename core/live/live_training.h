#pragma once

#include "core/learn/pipeline.h"
#include "core/live/sample_preview.h"
#include "core/live/snapshot.h"

namespace plml {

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
    bool is_final(Method method) const { return final_[method]; }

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

}  // namespace plml
