#pragma once

#include <cstddef>

namespace plml {

/// A matrix in memory: entry (i, j) is at `values[i * row_step + j * column_step]`.
struct Strided {
    const double* values;
    std::ptrdiff_t rows;
    std::ptrdiff_t columns;
    std::ptrdiff_t row_step;
    std::ptrdiff_t column_step;
};

/// Adds a × b to the row-major `sum`. With `lower_only`, entries above the diagonal are left alone.
/// Eigen's own product cannot choose AVX2 at run time, and takes over twice as long without it.
void add_product(const Strided& a, const Strided& b, bool lower_only, double* sum);

}  // namespace plml
