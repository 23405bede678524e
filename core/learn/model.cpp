#include "core/learn/model.h"

#include "core/learn/method.h"

#include <algorithm>
#include <cmath>

namespace plml {

std::string_view Model::title() const {
    return is_by_hand() ? "By hand" : method_title(settings.method);
}

double Model::floor() const {
    if (!has_metrics()) return 1;
    if (is_by_hand()) return 0;
    const Index d = dimensions();
    double traces = 0;
    for (Index a = 0; a < d; ++a) traces += basis.col(a * (d + 1)).sum();
    constexpr double least_share = 1e-6;
    const double share = method_spec(settings.method).reads("floor") ? settings.floor : 0;
    return std::max(share, least_share) * traces / static_cast<double>(basis.rows() * d);
}

Matrix Model::floored_basis() const {
    Matrix floored = basis;
    const double added = floor();
    for (Index a = 0; a < dimensions(); ++a) floored.col(a * (dimensions() + 1)).array() += added;
    return floored;
}

Matrix basis_metric(const Matrix& basis, Index l) {
    const Index d = std::lround(std::sqrt(basis.cols()));
    return Matrix::Map(row_data(basis, l), d, d);
}

Matrix mix_metric(const Matrix& basis, const Vector& weights) {
    Matrix mixed = Matrix::Zero(1, basis.cols());
    for (Index l = 0; l < basis.rows(); ++l) {
        if (weights[l] != 0) mixed += weights[l] * basis.row(l);
    }
    return basis_metric(mixed, 0);
}

}  // namespace plml
