#pragma once

#include "core/live/live_training.h"
#include "core/session/document.h"

namespace plml {

/// Keeps a model of the document's project, training in the background after every change.
class Trainer {
public:
    Trainer(Executor& executor, const Document& document)
        : executor_(executor), document_(document), worker_(executor, Worker::Kind::announced) {}

    /// The latest result. Null from the opening of a project until its first result.
    const std::shared_ptr<const Snapshot>& snapshot() const { return snapshot_; }
    /// The same if it has the final model of the project as it is now, and else null.
    std::shared_ptr<const Snapshot> trained() const;
    bool busy() const { return worker_.busy(); }
    bool stopped_short() const { return worker_.stopped_short(); }

    void follow();
    void train();

private:
    Executor& executor_;
    const Document& document_;
    int opening_ = 0;
    int revision_ = 0;
    std::shared_ptr<const Snapshot> snapshot_;
    /// Whether the last request came during a drag, and so may get no more than a preview.
    bool awaits_release_ = false;
    /// Those of the latest training.
    MethodSet methods_;
    LiveTraining live_;  ///< Touched only by the worker.
    Worker worker_;
};

}  // namespace plml
