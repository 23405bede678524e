#pragma once

#include "core/data/dataset.h"
#include "core/project/project.h"

#include <deque>
#include <memory>

namespace plml {

/// The way from one data set to another. It keeps only the rows that differ.
class DatasetDiff {
public:
    using Shared = std::shared_ptr<const Dataset>;

    /// Either may be null.
    DatasetDiff(const Shared& from, const Shared& to);

    /// `from` must hold what it held then. If the target is still in use elsewhere, that very object comes
    /// back, since projects are compared by the identity of their data.
    Shared apply(const Shared& from) const;

    std::size_t bytes() const;

private:
    /// Consecutive rows of the target, which are consecutive in `from` or else in `kept_`.
    struct Run {
        int first;
        int count;
        bool kept;
    };

    bool same_ = false;
    std::weak_ptr<const Dataset> target_;
    /// The rows that differ, with the target's schema. If there are no runs, it is the whole target.
    Shared kept_;
    std::vector<Run> runs_;
};

/// The steps that can be undone and redone. Qt's undo stack cannot drop its oldest steps, which a bound on
/// memory needs. If a function throws, the history is as it was.
class History {
public:
    static constexpr std::size_t most_steps = 2000;
    static constexpr std::size_t usual_bytes = std::size_t{256} << 20;

    /// The largest step does not count towards `most_bytes`, so that a step that replaced a whole large table
    /// can be undone too.
    explicit History(std::size_t most_bytes = usual_bytes) : most_bytes_(most_bytes) {}

    /// Forgets what could be redone, and the oldest steps if there is no room for them.
    void record(std::string description, const Project& before, const Project& after);
    /// Makes the latest step, which began at `before`, end at `after`. It goes if that leaves it empty.
    void amend(const Project& before, const Project& after);

    bool can_undo() const { return done_ > 0; }
    bool can_redo() const { return done_ < steps_.size(); }
    /// Empty if there is no such step.
    std::string undo_description() const { return can_undo() ? steps_[done_ - 1].description : ""; }
    std::string redo_description() const { return can_redo() ? steps_[done_].description : ""; }
    Project undo(const Project& current);
    Project redo(const Project& current);

    /// Whether the project is as it was at the last `mark_saved`.
    bool is_saved() const { return saved_at_ == done_; }
    void mark_saved() { saved_at_ = done_; }
    void mark_unsaved() { saved_at_.reset(); }

    std::size_t size() const { return steps_.size(); }
    std::size_t bytes() const;

private:
    /// The way to the project on its other side.
    struct Step {
        Step(std::string text, const Project& from, const Project& to);

        std::string description;
        Project other;  ///< Without its data and test rows.
        DatasetDiff data;
        DatasetDiff test;
        std::size_t bytes;
    };

    /// Gives the project on the other side of a step, and turns the step round.
    static Project cross(Step& step, const Project& current);
    void keep_to_bounds();

    std::size_t most_bytes_;
    std::deque<Step> steps_;
    std::size_t done_ = 0;
    std::optional<std::size_t> saved_at_ = 0;
};

}  // namespace plml
