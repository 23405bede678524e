#pragma once

#include "core/base/control.h"
#include "core/base/matrix.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace plml {

struct Feature {
    std::string column;
    /// For one-hot encoding: the feature is 1 where the column holds this text, else 0.
    std::optional<std::string> level;
    /// Numbers such as −999 that were found to stand for a missing value.
    std::vector<double> codes;
    /// For a category with an order: its values, whose positions are the feature's.
    std::vector<std::string> grades;

    std::string name() const { return level ? column + "=" + *level : column; }
    bool operator==(const Feature&) const = default;
};

/// What the columns and classes of a data set are called.
struct Schema {
    std::vector<Feature> features;
    std::string label;
    std::vector<std::string> classes;
    /// All columns of the file, used or not, so that a second file without a header can be matched by
    /// position.
    std::vector<std::string> source_columns;
    bool has_header = true;
    /// For a second file in which a number such as 4.200 could be read either way.
    bool decimal_comma = false;
    /// The column of groups, or empty.
    std::string group;
    std::vector<std::string> id_columns;
    /// If the label is a number that was cut into classes: where each class but the first begins.
    std::vector<double> label_cuts;

    bool operator==(const Schema&) const = default;
};

/// Whether a label means the same class in both. One may have further classes at its end.
bool numbers_classes_alike(const Schema& a, const Schema& b);

/// Makes the cells missing that hold one of their feature's codes.
void blank_codes(const Schema& schema, Matrix& values);

/// Positions of rows in a data set.
using Rows = std::vector<int>;

inline constexpr int no_label = -1;
inline constexpr int no_group = -1;

/// A column that tells the user which row is which.
struct IdColumn {
    std::string name;
    std::vector<std::string> cells;  ///< By row number, from 1, so that no edit of the rows touches it.
    /// Whether the user named it as an id. One that was guessed may hold people's names, and is not handed
    /// out.
    bool asked_for = false;

    std::string_view of(int row_number) const {
        return row_number >= 1 && row_number <= std::ssize(cells) ? std::string_view(cells[row_number - 1])
                                                                  : "";
    }
};

struct Dataset {
    Schema schema;
    Matrix values;            ///< In the data's own units. A missing cell is NaN.
    std::vector<int> labels;  ///< Positions in `schema.classes`, or `no_label`.
    /// A row's identity: its place among the source's data rows, from 1. Painted rows count down from -1.
    std::vector<int> row_numbers;
    /// Rows of one group, such as one patient's, are never split between training and scoring. Empty if there
    /// are none.
    std::vector<int> groups;
    /// Null if there are none.
    std::shared_ptr<const std::vector<IdColumn>> ids;

    Index size() const { return values.rows(); }
    Index dimensions() const { return values.cols(); }
    std::span<const IdColumn> id_columns() const {
        return ids ? std::span(*ids) : std::span<const IdColumn>();
    }
    /// A row's ids on one line, or nothing.
    std::string id_text(int row_number) const;
    Rows all_rows() const { return index_range(size()); }
    Dataset subset(const Rows& rows) const;
    /// With just the features at these positions, in this order.
    Dataset narrowed(const std::vector<int>& features) const;
    std::vector<int> class_sizes() const;
};

/// "150 rows, 4 columns and 3 classes".
std::string size_text(const Dataset& data);
/// "oak (12), ash (12) and elm (9)", naming at most so many.
std::string class_list(const Dataset& data, std::size_t most);

struct FeatureSummary {
    Index missing = 0;
    double mean = 0;  ///< Of the cells present. NaN if there is none.
    double low = 0;
    double high = 0;
};

std::vector<FeatureSummary> summarise_features(const Matrix& values, const Rows& rows,
                                               const Control& control = {});
Matrix gather_rows(const Matrix& values, std::span<const int> rows);

template <class T>
std::vector<T> gather(const std::vector<T>& values, const Rows& rows) {
    std::vector<T> chosen;
    chosen.reserve(rows.size());
    for (const int row : rows) chosen.push_back(values[row]);
    return chosen;
}

/// For each of `rows`, the position in `rows` of the first one with the same values.
std::vector<int> first_identical_rows(const Matrix& values, const Rows& rows);

}  // namespace plml
