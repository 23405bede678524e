#include "core/evaluate/curves.h"

#include "core/data/dataset.h"

namespace plml {

ClassCurves class_curves(const Matrix& probabilities, std::span<const int> labels, int label) {
    constexpr double finest_step = 0.002;
    const std::vector<RocPoint> cuts = cuts_of(probabilities.col(label).transpose(), labels, label);
    ClassCurves curves{.auc = area_under_roc(cuts)};
    if (std::isnan(curves.auc)) return curves;
    Matrix points(std::ssize(cuts), 3);
    Rows kept{0};
    for (int i = 0; i < points.rows(); ++i) {
        // Nothing is let through at first, and the curve starts level.
        const RocPoint& some = cuts[std::max(i, 1)];
        points.row(i) << cuts[i].false_positives / cuts.back().false_positives,
            cuts[i].true_positives / cuts.back().true_positives,
            some.true_positives / (some.true_positives + some.false_positives);
        if (i == 0) continue;
        curves.average_precision += (points(i, 1) - points(i - 1, 1)) * points(i, 2);
        if (i + 1 == points.rows() || (points.row(i) - points.row(kept.back())).norm() > finest_step)
            kept.push_back(i);
    }
    curves.roc = gather_rows(points, kept).leftCols(2);
    curves.precision_recall = gather_rows(points, kept).rightCols(2);
    return curves;
}

int rarest_class(const Confusion& confusion) {
    const Vector sizes = confusion.counts().rowwise().sum();
    int rarest = 0;
    (sizes.array() > 0).select(sizes, HUGE_VAL).minCoeff(&rarest);
    return rarest;
}

}  // namespace plml
