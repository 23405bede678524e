#pragma once

#include "core/data/dataset.h"

namespace plml {

/// One row of a table, by feature.
using RowValues = Eigen::Ref<const Vector>;

/// A column as the user knows it: one numeric feature, or all the features that encode one category.
struct Column {
    std::string name;
    std::vector<int> features;
    bool is_category = false;

    /// For a category: the position among `features` of the row's value, if it has a known one.
    std::optional<int> level_in(const RowValues& values) const;
    /// A number that is the same for rows with the same cell. NaN for a missing one.
    double code_in(const Matrix& values, Index row) const;
    /// The text of the row's cell, if the column holds words and this is one of them.
    std::optional<std::string> word_in(const Schema& schema, const RowValues& values) const;
    /// For people to read: that word, a number or "missing". What people type is whole, and what was computed
    /// is rounded.
    std::string cell_text(const Schema& schema, const RowValues& values) const;
    bool holds_words(const Schema& schema) const {
        return is_category || !schema.features[features.front()].grades.empty();
    }
};

std::vector<Column> columns_of(const Schema& schema);
/// From one entry for each feature to one for each column.
Vector sums_by_column(const std::vector<Column>& columns, const Vector& by_feature);

}  // namespace plml
