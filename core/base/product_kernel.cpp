#include "core/base/product_kernel.h"

#include "core/base/simd.h"

#include <algorithm>
#include <array>
#include <vector>

namespace plml {
namespace {

using Offset = std::ptrdiff_t;
constexpr Offset tile_rows = 6;
constexpr Offset tile_columns = 2 * simd::double_lanes;
/// A strip of b this deep stays in the first-level cache.
constexpr Offset deepest = 256;

/// Copies `Width` rows from `first` on, a column at a time, with zeros past the last row.
template <Offset Width>
void pack_strip(const Strided& from, Offset first, Offset begin, Offset depth, double* strip) {
    const Offset present = std::min(Width, from.rows - first);
    for (Offset k = 0; k < depth; ++k, strip += Width) {
        const double* column = from.values + first * from.row_step + (begin + k) * from.column_step;
        for (Offset i = 0; i < Width; ++i) strip[i] = i < present ? column[i * from.row_step] : 0;
    }
}

void multiply_tile(const double* left, const double* right, Offset depth, double* tile) {
    struct TileRow {
        simd::Doubles front;
        simd::Doubles back;
    };
    std::array<TileRow, tile_rows> sums{};
    for (Offset k = 0; k < depth; ++k, left += tile_rows, right += tile_columns) {
        for (Offset i = 0; i < tile_rows; ++i) {
            sums[i].front += left[i] * simd::at(right);
            sums[i].back += left[i] * simd::at(right + simd::double_lanes);
        }
    }
    for (Offset i = 0; i < tile_rows; ++i) {
        simd::at(tile + i * tile_columns) = sums[i].front;
        simd::at(tile + i * tile_columns + simd::double_lanes) = sums[i].back;
    }
}

/// Adds the part of a tile at (`row`, `column`) that lies within the wanted part of `sum`.
void add_tile(const double* tile, Offset row, Offset column, Offset rows, Offset columns, bool lower_only,
              double* sum) {
    for (Offset i = row; i < std::min(row + tile_rows, rows); ++i) {
        const Offset end = std::min(column + tile_columns, lower_only ? i + 1 : columns);
        for (Offset j = column; j < end; ++j)
            sum[i * columns + j] += tile[(i - row) * tile_columns + j - column];
    }
}

}  // namespace

PLML_KERNEL void add_product(const Strided& a, const Strided& b, bool lower_only, double* sum) {
    const Strided b_transposed{b.values, b.columns, b.rows, b.column_step, b.row_step};
    std::vector<double> left((a.rows + tile_rows) * std::min(a.columns, deepest));
    std::array<double, deepest * tile_columns> right;
    std::array<double, tile_rows * tile_columns> tile;
    for (Offset begin = 0; begin < a.columns; begin += deepest) {
        const Offset depth = std::min(deepest, a.columns - begin);
        for (Offset row = 0; row < a.rows; row += tile_rows)
            pack_strip<tile_rows>(a, row, begin, depth, &left[row * depth]);
        for (Offset column = 0; column < b.columns; column += tile_columns) {
            pack_strip<tile_columns>(b_transposed, column, begin, depth, right.data());
            for (Offset row = lower_only ? column / tile_rows * tile_rows : 0; row < a.rows;
                 row += tile_rows) {
                multiply_tile(&left[row * depth], right.data(), depth, tile.data());
                add_tile(tile.data(), row, column, a.rows, b.columns, lower_only, sum);
            }
        }
    }
}

}  // namespace plml
