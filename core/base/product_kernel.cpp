#include "core/base/linear_algebra.h"
#include "core/base/simd.h"

#include <algorithm>
#include <array>
#include <vector>

namespace plml {
namespace {

/// A matrix in memory: entry (i, j) is at `values[i * row_step + j * column_step]`.
struct Strided {
    const double* values;
    Index rows;
    Index columns;
    Index row_step;
    Index column_step;
};

constexpr Index tile_rows = 6;
constexpr Index tile_columns = 2 * simd::double_lanes;
/// A strip of b this deep stays in the first-level cache.
constexpr Index deepest = 256;

/// Copies `Width` rows from `first` on, a column at a time, with zeros past the last row.
template <Index Width>
void pack_strip(const Strided& from, Index first, Index begin, Index depth, double* strip) {
    const Index present = std::min(Width, from.rows - first);
    for (Index k = 0; k < depth; ++k, strip += Width) {
        const double* column = from.values + first * from.row_step + (begin + k) * from.column_step;
        for (Index i = 0; i < Width; ++i) strip[i] = i < present ? column[i * from.row_step] : 0;
    }
}

void multiply_tile(const double* left, const double* right, Index depth, double* tile) {
    struct TileRow {
        simd::Doubles front;
        simd::Doubles back;
    };
    std::array<TileRow, tile_rows> sums{};
    for (Index k = 0; k < depth; ++k, left += tile_rows, right += tile_columns) {
        for (Index i = 0; i < tile_rows; ++i) {
            sums[i].front += left[i] * simd::at(right);
            sums[i].back += left[i] * simd::at(right + simd::double_lanes);
        }
    }
    for (Index i = 0; i < tile_rows; ++i) {
        simd::at(tile + i * tile_columns) = sums[i].front;
        simd::at(tile + i * tile_columns + simd::double_lanes) = sums[i].back;
    }
}

/// Adds the part of a tile at (`row`, `column`) that lies within the wanted part of `sum`.
void add_tile(const double* tile, Index row, Index column, Index rows, Index columns, bool lower_only,
              double* sum) {
    for (Index i = row; i < std::min(row + tile_rows, rows); ++i) {
        const Index end = std::min(column + tile_columns, lower_only ? i + 1 : columns);
        for (Index j = column; j < end; ++j)
            sum[i * columns + j] += tile[(i - row) * tile_columns + j - column];
    }
}

/// Adds a × b to the row-major `sum`. With `lower_only`, entries above the diagonal are left alone.
/// Eigen's own product cannot choose AVX2 at run time, and takes over twice as long without it.
PLML_KERNEL void add_product(const Strided& a, const Strided& b, bool lower_only, double* sum) {
    const Strided b_transposed{b.values, b.columns, b.rows, b.column_step, b.row_step};
    std::vector<double> left((a.rows + tile_rows) * std::min(a.columns, deepest));
    std::array<double, deepest * tile_columns> right;
    std::array<double, tile_rows * tile_columns> tile;
    for (Index begin = 0; begin < a.columns; begin += deepest) {
        const Index depth = std::min(deepest, a.columns - begin);
        for (Index row = 0; row < a.rows; row += tile_rows)
            pack_strip<tile_rows>(a, row, begin, depth, &left[row * depth]);
        for (Index column = 0; column < b.columns; column += tile_columns) {
            pack_strip<tile_columns>(b_transposed, column, begin, depth, right.data());
            for (Index row = lower_only ? column / tile_rows * tile_rows : 0; row < a.rows;
                 row += tile_rows) {
                multiply_tile(&left[row * depth], right.data(), depth, tile.data());
                add_tile(tile.data(), row, column, a.rows, b.columns, lower_only, sum);
            }
        }
    }
}

}  // namespace

Matrix product(const Matrix& a, const Matrix& b) {
    if (a.rows() < 6 || std::min(a.cols(), b.cols()) < 8) return a.lazyProduct(b);
    Matrix sum = Matrix::Zero(a.rows(), b.cols());
    add_product({a.data(), a.rows(), a.cols(), a.cols(), 1}, {b.data(), b.rows(), b.cols(), b.cols(), 1},
                false, sum.data());
    return sum;
}

void add_scatter(const Matrix& rows, Matrix& sum) {
    add_product({rows.data(), rows.cols(), rows.rows(), 1, rows.cols()},
                {rows.data(), rows.rows(), rows.cols(), rows.cols(), 1}, true, sum.data());
}

}  // namespace plml
