#include "core/search/form_kernel.h"

#include "core/base/simd.h"

#include <vector>

namespace plml {

Vector form_of(const Matrix& symmetric) {
    std::vector<double> form;
    for (Index a = 0; a < symmetric.rows(); ++a) {
        for (Index b = 0; b <= a; ++b) form.push_back((a == b ? 1 : 2) * symmetric(a, b));
        form.resize(simd::padded(std::ssize(form)));
    }
    return Vector::Map(form.data(), std::ssize(form));
}

PLML_UNFUSED_KERNEL Vector mix_forms(const Matrix& forms, const double* weights) {
    const Index size = forms.cols();
    Vector mixed = Vector::Zero(size);
    double* sum = mixed.data();
    for (Index l = 0; l < forms.rows(); ++l) {
        const double weight = weights[l];
        const double* form = row_data(forms, l);
        if (weight == 0) continue;
        for (Index t = 0; t < size; t += simd::double_lanes) simd::at(sum + t) += weight * simd::at(form + t);
    }
    return mixed;
}

PLML_UNFUSED_KERNEL Vector form_times(const Vector& form, const Vector& v, Index dimensions) {
    Vector result = Vector::Zero(v.size());
    double* twice = result.data();
    const double* values = v.data();
    const double* entry = form.data();
    for (Index a = 0; a < dimensions; ++a) {
        simd::Doubles along_row{};
        for (Index b = 0; b <= a; b += simd::double_lanes, entry += simd::double_lanes) {
            along_row += simd::at(entry) * simd::at(values + b);
            simd::at(twice + b) += values[a] * simd::at(entry);
        }
        twice[a] += simd::sum(along_row);
    }
    result /= 2;
    return result;
}

PLML_UNFUSED_KERNEL double form_distance(const Vector& form, const double* a, const double* b,
                                         Index dimensions, double* __restrict scratch) {
    for (Index i = 0; i < dimensions; ++i) scratch[i] = a[i] - b[i];
    simd::Doubles total{};
    const double* rows = form.data();
    // Four rows have the same padded length, and give four independent sums.
    for (Index first = 0; first < dimensions; first += simd::double_lanes) {
        const Index length = first + simd::double_lanes;
        const Index last_row = std::min(simd::double_lanes, dimensions - first) - 1;
        simd::Several<simd::double_lanes> sums{};
        for (Index column = 0; column < length; column += simd::double_lanes) {
            for (int row = 0; row < simd::double_lanes; ++row)
                sums[row] += simd::at(rows + std::min<Index>(row, last_row) * length + column) *
                             simd::at(scratch + column);
        }
        total += (scratch[first] * sums[0] + scratch[first + 1] * sums[1]) +
                 (scratch[first + 2] * sums[2] + scratch[first + 3] * sums[3]);
        rows += (last_row + 1) * length;
    }
    return std::max(simd::sum(total), 0.0);
}

}  // namespace plml
