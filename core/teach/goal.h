#pragma once

#include "core/live/snapshot.h"

#include <optional>
#include <string>

namespace plml {

/// What a lesson's step asks the student to reach. All parts that are set must hold.
struct Goal {
    /// The least accuracy, in percent.
    double accuracy = 0;
    /// The least lead over Euclidean distance with the same vote, in percentage points.
    double gain = 0;
    /// A setting that must lie within `allowed`, or empty.
    std::string setting;
    Interval allowed{0, HUGE_VAL};
    /// If not 0, the student paints the data, and at least so many points must be held out. Otherwise the
    /// step's own data must be used.
    int own_points = 0;
};

/// "Reach 95% accuracy, with Anchors at most 4."
std::string goal_text(const Goal& goal);

/// What keeps a finished training from meeting the goal of a step that began with `given`. Empty if it is
/// met. A goal with a gain needs the snapshot's Euclidean fit.
std::string shortfall(const Goal& goal, const Project& given, const Snapshot& attempt);

/// The same for a project, which is trained from cold.
std::string shortfall(const Goal& goal, const Project& given, const Project& attempt,
                      const Control& control = {});

}  // namespace plml
