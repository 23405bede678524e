#include "core/base/ranking.h"

#include "core/base/linear_algebra.h"

#include <algorithm>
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
    std::vector<std::vector<double>> positives(scores.cols());
    for (Index i = 0; i < std::ssize(labels); ++i) {
        if (labels[i] >= 0 && labels[i] < scores.cols()) positives[labels[i]].push_back(scores(i, labels[i]));
    }
    for (std::vector<double>& own : positives) std::ranges::sort(own);
    // Only the positive cases are sorted, so that many classes cost little more than few.
    Vector in_order = Vector::Zero(scores.cols());
    for (Index i = 0; i < std::ssize(labels); ++i) {
        for (int label = 0; label < scores.cols(); ++label) {
            if (label == labels[i]) continue;
            const auto tied = std::ranges::equal_range(positives[label], scores(i, label));
            in_order[label] += static_cast<double>(positives[label].end() - tied.end()) +
                               static_cast<double>(tied.size()) / 2;
        }
    }
    double sum = 0;
    int classes = 0;
    for (int label = 0; label < scores.cols(); ++label) {
        const std::size_t pairs = positives[label].size() * (labels.size() - positives[label].size());
        if (pairs == 0) continue;
        sum += in_order[label] / static_cast<double>(pairs);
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
