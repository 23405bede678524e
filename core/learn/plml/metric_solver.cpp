#include "core/learn/plml/metric_solver.h"

#include "core/base/linear_algebra.h"
#include "core/base/parallel.h"
#include "core/data/dataset.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace plml {
namespace {

constexpr double step_growth = 1.25;

/// A triplet at a bound is settled if its gradient presses it there by this much of the margin.
constexpr double settling_slack = 0.25;
constexpr int most_partial_iterations = 5;

struct DualPoint {
    Vector multipliers;
    Matrix sums;
    double total = 0;  ///< Σγ
};

class DualAscent {
public:
    DualAscent(const MetricProblem& problem, const Vector& start, const Control& control)
        : problem_(problem),
          triplets_(problem.triplets),
          control_(control),
          dual_(problem, control),
          curvatures_(dual_.curvatures()),
          gradient_(triplets_.size()),
          of_pairs_(std::ssize(triplets_.partners)),
          settled_(triplets_.points()),
          current_{Vector(triplets_.size()), dual_.pull_sums()},
          ahead_{Vector(triplets_.size())} {
        current_.total = sum_over_blocks<1>([&](const Block& block) {
            const Vector first = start.size() > 0 ? Vector(block.of(start)) : Vector::Zero(block.size);
            block.of(current_.multipliers) = block.of(ahead_.multipliers) = first;
            add_up_by_pairs(block, first);
            return Sums<1>(first.sum());
        })[0];
        if (start.size() > 0) current_.sums += dual_.scatter(of_pairs_);
        value_ = current_.total - dual_.regulariser(current_.sums);
        ahead_.sums = current_.sums;
        ahead_.total = current_.total;
        // A first guess, from how many triplets share each entry of the metrics. Backtracking corrects it.
        const double crowding =
            static_cast<double>(triplets_.size()) / static_cast<double>(current_.sums.size());
        step_ = 2 * problem.alpha1 / std::max(1.0, crowding / 8);
        least_step_ = 1e-20 * step_;
    }

    /// Works out the metrics at the extrapolated point, and the gradient there. Returns the terms of their
    /// primal objective if it has measured all points, which it does whenever that objective may be `wanted`
    /// or less.
    std::optional<std::array<double, 3>> evaluate(double wanted) {
        basis_ = dual_.basis(ahead_.sums);
        regulariser_ = problem_.alpha1 * basis_.squaredNorm();
        if (unsettled_ && ++partial_iterations_ <= most_partial_iterations) {
            const Sums<3> sums = measure(*unsettled_);
            // A settled triplet adds as much to P as to D, and one that has come loose adds more.
            if (ahead_.total - regulariser_ + sums[hinges] - sums[weighted] > wanted) return std::nullopt;
        }
        partial_iterations_ = 0;
        std::ranges::fill(settled_, 0);
        const Sums<3> sums = measure(dual_.points());
        find_settled_points();
        return std::array{regulariser_, sums[hinges], problem_.alpha2 * sums[pulls]};
    }

    const Matrix& basis() const { return basis_; }
    double value() const { return value_; }
    Vector take_multipliers() { return std::move(current_.multipliers); }

    void advance() {
        const Trial trial = backtrack();
        momentum_.advance(trial.downhill);
        const double factor = momentum_.factor();
        sum_over_blocks<0>([&](const Block& block) {
            const Vector next = stepped(block);
            block.of(ahead_.multipliers) = next + factor * (next - block.of(current_.multipliers));
            block.of(current_.multipliers) = next;
            return Sums<0>();
        });
        current_.sums += trial.sums_change;
        current_.total += trial.total_change;
        ahead_.sums = current_.sums + factor * trial.sums_change;
        ahead_.total = current_.total + factor * trial.total_change;
        step_ *= step_growth;
    }

private:
    template <int Count>
    using Sums = Eigen::Array<double, Count, 1>;
    /// Σ max(g, 0), the targets' lengths, and ⟨γ̂, g⟩.
    enum PrimalSum { hinges, pulls, weighted };

