#include "core/learn/metric_kernels.h"

#include "core/base/simd.h"

#include <algorithm>

namespace plml {
namespace {

/// Pairs measured at once: two vectors of them.
constexpr Index pair_batch = 2 * simd::double_lanes;

void mix_forms(const SparseWeights& weights, Index i, const Matrix& forms, double* __restrict mixed) {
    const Index size = forms.cols();
    const Index last = weights.first[i + 1] - 1;
    // Four at a time, so that the result is stored a quarter as often. Those past the last have weight 0.
    for (Index entry = weights.first[i]; entry <= last; entry += 4) {
        std::array<const double*, 4> form{};
        std::array<double, 4> share{};
        for (Index j = 0; j < 4; ++j) {
            form[j] = row_data(forms, weights.anchors[std::min(entry + j, last)]);
            share[j] = entry + j <= last ? weights.values[entry + j] : 0;
        }
        const bool first = entry == weights.first[i];
        for (Index t = 0; t < size; t += simd::double_lanes) {
            const simd::Doubles sum = (share[0] * simd::at(form[0] + t) + share[1] * simd::at(form[1] + t)) +
                                      (share[2] * simd::at(form[2] + t) + share[3] * simd::at(form[3] + t));
            simd::at(mixed + t) = first ? sum : sum + simd::at(mixed + t);
        }
    }
}

/// `deltas` is [dimensions][pair_batch]. Two rows of the form go together, which gives four independent sums.
void apply_form(const double* form, const double* deltas, Index dimensions, double* lengths) {
    const auto front = [&](Index a) -> const simd::Doubles& { return simd::at(deltas + a * pair_batch); };
    const auto back = [&](Index a) -> const simd::Doubles& {
        return simd::at(deltas + a * pair_batch + simd::double_lanes);
    };
    simd::Doubles front_total{};
    simd::Doubles back_total{};
    Index a = dimensions % 2;
    if (a == 1) {
        front_total = form[0] * front(0) * front(0);
        back_total = form[0] * back(0) * back(0);
    }
    for (; a < dimensions; a += 2) {
        const double* upper = form + a * (a + 1) / 2;
        const double* lower = upper + a + 1;
        simd::Doubles upper_front{};
        simd::Doubles upper_back{};
        simd::Doubles lower_front = lower[a + 1] * front(a + 1);
        simd::Doubles lower_back = lower[a + 1] * back(a + 1);
        for (Index b = 0; b <= a; ++b) {
            upper_front += upper[b] * front(b);
            upper_back += upper[b] * back(b);
            lower_front += lower[b] * front(b);
            lower_back += lower[b] * back(b);
        }
        front_total += upper_front * front(a) + lower_front * front(a + 1);
        back_total += upper_back * back(a) + lower_back * back(a + 1);
    }
    simd::at(lengths) = front_total;
    simd::at(lengths + simd::double_lanes) = back_total;
}

/// Writes Σ_p scaled_p deltas_pᵀ. Each row's last vector spills into the next row, which then overwrites it.
void outer_products(const double* scaled, const double* deltas, Index count, Index dimensions,
                    double* __restrict packed) {
    const Index width = simd::padded(dimensions);
    for (Index a = 0; a < dimensions; packed += ++a) {
        for (Index b = 0; b <= a; b += simd::double_lanes) {
            simd::Doubles sum{};
            for (Index p = 0; p < count; ++p) sum += scaled[p * width + a] * simd::at(deltas + p * width + b);
            simd::at(packed + b) = sum;
        }
    }
}

}  // namespace

SparseWeights::SparseWeights(const Matrix& weights) {
    for (const auto& row : weights.rowwise()) {
        for (int l = 0; l < row.size(); ++l) {
            if (row[l] == 0) continue;
            anchors.push_back(l);
            values.push_back(row[l]);
        }
        first.push_back(std::ssize(anchors));
    }
}

Index packed_size(Index dimensions) {
    return simd::padded(dimensions * (dimensions + 1) / 2);
}

void pack_form(const Matrix& symmetric, double* packed) {
    for (Index a = 0; a < symmetric.rows(); ++a) {
        for (Index b = 0; b <= a; ++b) *packed++ = (a == b ? 1 : 2) * symmetric(a, b);
    }
}

Matrix unpack_lower(const double* packed, Index dimensions) {
    Matrix lower = Matrix::Zero(dimensions, dimensions);
    for (Index a = 0; a < dimensions; packed += ++a) std::copy_n(packed, a + 1, row_data(lower, a));
    return lower;
}

PLML_KERNEL void measure_pairs(const PairGeometry& geometry, const Matrix& forms, Index begin, Index end,
                               double* lengths) {
    const Index d = geometry.points.cols();
    std::vector<double> mixed(forms.cols());
    std::vector<double> deltas(d * pair_batch);
    std::array<double, pair_batch> batch{};
    for (Index i = begin; i < end; ++i) {
        mix_forms(geometry.weights, i, forms, mixed.data());
        const double* point = row_data(geometry.points, i);
        const Index last = geometry.triplets.first_pair[i + 1];
        for (Index pair = geometry.triplets.first_pair[i]; pair < last; pair += pair_batch) {
            const Index count = std::min(pair_batch, last - pair);
            for (Index p = 0; p < count; ++p) {
                const double* partner = row_data(geometry.points, geometry.triplets.partners[pair + p]);
                for (Index a = 0; a < d; ++a) deltas[a * pair_batch + p] = point[a] - partner[a];
            }
            apply_form(mixed.data(), deltas.data(), d, batch.data());
            for (Index p = 0; p < count; ++p) lengths[pair + p] = batch[p];
        }
    }
}

PLML_KERNEL void scatter_pairs(const PairGeometry& geometry, const double* coefficients, Index begin,
                               Index end, Matrix& sums) {
    const Index d = geometry.points.cols();
    const Index width = simd::padded(d);
    const SparseWeights& weights = geometry.weights;
    std::vector<double> own(sums.cols() + simd::double_lanes);
    std::vector<double> deltas;
    std::vector<double> scaled;
    for (Index i = begin; i < end; ++i) {
        const double* point = row_data(geometry.points, i);
        deltas.resize(std::max(deltas.size(), geometry.triplets.pairs(i).size() * width));
        scaled.resize(deltas.size());
        Index count = 0;
        for (Index pair = geometry.triplets.first_pair[i]; pair < geometry.triplets.first_pair[i + 1];
             ++pair) {
            if (coefficients[pair] == 0) continue;
            const double* partner = row_data(geometry.points, geometry.triplets.partners[pair]);
            for (Index a = 0; a < d; ++a) {
                deltas[count * width + a] = point[a] - partner[a];
                scaled[count * width + a] = coefficients[pair] * (point[a] - partner[a]);
            }
            ++count;
        }
        if (count == 0) continue;
        outer_products(scaled.data(), deltas.data(), count, d, own.data());
        for (Index entry = weights.first[i]; entry < weights.first[i + 1]; ++entry) {
            double* sum = row_data(sums, weights.anchors[entry]);
            const double share = weights.values[entry];
            const double* matrix = own.data();
            for (Index t = 0, size = sums.cols(); t < size; t += simd::double_lanes)
                simd::at(sum + t) += share * simd::at(matrix + t);
        }
    }
}

}  // namespace plml
