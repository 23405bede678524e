#pragma once

#include "core/session/trainer.h"

namespace plml {

/// The project's runs. Each model that stays on show for a moment is recorded with its scores.
class RunLog {
public:
    RunLog(Executor& executor, Document& document, const Trainer& trainer)
        : document_(document),
          trainer_(trainer),
          rest_(executor, [this] { record_trained(); }),
          pinner_(executor, Worker::Kind::announced) {}

    const std::shared_ptr<const std::vector<Run>>& runs() const { return runs_; }
    const std::shared_ptr<const Snapshot>& pinned() const { return pinned_; }

    void follow();
    /// Records the model on show, even if it has only just arrived.
    void record_trained();
    void add_comparison(const Project& project, const MethodComparison& comparison);
    void remove(int number);
    /// Puts a result aside, and shows it beside the live one.
    void pin(const std::shared_ptr<const Snapshot>& snapshot);
    /// Trains the run again on the present rows, and pins that.
    void pin_run(const Run& run);

private:
    /// Replaces the list by a copy that has a run of this project, which may be changed until the next frame.
    Run& entry_for(const Project& project);
    Run& record(const Snapshot& snapshot);
    std::vector<Run>& fresh_copy();

    Document& document_;
    const Trainer& trainer_;
    int opening_ = 0;
    std::weak_ptr<const Snapshot> seen_;
    std::shared_ptr<const std::vector<Run>> runs_ = std::make_shared<std::vector<Run>>();
    std::shared_ptr<const Snapshot> pinned_;
    Timer rest_;
    Worker pinner_;
};

}  // namespace plml
