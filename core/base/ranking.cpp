#include "core/base/ranking.h"

#include "core/base/linear_algebra.h"

#include <cmath>

namespace plml {

std::vector<RocPoint> cuts_of(const Vector& scores, std::span<const int> labels, int positive) {
    std::vector<RocPoint> cuts(1);
    double last = std::nan("");
    for (const int i : largest_entries(scores, labels.size())) {
        if (scores[i] != last) cuts.push_back(cuts.back());
        last = scores[i];
        ++(labels[i] == positive ? cuts.back().true_positives : cuts.back().false_positives);
    }
    return cuts;
}

double area_under_roc(const std::vector<RocPoint>& cuts) {
    const double pairs = cuts.back().true_positives * cuts.back().false_positives;
    double area = 0;
    for (std::size_t i = 1; i < cuts.size(); ++i)
        area += (cuts[i].false_positives - cuts[i - 1].false_positives) *
                (cuts[i].true_positives + cuts[i - 1].true_positives) / 2;
    return pairs > 0 ? area / pairs : std::nan("");
}

double mean_area_under_roc(const Matrix& scores, std::span<const int> labels) {
    double sum = 0;
    int classes = 0;
    for (int label = 0; label < scores.cols(); ++label) {
        const double area = area_under_roc(cuts_of(scores.col(label).transpose(), labels, label));
        if (std::isnan(area)) continue;
        sum += area;
        ++classes;
    }
    return classes > 0 ? sum / classes : std::nan("");
}

}  // namespace plml
