#include "core/learn/kernels/weight_kernel.h"

namespace plml {
namespace {

using simd::at;
using simd::Doubles;
constexpr Index lanes = simd::double_lanes;

/// With `FixedWidth` known, the compiler unrolls every loop and keeps a row in registers. 0 stands for any
/// width.
template <Index FixedWidth>
class RowStepper {
public:
    RowStepper(const WeightTerms& terms, const Matrix& weights) : terms_(terms), weights_(weights) {}

    WeightSums judge(Index begin, Index end) {
        for_batches(begin, end, [&](Index first, Index count, const double* rows, const double* least) {
            for (Index r = 0; r < count; ++r) {
                for (Index l = 0; l < width(); l += lanes)
                    certificate_ += at(weights(first + r) + l) * (at(rows + r * width() + l) - least[r]);
            }
        });
        return sums();
    }

    void relax(Index begin, Index end, double factor, Matrix& moved) {
        for_batches(begin, end, [&](Index first, Index count, double* rows, double* bounds) {
            const auto row = [&](Index r) { return rows + r * width(); };
            std::array<double, batch> lengths;
            for (Index r = 0; r < count; ++r) bounds[r] = steepest_in_use(first + r, row(r));
            for (Index r = 0; r < count; ++r)
                lengths[r] = relaxed_length(first + r, row(r), bounds[r], factor);
            for (Index r = 0; r < count; ++r) bounds[r] = descend(first + r, row(r), bounds[r], lengths[r]);
            for (Index r = 0; r < count; ++r) bounds[r] = simplex_threshold(row(r), width(), bounds[r]);
            for (Index r = 0; r < count; ++r) {
                double* next = moved.data() + (first + r) * width();
                for (Index l = 0; l < width(); l += lanes)
                    at(next + l) = at(row(r) + l) > bounds[r] ? at(row(r) + l) - bounds[r] : Doubles{};
            }
        });
    }

    WeightSums advance(Index begin, Index end, double momentum, WeightIterates& iterates) {
        for_batches(begin, end, [&](Index first, Index count, double* rows, double* bounds) {
            const auto row = [&](Index r) { return rows + r * width(); };
            const auto of = [&](Matrix& matrix, Index r) { return matrix.data() + (first + r) * width(); };
            for (Index r = 0; r < count; ++r)
                bounds[r] = extrapolate(first + r, row(r), bounds[r], momentum, of(iterates.descended, r));
            for (Index r = 0; r < count; ++r) bounds[r] = simplex_threshold(row(r), width(), bounds[r]);
            for (Index r = 0; r < count; ++r)
                project(first + r, row(r), bounds[r], momentum, of(iterates.other, r));
        });
        return sums();
    }

private:
    static constexpr Index batch = 16;

    Index width() const { return FixedWidth > 0 ? FixedWidth : terms_.to_anchors.cols(); }
    const double* weights(Index i) const { return weights_.data() + i * width(); }

    WeightSums sums() const {
        return {{simd::sum(reconstruction_), terms_.lambda1 * simd::sum(locality_),
                 terms_.lambda2 * simd::sum(smoothness_)},
                simd::sum(certificate_),
                simd::sum(uphill_)};
    }

    /// Calls `finish(first row, count, their gradients, each one's least entry)`. One row is a long chain of
    /// dependent steps. Taking each step for several rows lets the processor overlap them.
    template <class Finish>
    void for_batches(Index begin, Index end, const Finish& finish) {
        std::vector<double> heap(FixedWidth > 0 ? 0 : (batch + 1) * width());
        std::vector<int> support(width());
        alignas(32) std::array<double, batch * FixedWidth> batch_rows;
        double* rows = FixedWidth > 0 ? batch_rows.data() : heap.data() + width();
        std::array<double, batch> least{};
        for (Index first = begin; first < end; first += batch) {
            const Index count = std::min(batch, end - first);
            for (Index r = 0; r < count; ++r) apply_laplacian(first + r, rows + r * width());
            for (Index r = 0; r < count; ++r) {
                std::array<double, FixedWidth> stack;
                double* spread = FixedWidth > 0 ? stack.data() : heap.data();
                mix_anchor_distances(first + r, support.data(), spread);
                least[r] = complete_gradient(first + r, spread, rows + r * width());
            }
            finish(first, count, rows, least.data());
        }
    }

