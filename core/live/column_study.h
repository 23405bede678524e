#pragma once

#include "core/inspect/column_importance.h"
#include "core/live/snapshot.h"

namespace plml {

/// Which columns a project's model needs, and where. Immutable, and shared between threads.
class ColumnStudy {
public:
    /// It needs a finished model. If that has seen all rows, another is trained on three quarters of them.
    explicit ColumnStudy(const Snapshot& trained, const Control& control = {});

    const Snapshot& snapshot() const { return snapshot_; }
    ColumnRanking of_all(const Control& control = {}) const { return of_rows(unseen_.all_rows(), control); }
    ColumnRanking of_class(int label, const Control& control = {}) const;
    /// Of the unseen rows among those with these ids, and of the rest. If there are only training rows
    /// among them, the unseen rows nearest to those stand in.
    std::vector<ColumnRanking> of_selection(const std::vector<int>& ids, const Control& control = {}) const;

private:
    ColumnRanking of_rows(const Rows& group, const Control& control) const;

    Snapshot snapshot_;
    Dataset unseen_;
};

}  // namespace plml
