#pragma once

#include "core/data/columns.h"
#include "core/learn/classifier.h"

namespace plml {

/// For each anchor (row) and feature (column): that feature's share of the distance at the anchor, when every
/// feature moves by its own standard deviation. A feature that the model leaves out has share 0.
Matrix feature_shares(const Classifier& classifier, const Dataset& data, const Control& control = {});

/// How much accuracy a model loses on some unseen rows when a column's cells are swapped among rows.
struct ColumnRanking {
    Index rows = 0;
    /// Of a wide table, only those with the largest share of the distance at these rows.
    Index columns_tried = 0;
    /// For each of the table's columns. NaN for one that was not tried.
    Vector losses;
    /// How large a loss chance could give, with one table in 100 showing any column that is of no use.
    Vector margins;

    bool needs(int column) const { return losses[column] > margins[column]; }
    /// The largest loss first.
    std::vector<int> needed() const;
};

/// For the `group` among the `unseen` rows, of which at most 1,000 are used. Cells are swapped within the
/// group, which shows what decides the class there. If nearly all of it is of one class, they come from all
/// unseen rows, which shows what tells that class from the others.
ColumnRanking rank_columns(const Classifier& classifier, const Dataset& training, const Dataset& unseen,
                           const Rows& group, const Control& control = {});

}  // namespace plml
