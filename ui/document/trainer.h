#pragma once

#include "core/live/live_training.h"
#include "ui/document/document.h"
#include "ui/document/worker.h"

namespace plml {

/// Keeps a model of the document's project, training in the background after every change.
class Trainer : public QObject {
    Q_OBJECT

public:
    explicit Trainer(Document& document);

    /// The latest result. Null from the opening of a project until its first result.
    const std::shared_ptr<const Snapshot>& snapshot() const { return snapshot_; }
    /// The final model of the project as it is now, or null.
    std::shared_ptr<const Fit> current_fit() const;
    const Worker& worker() const { return worker_; }
    /// Whether training was cancelled, or failed, before it had caught up with the project.
    bool stopped_short() const { return stopped_short_; }

    void train();
    void cancel();

signals:
    void snapshot_changed();

private:
    Document& document_;
    std::shared_ptr<const Snapshot> snapshot_;
    bool stopped_short_ = false;
    /// Whether the last request came during a drag, and so may get no more than a preview.
    bool awaits_release_ = false;
    /// Those of the latest training.
    MethodSet methods_;
    LiveTraining live_;  ///< Touched only by the worker.
    Worker worker_;
};

}  // namespace plml
