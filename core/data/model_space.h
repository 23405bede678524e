#pragma once

#include "core/base/control.h"
#include "core/data/dataset.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace plml {

/// Draws in the long tails of a column: x ↦ middle + width · asinh((x − middle) / width). Near the middle
/// nothing changes, and far from it this is a logarithm. With a width of 0 it is straight.
struct Bend {
    double middle = 0;
    double width = 0;

    /// Around the median of `values`, of which none is NaN. Straight for two distinct values, which no bend
    /// can change.
    static Bend fitted_to(std::vector<double> values);

    bool is_straight() const { return width == 0; }
    double apply(double value) const {
        return is_straight() ? value : middle + width * std::asinh((value - middle) / width);
    }
    double undo(double bent) const {
        return is_straight() ? bent : middle + width * std::sinh((bent - middle) / width);
    }
    double slope_at(double value) const {
        return is_straight() ? 1 : 1 / std::hypot(1, (value - middle) / width);
    }
};

enum class Scaling { standard, automatic, uniform, unit, none, cosine };

/// The solvers take fourth powers of lengths, which must stay within double precision.
inline constexpr double largest_coordinate = 1e30;

/// The map from the data's own units to the space that the model works in:
/// ((bend(x[columns]) − centre) / spread) · componentsᵀ · factor.
struct ModelSpace {
    Vector fill;               ///< For every feature: what stands in for a missing cell.
    std::vector<int> columns;  ///< The features that vary. The others are left out.
    Vector centre;
    Vector spread;
    Matrix components;  ///< One in each row, and orthogonal. Empty if the columns are the axes.
    double factor = 1;
    bool unit_rows = false;  ///< Whether each row is finally scaled to length 1.

    bool cosine = false;  ///< Whether each row is first divided by its length.

    /// For each of `columns`, the least and the greatest value that counts as itself. Empty unless a training
    /// value is wild: outside the bulk (inlier_range.h). Such a value counts as lying half the range of the
    /// others beyond them.
    Vector least;
    Vector greatest;

    /// For each of `columns`. Empty unless one is bent.
    std::vector<Bend> bends;
    /// Whether the spreads also weigh each column by how much it tells of the class.
    bool weighed = false;

    /// Whether it was the automatic scaling that set `cosine`.
    bool chose_cosine = false;

    /// The space that changes nothing.
    static ModelSpace identity(Index features);

    Index dimensions() const { return components.size() > 0 ? components.rows() : std::ssize(columns); }
    /// Whether each dimension is one of the data's columns, on a scale of its own.
    bool keeps_columns() const { return components.size() == 0 && !unit_rows && !cosine; }

    Bend bend(Index j) const { return bends.empty() ? Bend() : bends[j]; }
    /// The names of those that are bent.
    std::vector<std::string> bent_columns(const Schema& schema) const;
    /// What the automatic scaling has done beyond the standard one, naming at most so many columns. It may be
    /// empty.
    std::string adjustments_text(const Schema& schema, std::size_t most) const;

    /// A cell of the feature `columns[j]`, filled in, limited, bent, centred and divided by its spread.
    double scaled(double value, Index j) const {
        if (std::isnan(value)) value = fill[columns[j]];
        if (least.size() > 0) value = std::clamp(value, least[j], greatest[j]);
        if (!bends.empty()) value = bends[j].apply(value);
        return std::clamp((value - centre[j]) / spread[j], -largest_coordinate, largest_coordinate);
    }
    Matrix to_model(const Matrix& values, const Rows& rows, const Control& control = {}) const;
    Matrix to_model(const Matrix& values, const Control& control = {}) const {
        return to_model(values, index_range(values.rows()), control);
    }
    /// The same as `to_model` but for the turn onto the components, so that each entry is still one of
    /// `columns`.
    Matrix to_scaled_columns(const Matrix& values) const;
    /// What a small step in each feature (column) adds to each coordinate (row), from a place in the data's
    /// units.
    /// A metric M is JᵀMJ in those units. It leaves out the scaling of rows to length 1.
    Matrix jacobian(const Vector& values) const;
    /// Points of model space, with those limits applied. After PCA there is no telling, and they stay.
    Matrix limited(Matrix points) const;
    /// The same space, but one in which a wild value lies where it truly does.
    ModelSpace without_limits() const;
    /// What PCA dropped, and a row's length where it was scaled away, cannot come back.
    Matrix to_data(const Matrix& points) const;
};

/// How many dimensions these features need without PCA. A category of very many values needs only a few.
Index coded_dimensions(const Schema& schema);

/// `pca` is 0 for none, a share of the variance below 1, or a number of components.
ModelSpace fit_model_space(const Dataset& data, const Rows& rows, Scaling scaling, double pca,
                           Warnings& warnings, const Control& control = {});

}  // namespace plml