    void apply_laplacian(Index i, double* __restrict out) const {
        const Graph& graph = terms_.graph;
        std::array<double, FixedWidth> stack;
        double* sum = FixedWidth > 0 ? stack.data() : out;
        for (Index l = 0; l < width(); l += lanes) at(sum + l) = graph.degrees[i] * at(weights(i) + l);
        for (Index edge = graph.first_edge[i]; edge < graph.first_edge[i + 1]; ++edge) {
            const double* other = weights(graph.partners[edge]);
            const double similarity = graph.similarities[edge];
            for (Index l = 0; l < width(); l += lanes) at(sum + l) -= similarity * at(other + l);
        }
        for (Index l = 0; l < FixedWidth; l += lanes) at(out + l) = at(sum + l);
    }

    void mix_anchor_distances(Index i, int* __restrict support, double* __restrict out) const {
        const double* w = weights(i);
        Index used = 0;
        for (int l = 0; l < width(); ++l) {
            support[used] = l;
            used += w[l] > 0;
        }
        for (Index l = 0; l < width(); l += lanes) at(out + l) = Doubles{};
        for (Index s = 0; s < used; ++s) {
            const double* between = terms_.between_anchors.data() + support[s] * width();
            for (Index l = 0; l < width(); l += lanes) at(out + l) += w[support[s]] * at(between + l);
        }
    }

    /// Turns LW into the gradient, up to a constant that the simplex ignores. Returns its least entry.
    double complete_gradient(Index i, const double* spread, double* gradient) {
        const double* distances = terms_.to_anchors.data() + i * width();
        Doubles least = Doubles{} + std::numeric_limits<double>::infinity();
        for (Index l = 0; l < width(); l += lanes) {
            const Doubles w = at(weights(i) + l);
            reconstruction_ += w * (at(distances + l) - 0.5 * at(spread + l));
            locality_ += w * at(distances + l);
            smoothness_ += w * at(gradient + l);
            const Doubles entry = (1 + terms_.lambda1) * at(distances + l) - at(spread + l) +
                                  2 * terms_.lambda2 * at(gradient + l);
            at(gradient + l) = entry;
            least = entry < least ? entry : least;
        }
        return simd::least(least);
    }

    /// The largest entry of the gradient among the anchors that the row uses.
    double steepest_in_use(Index i, const double* gradient) const {
        Doubles least = Doubles{} + std::numeric_limits<double>::infinity();
        for (Index l = 0; l < width(); l += lanes) {
            const Doubles negated = at(weights(i) + l) > 0 ? -at(gradient + l) : least;
            least = negated < least ? negated : least;
        }
        return -simd::least(least);
    }

    /// No anchor with a steeper gradient can gain weight, so only the others bound the curvature.
    double relaxed_length(Index i, const double* gradient, double steepest, double factor) const {
        const double* distances = terms_.to_anchors.data() + i * width();
        Doubles trace{};
        for (Index l = 0; l < width(); l += lanes)
            trace += at(gradient + l) <= steepest ? at(distances + l) : Doubles{};
        const double smoothing = 2 * terms_.lambda2 * terms_.graph.degrees[i];
        const double curvature = smoothing + 2 * std::clamp(simd::sum(trace), 1e-9 * terms_.anchor_curvature,
                                                            terms_.anchor_curvature);
        return factor / std::max(smoothing, curvature * (factor / 1.99));
    }