    /// Consecutive points, whose triplets stay in the cache through several passes.
    struct Block {
        Index begin;
        Index end;
        Index first_triplet;
        Index size;

        template <class Values>
        Eigen::VectorBlock<Values> of(Values& by_triplet) const {
            return by_triplet.segment(first_triplet, size);
        }
    };

    struct Trial {
        Matrix sums_change;
        double total_change;
        bool downhill;
    };

    template <int Count, class Visit>
    Sums<Count> sum_over_blocks(const Visit& visit) const {
        return parallel_sum(triplets_.points(), 256, control_, [&](Index begin, Index end) {
            const Index first = triplets_.first_triplet[begin];
            return visit(Block{begin, end, first, triplets_.first_triplet[end] - first});
        });
    }

    Vector stepped(const Block& block) const {
        return (block.of(ahead_.multipliers) +
                step_ * block.of(gradient_).cwiseQuotient(block.of(curvatures_)))
            .cwiseMax(0)
            .cwiseMin(1);
    }

    /// Turns a change of the block's multipliers into the coefficients of its pairs.
    void add_up_by_pairs(const Block& block, const Vector& change) {
        std::fill(of_pairs_.begin() + triplets_.first_pair[block.begin],
                  of_pairs_.begin() + triplets_.first_pair[block.end], 0);
        for (Index i = block.begin; i < block.end; ++i) {
            if (settled_[i] != 0) continue;
            triplets_.for_each(i, [&](Index triplet, Index target, Index impostor) {
                const double own = change[triplet - block.first_triplet];
                of_pairs_[target] -= own;
                of_pairs_[impostor] += own;
            });
        }
    }

    /// Brings the gradient up to date at the points that are not settled.
    Sums<3> measure(std::span<const int> unsettled) {
        dual_.measure(basis_, unsettled, of_pairs_);
        return sum_over_blocks<3>([&](const Block& block) {
            double pull = 0;
            for (Index i = block.begin; i < block.end; ++i) {
                if (settled_[i] != 0) continue;
                for (Index j = 0; j < triplets_.target_counts[i]; ++j)
                    pull += of_pairs_[triplets_.first_pair[i] + j];
                triplets_.for_each(i, [&](Index triplet, Index target, Index impostor) {
                    gradient_[triplet] = 1 - of_pairs_[impostor] + of_pairs_[target];
                });
            }
            const auto gradient = block.of(gradient_);
            return Sums<3>(gradient.cwiseMax(0).sum(), pull, gradient.dot(block.of(ahead_.multipliers)));
        });
    }

