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

Vector area_by_case(const Matrix& scores, std::span<const int> labels) {
    const auto cases = static_cast<double>(labels.size());
    Vector sums = Vector::Zero(std::ssize(labels));
    int classes = 0;
    for (int label = 0; label < scores.cols(); ++label) {
        const Vector own = scores.col(label).transpose();
        const std::vector<RocPoint> cuts = cuts_of(own, labels, label);
        const double area = area_under_roc(cuts);
        if (std::isnan(area)) continue;
        ++classes;
        const auto [positives, negatives] = cuts.back();
        std::size_t cut = 0;
        double last = std::nan("");
        for (const int i : largest_entries(own, labels.size())) {
            cut += own[i] != last;
            last = own[i];
            // The share of the cases of the other kind that this one is in the right order with.
            const double share =
                labels[i] == label
                    ? 1 - (cuts[cut - 1].false_positives + cuts[cut].false_positives) / 2 / negatives
                    : (cuts[cut - 1].true_positives + cuts[cut].true_positives) / 2 / positives;
            sums[i] += area + (share - area) * cases / (labels[i] == label ? positives : negatives);
        }
    }
    return classes > 0 ? Vector(sums / classes) : Vector::Constant(sums.size(), 0.5);
}

}  // namespace plml
