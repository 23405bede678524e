#pragma once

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

}  // namespace plml
