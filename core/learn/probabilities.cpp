#include "core/learn/probabilities.h"

#include <algorithm>
#include <cmath>

namespace plml {

void ClassDistances::set(Index query, int label, std::span<const Neighbour> nearest,
                         const TrainingSet& training, int rows) {
    double sum = 0;
    int counted = 0;
    for (const Neighbour& neighbour : nearest) {
        const int taken = std::min(rows - counted, training.counts[neighbour.point]);
        sum += taken * std::sqrt(neighbour.squared_distance);
        counted += taken;
    }
    mean(query, label) = counted > 0 ? sum / counted : std::numeric_limits<double>::infinity();
    copies(query, label) = counted > 0 && sum == 0 ? training.counts[nearest.front().point] : 1;
}

Matrix Calibration::probabilities(const ClassDistances& distances) const {
    Matrix shares = distances.mean.array() + epsilon;
    for (Index i = 0; i < shares.rows(); ++i) {
        auto row = shares.row(i).array();
        // Against the nearest class, so that no power overflows.
        const double nearest = row.minCoeff();
        row = (nearest / row).pow(beta) * distances.copies.row(i).array();
        if (!std::isfinite(nearest)) row = 1;
        row /= row.sum();
    }
    return shares;
}

PointSample sample_points(const TrainingSet& training, Index about) {
    std::vector<Rows> by_class(training.classes);
    for (int point = 0; point < training.size(); ++point) by_class[training.labels()[point]].push_back(point);
    const Index most = training.size() <= about ? about : std::max<Index>(5, about / training.classes);
    PointSample sample;
    std::vector<double> weights;
    for (const Rows& points : by_class) {
        const Index taken = std::min(most, std::ssize(points));
        for (Index i = 0; i < taken; ++i) {
            sample.points.push_back(points[i * std::ssize(points) / taken]);
            weights.push_back(static_cast<double>(points.size()) / static_cast<double>(taken));
        }
    }
    sample.labels = gather(training.labels(), sample.points);
    sample.weights = Vector::Map(weights.data(), std::ssize(weights));
    return sample;
}

Calibration calibrate(const ClassDistances& left_out, const PointSample& sample) {
    std::vector<double> own;
    Rows judged;
    for (int i = 0; i < std::ssize(sample.labels); ++i) {
        // The only point of a class says nothing when it is left out.
        if (!std::isfinite(left_out.mean(i, sample.labels[i]))) continue;
        judged.push_back(i);
        own.push_back(left_out.mean(i, sample.labels[i]));
    }
    if (own.empty()) return {2, 1e-9};
    std::ranges::sort(own);
    const double epsilon = std::max(0.02 * own[own.size() / 2], 1e-12);
    // The loss is convex in β, so this slope has one root. One imagined error among the points keeps it
    // finite where the classes do not overlap.
    const double doubt = 1 / (2 + sample.weights.sum());
    const Matrix logs = (left_out.mean.array() + epsilon).log().min(700);
    const auto slope = [&](double beta) {
        const Matrix chances = Calibration{beta, epsilon}.probabilities(left_out);
        double sum = 0;
        for (const int i : judged) {
            const int label = sample.labels[i];
            double rival = 700;
            for (Index other = 0; other < logs.cols(); ++other)
                rival = other == label ? rival : std::min(rival, logs(i, other));
            sum += sample.weights[i] *
                   (std::lerp(logs(i, label), rival, doubt) - chances.row(i).dot(logs.row(i)));
        }
        return sum;
    };
    double low = 0.01;
    double high = 300;
    for (int step = 0; step < 14; ++step) {
        const double middle = std::sqrt(low * high);
        (slope(middle) > 0 ? high : low) = middle;
    }
    return {std::sqrt(low * high), epsilon};
}

}  // namespace plml
