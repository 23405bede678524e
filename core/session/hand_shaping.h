#pragma once

#include "core/session/run_log.h"
#include "core/session/status.h"

namespace plml {

/// Lets the user shape a metric by hand, and then compare it with the learner's.
class HandShaping {
public:
    HandShaping(Executor& executor, Document& document, const Trainer& trainer, RunLog& runs, Status& status)
        : document_(document),
          trainer_(trainer),
          runs_(runs),
          status_(status),
          glide_(executor, [this](double progress) { glide_to(progress); }) {}

    bool is_gliding() const { return glide_.running(); }

    /// From circles: one for Global, or one at each anchor for Clustered.
    void start(Method method);
    /// Glides from the user's ellipses to the learner's, as one undo step, beside the user's pinned result.
    void hand_over();
    /// Returns to the pinned ellipses.
    void take_back();

private:
    void glide_to(double progress);

    Document& document_;
    const Trainer& trainer_;
    RunLog& runs_;
    Status& status_;
    HandMetric from_;
    std::vector<HandEllipse> to_;
    /// The glide's own gesture, and its last edit.
    int gesture_ = 0;
    int revision_ = 0;
    Animation glide_;
};

// Whether each of its commands would do anything.
bool can_shape_by_hand(const Frame& frame);
bool can_hand_over(const Frame& frame);
bool can_take_back(const Frame& frame);

}  // namespace plml
