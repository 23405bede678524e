#pragma once

#include "core/data/dataset.h"

namespace plml {

/// A column as the user knows it: one numeric feature, or all the features that encode one category.
struct Column {
    std::string name;
    std::vector<int> features;
    bool is_category = false;

    /// For a category: the position among `features` of the row's value, if it has a known one.
    std::optional<int> level_in(const Vector& values) const;
    /// A number that is the same for rows with the same cell. NaN for a missing one.
    double code_in(const Matrix& values, Index row) const;
    /// The row's cell as text: a number, a category's value, or "missing".
    std::string cell_text(const Schema& schema, const Vector& values) const;
};

std::vector<Column> columns_of(const Schema& schema);
/// From one entry for each feature to one for each column.
Vector sums_by_column(const std::vector<Column>& columns, const Vector& by_feature);

}  // namespace plml
