#include "core/learn/plml/anchors.h"

#include "core/base/parallel.h"
#include "core/base/simd.h"
#include "core/data/dataset.h"
#include "core/data/random.h"

#include <algorithm>
#include <numeric>

namespace plml {
namespace {

constexpr std::string_view placing_anchors = "Placing anchors";

/// k-means++. The winner of a race of exponential clocks, each running at a point's squared distance from the
/// centres so far, is drawn with just the probability that k-means++ asks for.
Matrix seed_centres(const AnchorProblem& problem, const Control& control) {
    constexpr Index block = 2048;
    constexpr double never = std::numeric_limits<double>::infinity();
    const Matrix& points = problem.points;
    Random rounds(problem.seed, Stream::anchors);
    std::vector<double> rates(points.rows(), 1);
    Rows chosen;
    while (std::ssize(chosen) < problem.count) {
        const Random random = rounds.fork();
        std::vector<std::pair<double, int>> winners(block_count(points.rows(), block), {never, -1});
        parallel_blocks(points.rows(), block, control.silent(), "", [&](Index begin, Index end) {
            std::pair<double, int> winner{never, -1};
            for (Index i = begin; i < end; ++i) {
                if (!chosen.empty()) {
                    const double distance = (points.row(i) - points.row(chosen.back())).squaredNorm();
                    rates[i] = chosen.size() == 1 ? distance : std::min(rates[i], distance);
                }
                if (rates[i] == 0) continue;
                winner = std::min(winner, {-std::log(random.for_key(problem.random_keys[i])) / rates[i],
                                           static_cast<int>(i)});
            }
            winners[begin / block] = winner;
        });
        const int winner = std::ranges::min(winners).second;
        if (winner < 0) break;
        chosen.push_back(winner);
        control.report(placing_anchors, 0);
    }
    return gather_rows(points, chosen);
}

struct Clusters {
    Matrix sums;
    Vector sizes;
    double objective = 0;

    void operator+=(const Clusters& more) {
        sums += more.sums;
        sizes += more.sizes;
        objective += more.objective;
    }
};

Clusters assign_points(const Matrix& points, const Matrix& centres, const Control& control) {
    const Index block = std::max<Index>(512, block_count(points.rows(), 32));
    const AnchorDistances to_anchors(centres);
    return parallel_sum(points.rows(), block, control, [&](Index begin, Index end) {
        Clusters part{Matrix::Zero(centres.rows(), centres.cols()), Vector::Zero(centres.rows())};
        std::vector<double> distances(to_anchors.width());
        for (Index i = begin; i < end; ++i) {
            if (i % 1024 == 1023) control.check();
            const Index nearest = to_anchors.measure(row_data(points, i), distances.data());
            part.sums.row(nearest) += points.row(i);
            part.sizes[nearest] += 1;
            part.objective += distances[nearest];
        }
        return part;
    });
}

void run_lloyd(const Matrix& points, const SolverOptions& options, AnchorSolution& solution) {
    Matrix& centres = solution.anchors;
    double previous = 0;
    for (bool first = true;; first = false) {
        const Clusters clusters = assign_points(points, centres, options.control);
        const double gain = previous > 0 ? (previous - clusters.objective) / previous : 0;
        const SolverStep step{
            static_cast<int>(solution.summary.history.size()), {clusters.objective}, first ? 1 : gain};
        if (record_step(step, [&] { return centres; }, placing_anchors, options, solution.summary)) return;
        previous = clusters.objective;
        for (Index l = 0; l < centres.rows(); ++l) {
            if (clusters.sizes[l] > 0 && std::ranges::count(solution.pinned_at, l) == 0) {
                centres.row(l) = clusters.sums.row(l) / clusters.sizes[l];
            }
        }
    }
}

/// Each pinned anchor takes the place of the nearest free one, so that the others keep their numbers.
void apply_pins(const Matrix& pinned, AnchorSolution& solution) {
    Matrix& anchors = solution.anchors;
    for (const auto& pin : pinned.rowwise()) {
        Vector distances = (anchors.rowwise() - pin).rowwise().squaredNorm();
        for (const Index taken : solution.pinned_at)
            distances[taken] = std::numeric_limits<double>::infinity();
        Index place = anchors.rows();
        if (std::ssize(solution.pinned_at) < anchors.rows()) {
            distances.minCoeff(&place);
        } else {
            anchors.conservativeResize(place + 1, Eigen::NoChange);
        }
        anchors.row(place) = pin;
        solution.pinned_at.push_back(place);
    }
}

}  // namespace

AnchorDistances::AnchorDistances(const Matrix& anchors)
    : columns_(Matrix::Constant(anchors.cols(), simd::padded(anchors.rows()), 1e70)) {
    columns_.leftCols(anchors.rows()) = anchors.transpose();
}

PLML_KERNEL Index AnchorDistances::measure(const double* point, double* distances) const {
    simd::Doubles least = simd::Doubles{} + std::numeric_limits<double>::infinity();
    simd::Doubles where{};
    for (Index l = 0; l < width(); l += simd::double_lanes) {
        simd::Doubles sum{};
        for (Index a = 0; a < columns_.rows(); ++a) {
            const simd::Doubles difference = simd::at(row_data(columns_, a) + l) - point[a];
            sum += difference * difference;
        }
        simd::at(distances + l) = sum;
        where = sum < least ? simd::Doubles{0, 1, 2, 3} + static_cast<double>(l) : where;
        least = sum < least ? sum : least;
    }
    const simd::Doubles nowhere = simd::Doubles{} + static_cast<double>(width());
    return static_cast<Index>(simd::least(least == simd::least(least) ? where : nowhere));
}

Matrix nearest_anchor_weights(const Matrix& points, const Matrix& anchors) {
    const AnchorDistances to_anchors(anchors);
    Matrix weights = Matrix::Zero(points.rows(), anchors.rows());
    parallel_blocks(points.rows(), 2048, [&](Index begin, Index end) {
        std::vector<double> distances(to_anchors.width());
        for (Index i = begin; i < end; ++i)
            weights(i, to_anchors.measure(row_data(points, i), distances.data())) = 1;
    });
    return weights;
}

AnchorSolution find_anchors(const AnchorProblem& problem, const SolverOptions& options) {
    AnchorSolution solution;
    if (problem.pinned.rows() >= problem.count) {
        solution.anchors = problem.pinned;
        solution.pinned_at.resize(problem.pinned.rows());
        std::iota(solution.pinned_at.begin(), solution.pinned_at.end(), 0);
        return solution;
    }
    if (problem.known.rows() > 0) {
        solution.anchors = problem.known;
        apply_pins(problem.pinned, solution);
        return solution;
    }
    solution.anchors = seed_centres(problem, options.control);
    run_lloyd(problem.points, options, solution);
    if (problem.pinned.rows() > 0) {
        apply_pins(problem.pinned, solution);
        run_lloyd(problem.points, options, solution);
    }
    return solution;
}

}  // namespace plml