    void find_settled_points() {
        unsettled_.reset();
        // A small problem is quick anyway, and then every iteration has a model to show.
        if (triplets_.points() * current_.sums.cols() < 30'000) return;
        const double settled = sum_over_blocks<1>([&](const Block& block) {
            double count = 0;
            for (Index i = block.begin; i < block.end; ++i) {
                Index t = triplets_.first_triplet[i];
                while (t < triplets_.first_triplet[i + 1] && is_settled(t)) ++t;
                count += settled_[i] = t == triplets_.first_triplet[i + 1] ? 1 : 0;
            }
            return Sums<1>(count);
        })[0];
        if (settled < 0.3 * static_cast<double>(triplets_.points())) return;
        unsettled_.emplace();
        std::ranges::copy_if(dual_.points(), std::back_inserter(*unsettled_),
                             [&](int i) { return settled_[i] == 0; });
    }

    bool is_settled(Index triplet) const {
        const double bound = gradient_[triplet] > 0 ? 1 : 0;
        return std::abs(gradient_[triplet]) > settling_slack && current_.multipliers[triplet] == bound &&
               ahead_.multipliers[triplet] == bound;
    }

    /// Shortens the step until the dual rises by what its quadratic model promises.
    Trial backtrack() {
        enum Part { moved, promised, curved, along };
        const double value_ahead = ahead_.total - regulariser_;
        const double rounding = 1e-12 * (std::abs(value_ahead) + regulariser_);
        for (;;) {
            const Sums<4> sums = sum_over_blocks<4>([&](const Block& block) {
                const Vector next = stepped(block);
                const Vector move = next - block.of(current_.multipliers);
                add_up_by_pairs(block, move);
                const auto change = next - block.of(ahead_.multipliers);
                const auto scaled = change.cwiseProduct(block.of(curvatures_));
                return Sums<4>(move.sum(), block.of(gradient_).dot(change), scaled.dot(change),
                               scaled.dot(move));
            });
            Trial trial{dual_.scatter(of_pairs_), sums[moved], sums[along] < 0};
            value_ = current_.total + sums[moved] - dual_.regulariser(current_.sums + trial.sums_change);
            const double shortfall = value_ahead + sums[promised] - value_;
            const double allowed = sums[curved] / (2 * step_);
            // Rounding errors shrink the step to nothing when lengths differ absurdly.
            if (!(shortfall > allowed + rounding) || step_ < least_step_) return trial;
            // Straight to the curvature that was met, since each attempt costs a pass over the points.
            step_ *= std::clamp(0.8 * allowed / shortfall, 1e-3, 0.5);
        }
    }

    const MetricProblem& problem_;
    const Triplets& triplets_;
    Control control_;
    MetricDual dual_;
    Vector curvatures_;
    Vector gradient_;
    Vector of_pairs_;  ///< In turn their lengths, and their coefficients in a step.
    std::vector<std::uint8_t> settled_;
    /// Empty while too few points are settled to be worth leaving out.
    std::optional<std::vector<int>> unsettled_;
    int partial_iterations_ = 0;
    DualPoint current_;
    DualPoint ahead_;
    Matrix basis_;
    double regulariser_ = 0;
    Momentum momentum_;
    double value_ = 0;
    double step_ = 0;
    double least_step_ = 0;
};

MetricSolution ascend(const MetricProblem& problem, const Vector& start, const SolverOptions& options) {
    const Index d = problem.points.cols();
    MetricSolution best{.basis = Matrix::Zero(problem.weights.cols(), d * d)};
    // With every metric 0, each triplet violates its margin by 1.
    SolverStep step{.terms = {0, static_cast<double>(problem.triplets.size()), 0}};

    DualAscent ascent(problem, start, options.control.silent());
    double best_dual = 0;
    for (;; ++step.iteration) {
        best_dual = std::max(best_dual, ascent.value());
        const bool is_last = step.iteration >= options.max_iterations || options.tolerance >= 1;
        const auto terms = ascent.evaluate(is_last ? std::numeric_limits<double>::infinity()
                                                   : best_dual / (1 - options.tolerance));
        if (terms && SolverStep{.terms = *terms}.objective() < step.objective()) {
            step.terms = *terms;
            best.basis = ascent.basis();
        }
        step.gap = step.objective() > 0 ? std::max(0.0, 1 - best_dual / step.objective()) : 0;
        if (record_step(step, [&] { return best.basis; }, "Learning metrics", options, best.summary)) break;
        ascent.advance();
    }
    best.multipliers = ascent.take_multipliers();
    return best;
}

/// An order of the points in which those with like weights follow each other. The kernels take four points at
/// a time, and are quickest if those share their anchors, and if their partners lie near in memory.
std::vector<int> order_by_anchors(const MetricProblem& problem, const Control& control) {
    const Matrix& weights = problem.weights;
    const Index m = weights.cols();
    std::vector<std::pair<Index, int>> keyed(weights.rows());
    Vector row(m);
    for (int i = 0; i < weights.rows(); ++i) {
        if (i % 4096 == 0) control.check();
        row = weights.row(i);
        keyed[i] = {0, i};
        for (int rank = 0; rank < 2; ++rank) {
            const Index strongest = std::ranges::max_element(row) - row.begin();
            keyed[i].first = keyed[i].first * m + strongest;
            row[strongest] = -1;
        }
    }
    std::ranges::sort(keyed);
    control.check();

    std::vector<int> order(keyed.size());
    std::ranges::transform(keyed, order.begin(), &std::pair<Index, int>::second);
    return order;
}

/// The leading eigenvectors, as rows, of the impostors' scatter less the targets'.
Matrix telling_directions(const MetricProblem& problem, const Control& control) {
    constexpr Index enough_points = 4000;
    const Matrix& points = problem.points;
    const Index d = points.cols();
    const Index stride = block_count(points.rows(), enough_points);
    const Index count = block_count(points.rows(), stride);
    const Matrix excess = parallel_sum(count, 128, control, [&](Index begin, Index end) {
        const auto scatter = [&](auto partners_of) {
            std::vector<double> deltas;
            for (Index i = begin * stride; i < end * stride; i += stride) {
                const std::span<const int> partners = (problem.triplets.*partners_of)(i);
                for (const int partner : partners) {
                    deltas.resize(deltas.size() + d);
                    Vector::Map(&deltas[deltas.size() - d], d) =
                        (points.row(i) - points.row(partner)) / std::sqrt(partners.size());
                }
            }
            Matrix sum = Matrix::Zero(d, d);
            add_scatter(Matrix::Map(deltas.data(), std::ssize(deltas) / d, d), sum);
            return sum;
        };
        return Matrix(scatter(&Triplets::impostors) - scatter(&Triplets::targets));
    });
    return symmetric_eigen(excess).vectors.topRows(problem.rank);
}

}  // namespace

MetricSolution solve_metrics(const MetricProblem& problem, const Vector& start,
                             const SolverOptions& options) {
    const Control& control = options.control;
    const Index d = problem.points.cols();
    const Rows order = order_by_anchors(problem, control);
    const Matrix directions =
        problem.rank > 0 && problem.rank < d ? telling_directions(problem, control) : Matrix();
    Matrix points = gather_rows(problem.points, order);
    if (directions.size() > 0) points = product(points, directions.transpose());
    const auto in_model_space = [&](Matrix basis) {
        if (directions.size() == 0) return basis;
        Matrix whole(basis.rows(), d * d);
        parallel_each(basis.rows(), 1, control, [&](Index l) {
            const Matrix metric =
                product(directions.transpose(),
                        product(Matrix::Map(row_data(basis, l), problem.rank, problem.rank), directions));
            whole.row(l) = (metric + metric.transpose()).reshaped() / 2;
        });
        return whole;
    };
    SolverOptions inner = options;
    if (options.observer)
        inner.observer = [&](const SolverSummary& so_far, const std::function<Matrix()>& iterate) {
            options.observer(so_far, [&] { return in_model_space(iterate()); });
        };
    const Triplets triplets = renumbered(problem.triplets, order, control);
    Matrix weights(problem.weights.rows(), problem.weights.cols());
    Vector multipliers(start.size());
    // In either order, a point's multipliers follow each other.
    const auto those_of = [](auto& values, const Triplets& of, Index i) {
        return values.segment(of.first_triplet[i], of.first_triplet[i + 1] - of.first_triplet[i]);
    };
    parallel_each(points.rows(), 4096, control, [&](Index i) {
        weights.row(i) = problem.weights.row(order[i]);
        if (start.size() > 0)
            those_of(multipliers, triplets, i) = those_of(start, problem.triplets, order[i]);
    });

    MetricSolution solution =
        ascend({points, weights, triplets, problem.alpha1, problem.alpha2}, multipliers, inner);
    solution.basis = in_model_space(std::move(solution.basis));
    multipliers.resize(triplets.size());
    parallel_each(points.rows(), 4096, control, [&](Index i) {
        those_of(multipliers, problem.triplets, order[i]) = those_of(solution.multipliers, triplets, i);
    });
    solution.multipliers = std::move(multipliers);
    return solution;
}

double automatic_alpha1(double typical_squared_length, Index points, Index anchors) {
    const double alpha1 = 0.05 * std::pow(typical_squared_length, 2) * static_cast<double>(points) /
                          static_cast<double>(anchors);
    return std::max(alpha1, 1e-140);
}

}  // namespace plml