    /// Returns a lower bound of the projection's threshold.
    double descend(Index i, double* row, double steepest, double length) const {
        Doubles sum{};
        Doubles count{};
        for (Index l = 0; l < width(); l += lanes) {
            const Doubles w = at(weights(i) + l);
            at(row + l) = w - length * (at(row + l) - steepest);
            sum += w > 0 ? at(row + l) : Doubles{};
            count += w > 0 ? Doubles{1, 1, 1, 1} : Doubles{};
        }
        return (simd::sum(sum) - 1) / simd::sum(count);
    }

    double stiffness(Index i) const {
        return 2 / weight_step_factor *
               (terms_.anchor_curvature + 2 * terms_.lambda2 * terms_.graph.degrees[i]);
    }

    /// The gradient is linear, so the step from the extrapolated point extrapolates the plain steps.
    /// Returns a lower bound of the projection's threshold.
    double extrapolate(Index i, double* row, double least, double momentum, double* descended) {
        const double length = 1 / stiffness(i);
        Doubles sum{};
        Doubles count{};
        for (Index l = 0; l < width(); l += lanes) {
            const Doubles w = at(weights(i) + l);
            const Doubles slope = at(row + l) - least;
            certificate_ += w * slope;
            const Doubles plain = w - length * slope;
            const Doubles target = plain + momentum * (plain - at(descended + l));
            at(descended + l) = plain;
            at(row + l) = target;
            sum += w > 0 ? target : Doubles{};
            count += w > 0 ? Doubles{1, 1, 1, 1} : Doubles{};
        }
        return (simd::sum(sum) - 1) / simd::sum(count);
    }

    void project(Index i, const double* row, double threshold, double momentum, double* other) {
        Doubles uphill{};
        for (Index l = 0; l < width(); l += lanes) {
            const Doubles w = at(weights(i) + l);
            const Doubles next = at(row + l) > threshold ? at(row + l) - threshold : Doubles{};
            uphill += (w + momentum * (w - at(other + l)) - next) * (next - w);
            at(other + l) = next;
        }
        uphill_ += uphill * stiffness(i);
    }

    const WeightTerms& terms_;
    const Matrix& weights_;
    Doubles reconstruction_{};
    Doubles locality_{};
    Doubles smoothness_{};
    Doubles certificate_{};
    Doubles uphill_{};
};

template <class Work>
auto with_stepper(const WeightTerms& terms, const Matrix& weights, const Work& work) {
    switch (weights.cols()) {
        case 12: return work(RowStepper<12>(terms, weights));
        case 16: return work(RowStepper<16>(terms, weights));
        case 20: return work(RowStepper<20>(terms, weights));
        case 24: return work(RowStepper<24>(terms, weights));
        default: return work(RowStepper<0>(terms, weights));
    }
}

}  // namespace

PLML_KERNEL WeightSums judge_weights(const WeightTerms& terms, const Matrix& weights, Index begin,
                                     Index end) {
    return with_stepper(terms, weights, [&](auto&& stepper) { return stepper.judge(begin, end); });
}

PLML_KERNEL void relax_weights(const WeightTerms& terms, Matrix& weights, double factor,
                               std::span<const Index> waves) {
    // The first wave reads all these rows, in no order that the processor could foresee.
    constexpr Index cache_line = 8;
    for (Index entry = waves.front() * weights.cols(); entry < waves.back() * weights.cols();
         entry += cache_line)
        __builtin_prefetch(weights.data() + entry, 0, 2);
    with_stepper(terms, weights, [&](auto&& stepper) {
        for (std::size_t wave = 1; wave < waves.size(); ++wave)
            stepper.relax(waves[wave - 1], waves[wave], factor, weights);
    });
}

PLML_KERNEL WeightSums advance_weights(const WeightTerms& terms, WeightIterates& iterates, double momentum,
                                       Index begin, Index end) {
    return with_stepper(terms, iterates.current,
                        [&](auto&& stepper) { return stepper.advance(begin, end, momentum, iterates); });
}

}  // namespace plml
