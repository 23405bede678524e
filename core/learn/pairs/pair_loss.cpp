#include "core/learn/pairs/pair_loss.h"

#include "core/base/linear_algebra.h"
#include "core/base/parallel.h"
#include "core/base/simd.h"
#include "core/learn/kernels/pair_kernel.h"

namespace plml {

LossValue& LossValue::operator+=(const LossValue& more) {
    for (std::size_t t = 0; t < terms.size(); ++t) terms.at(t) += more.terms.at(t);
    minimised += more.minimised;
    return *this;
}

LossValue PairLoss::evaluate(const Matrix& map, Matrix& gradient) const {
    const Matrix& points = set_.points();
    const Index n = points.rows();
    const Index d = points.cols();
    Matrix padded_map = Matrix::Zero(d, simd::padded(d));
    padded_map.leftCols(d) = map.transpose();
    Matrix mapped(n, padded_map.cols());
    parallel_blocks(n, 512, [&](Index begin, Index end) {
        mapped.middleRows(begin, end - begin) = product(points.middleRows(begin, end - begin), padded_map);
    });

    // A pair pulls on both its ends, so each part needs forces of its own.
    const Index part_rows = block_count(n, n * d < 300'000 ? 2 : 4);
    std::vector<LossValue> values(block_count(n, part_rows));
    std::vector<Matrix> forces(values.size());
    parallel_blocks(n, part_rows, [&](Index begin, Index end) {
        Matrix& own = forces[begin / part_rows] = Matrix::Zero(n, mapped.cols());
        LossValue sum;
        std::vector<double> pairs;
        for (Index i = begin; i < end; ++i) {
            pairs.resize(partners_[i].size());
            measure_partners(mapped, i, partners_[i], pairs.data());
            sum += of_point(i, pairs);
            add_pair_forces(mapped, i, partners_[i], pairs.data(), own);
        }
        values[begin / part_rows] = sum;
    });
    std::vector<Matrix> gradients(values.size());
    parallel_blocks(n, part_rows, [&](Index begin, Index end) {
        Matrix sum = forces[0].block(begin, 0, end - begin, d);
        for (const Matrix& more : std::span(forces).subspan(1)) sum += more.block(begin, 0, end - begin, d);
        gradients[begin / part_rows] = 2 * product(sum.transpose(), points.middleRows(begin, end - begin));
    });
    LossValue total;
    gradient = Matrix::Zero(d, d);
    for (std::size_t part = 0; part < values.size(); ++part) {
        total += values[part];
        gradient += gradients[part];
    }
    return total;
}

std::pair<std::shared_ptr<const LabelledPoints>, SearchResult> PairLoss::neighbours_under(
    const Matrix& map, int same_class, int other_classes, const Control& control) const {
    const auto mapped = std::make_shared<LabelledPoints>(
        LabelledPoints{product(set_.points(), map.transpose()), set_.labels()});
    const SearchRequest request{.queries = mapped->points,
                                .count = other_classes,
                                .same_class = same_class,
                                .queries_are_points = true};
    return {mapped, make_search(mapped, control)->search(request, control.silent())};
}

}  // namespace plml
