#include "core/learn/kernels/weight_kernel.h"

#include "core/learn/kernels/simplex.h"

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
    RowStepper(const WeightTerms& terms, WeightIterates& iterates, double momentum)
        : terms_(terms), iterates_(iterates), momentum_(momentum) {}

    WeightSums run(Index begin, Index end) {
        std::vector<int> support(width());
        std::vector<double> rows(batch * width());
        std::vector<double> heap(FixedWidth > 0 ? 0 : width());
        std::array<double, batch> bounds{};
        // One row is a long chain of dependent steps. Taking each step for several rows lets the processor
        // overlap them.
        for (Index first = begin; first < end; first += batch) {
            const Index count = std::min(batch, end - first);
            const auto row = [&](Index r) { return rows.data() + r * width(); };
            for (Index r = 0; r < count; ++r) apply_laplacian(first + r, row(r));
            for (Index r = 0; r < count; ++r) {
                std::array<double, FixedWidth> stack;
                double* spread = FixedWidth > 0 ? stack.data() : heap.data();
                mix_anchor_distances(first + r, support.data(), spread);
                bounds[r] = complete_gradient(first + r, spread, row(r));
            }
            for (Index r = 0; r < count; ++r) bounds[r] = extrapolate(first + r, row(r), bounds[r]);
            for (Index r = 0; r < count; ++r) bounds[r] = simplex_threshold(row(r), width(), bounds[r]);
            for (Index r = 0; r < count; ++r) project(first + r, row(r), bounds[r]);
        }
        return {{simd::sum(reconstruction_), terms_.lambda1 * simd::sum(locality_),
                 terms_.lambda2 * simd::sum(smoothness_)},
                simd::sum(certificate_),
                simd::sum(uphill_)};
    }

private:
    static constexpr Index batch = 16;

    Index width() const { return FixedWidth > 0 ? FixedWidth : terms_.to_anchors.cols(); }
    const double* weights(Index i) const { return iterates_.current.data() + i * width(); }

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
        if constexpr (FixedWidth > 0) {
            // With few anchors, multiplying by the zeros costs less than branching around them.
            const double* between = terms_.between_anchors.data();
            const Index anchors = terms_.between_anchors.rows();
            for (Index l = 0; l < width(); l += lanes) at(out + l) = Doubles{};
            for (Index k = 0; k < anchors; ++k, between += width()) {
                for (Index l = 0; l < width(); l += lanes) at(out + l) += w[k] * at(between + l);
            }
            return;
        }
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

    /// The gradient is linear, so the step from the extrapolated point extrapolates the plain steps.
    /// Returns a lower bound of the projection's threshold.
    double extrapolate(Index i, double* row, double least) {
        double* descended = iterates_.descended.data() + i * width();
        const double length = terms_.steps[i];
        Doubles sum{};
        Doubles count{};
        for (Index l = 0; l < width(); l += lanes) {
            const Doubles w = at(weights(i) + l);
            const Doubles slope = at(row + l) - least;
            certificate_ += w * slope;
            const Doubles plain = w - length * slope;
            const Doubles target = plain + momentum_ * (plain - at(descended + l));
            at(descended + l) = plain;
            at(row + l) = target;
            sum += w > 0 ? target : Doubles{};
            count += w > 0 ? Doubles{1, 1, 1, 1} : Doubles{};
        }
        return (simd::sum(sum) - 1) / simd::sum(count);
    }

    void project(Index i, const double* row, double threshold) {
        double* other = iterates_.other.data() + i * width();
        Doubles uphill{};
        for (Index l = 0; l < width(); l += lanes) {
            const Doubles w = at(weights(i) + l);
            const Doubles next = at(row + l) > threshold ? at(row + l) - threshold : Doubles{};
            uphill += (w + momentum_ * (w - at(other + l)) - next) * (next - w);
            at(other + l) = next;
        }
        uphill_ += uphill * (1 / terms_.steps[i]);
    }

    const WeightTerms& terms_;
    WeightIterates& iterates_;
    double momentum_;
    Doubles reconstruction_{};
    Doubles locality_{};
    Doubles smoothness_{};
    Doubles certificate_{};
    Doubles uphill_{};
};

}  // namespace

PLML_KERNEL WeightSums advance_weights(const WeightTerms& terms, WeightIterates& iterates, double momentum,
                                       Index begin, Index end) {
    switch (terms.to_anchors.cols()) {
        case 12: return RowStepper<12>(terms, iterates, momentum).run(begin, end);
        case 16: return RowStepper<16>(terms, iterates, momentum).run(begin, end);
        case 20: return RowStepper<20>(terms, iterates, momentum).run(begin, end);
        case 24: return RowStepper<24>(terms, iterates, momentum).run(begin, end);
        default: return RowStepper<0>(terms, iterates, momentum).run(begin, end);
    }
}

}  // namespace plml
