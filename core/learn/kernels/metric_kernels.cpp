#include "core/base/linear_algebra.h"
#include "core/base/parallel.h"
#include "core/base/simd.h"
#include "core/learn/plml/metric_solver.h"
#include "core/learn/plml/triplets.h"

#include <algorithm>
#include <utility>

namespace plml {
namespace {

// The two passes over the points that the metric solver makes. Symmetric matrices travel packed: the lower
// triangle, row by row, padded to whole vectors.

/// Pairs measured at once: two vectors of them.
constexpr Index pair_batch = 2 * simd::double_lanes;

/// Up to four points and a packed matrix for each. Together they read or update each anchor's matrix only
/// once.
class PointGroup {
public:
    static constexpr Index capacity = 4;

    PointGroup(const Matrix& weights, Index packed)
        : weights_(weights),
          packed_(packed),
          stride_(packed + simd::double_lanes),
          matrices_(capacity * stride_),
          shares_(weights.cols() + 1) {}

    Index size() const { return size_; }
    int point(Index member) const { return points_[member]; }
    /// With room for one vector past its end.
    double* matrix(Index member) { return &matrices_[member * stride_]; }
    void add(int point) { points_[size_++] = point; }
    void clear() { size_ = 0; }

    /// Each point's matrix becomes its mix of the forms.
    void mix(const Matrix& forms) {
        const std::span<const Share> shares = list_shares();
        for (Index t = 0; t < packed_; t += simd::double_lanes) {
            Tile tile{};
            for (const Share& share : shares) {
                const simd::Doubles form = simd::at(forms.data() + share.offset + t);
                for (Index j = 0; j < capacity; ++j) tile.values[j] += share.weights[j] * form;
            }
            for (Index j = 0; j < capacity; ++j) simd::at(matrix(j) + t) = tile.values[j];
        }
    }

    /// Each anchor's sum gains its shares of the points' matrices.
    void spread(Matrix& sums) {
        const std::span<const Share> shares = list_shares();
        double* const first = sums.data();
        for (Index t = 0; t < packed_; t += simd::double_lanes) {
            Tile tile;
            for (Index j = 0; j < capacity; ++j) tile.values[j] = simd::at(matrix(j) + t);
            for (const Share& share : shares) {
                simd::Doubles sum = simd::at(first + share.offset + t);
                for (Index j = 0; j < capacity; ++j) sum += share.weights[j] * tile.values[j];
                simd::at(first + share.offset + t) = sum;
            }
        }
    }

private:
    struct Share {
        Index offset;  ///< Of the anchor's matrix.
        std::array<double, capacity> weights;
    };

    /// A vector for each point. std::array would drop the vector attributes.
    struct Tile {
        simd::Doubles values[capacity];  // NOLINT(modernize-avoid-c-arrays)
    };

    std::span<const Share> list_shares() {
        Index used = 0;
        for (Index l = 0; l < weights_.cols(); ++l) {
            Share& share = shares_[used];
            share.offset = l * packed_;
            for (Index j = 0; j < capacity; ++j) share.weights[j] = j < size_ ? weights_(points_[j], l) : 0;
            used += (share.weights[0] + share.weights[1]) + (share.weights[2] + share.weights[3]) > 0;
        }
        return std::span(shares_).first(used);
    }

    const Matrix& weights_;
    Index packed_;
    Index stride_;
    std::vector<double> matrices_;
    std::vector<Share> shares_;
    std::array<int, capacity> points_{};
    Index size_ = 0;
};

/// `deltas` is [dimensions][pair_batch]. Two rows of the form go together, which gives four independent sums.
void apply_form(const double* form, const double* deltas, Index dimensions, double* lengths) {
    const auto front = [&](Index a) -> const simd::Doubles& { return simd::at(deltas + a * pair_batch); };
    const auto back = [&](Index a) -> const simd::Doubles& {
        return simd::at(deltas + a * pair_batch + simd::double_lanes);
    };
    simd::Doubles front_total{};
    simd::Doubles back_total{};
    Index a = dimensions % 2;
    if (a == 1) {
        front_total = form[0] * front(0) * front(0);
        back_total = form[0] * back(0) * back(0);
    }
    for (; a < dimensions; a += 2) {
        const double* upper = form + a * (a + 1) / 2;
        const double* lower = upper + a + 1;
        simd::Doubles upper_front{};
        simd::Doubles upper_back{};
        simd::Doubles lower_front = lower[a + 1] * front(a + 1);
        simd::Doubles lower_back = lower[a + 1] * back(a + 1);
        for (Index b = 0; b <= a; ++b) {
            upper_front += upper[b] * front(b);
            upper_back += upper[b] * back(b);
            lower_front += lower[b] * front(b);
            lower_back += lower[b] * back(b);
        }
        front_total += upper_front * front(a) + lower_front * front(a + 1);
        back_total += upper_back * back(a) + lower_back * back(a + 1);
    }
    simd::at(lengths) = front_total;
    simd::at(lengths + simd::double_lanes) = back_total;
}

void measure_point(const MetricProblem& problem, int i, const double* form, double* deltas, double* lengths) {
    const Index d = problem.points.cols();
    const double* point = row_data(problem.points, i);
    const Index last = problem.triplets.first_pair[i + 1];
    for (Index pair = problem.triplets.first_pair[i]; pair < last; pair += pair_batch) {
        const Index count = std::min(pair_batch, last - pair);
        for (Index p = 0; p < count; ++p) {
            const double* partner = row_data(problem.points, problem.triplets.partners[pair + p]);
            for (Index a = 0; a < d; ++a) deltas[a * pair_batch + p] = point[a] - partner[a];
        }
        std::array<double, pair_batch> batch;
        apply_form(form, deltas, d, batch.data());
        for (Index p = 0; p < count; ++p) lengths[pair + p] = batch[p];
    }
}

/// Adds up coefficient × δδᵀ, several pairs at a time.
class OuterProducts {
public:
    explicit OuterProducts(Index dimensions)
        : dimensions_(dimensions), width_(simd::padded(dimensions)), deltas_(most * width_) {}

    /// False, having written nothing, if all the point's coefficients are 0.
    bool write(const MetricProblem& problem, int i, const double* coefficients, double* packed) {
        const double* point = row_data(problem.points, i);
        count_ = 0;
        written_ = false;
        for (Index pair = problem.triplets.first_pair[i]; pair < problem.triplets.first_pair[i + 1]; ++pair) {
            if (coefficients[pair] == 0) continue;
            const double* partner = row_data(problem.points, problem.triplets.partners[pair]);
            double* delta = &deltas_[count_ * width_];
            for (Index a = 0; a < dimensions_; ++a) delta[a] = point[a] - partner[a];
            factors_[count_++] = coefficients[pair];
            if (count_ == most) flush<most>(packed);
        }
        if (count_ > most / 2) flush<most>(packed);
        if (count_ > 0) flush<most / 2>(packed);
        return written_;
    }

private:
    static constexpr Index most = 6;

    /// A row's last vector spills into the next row, so it is masked when adding and overwritten otherwise.
    template <Index Count>
    void flush(double* packed) {
        const double* deltas = deltas_.data();
        const Index width = width_;
        const bool adding = std::exchange(written_, true);
        std::fill(factors_.begin() + std::exchange(count_, 0), factors_.end(), 0);
        for (Index a = 0, d = dimensions_; a < d; packed += ++a) {
            std::array<double, Count> scaled;
            for (Index p = 0; p < Count; ++p) scaled[p] = factors_[p] * deltas[p * width + a];
            for (Index b = 0; b <= a; b += simd::double_lanes) {
                simd::Doubles sum = scaled[0] * simd::at(deltas + b);
                for (Index p = 1; p < Count; ++p) sum += scaled[p] * simd::at(deltas + p * width + b);
                if (adding)
                    sum = simd::at(packed + b) +
                          (simd::Doubles{0, 1, 2, 3} <= static_cast<double>(a - b) ? sum : simd::Doubles{});
                simd::at(packed + b) = sum;
            }
        }
    }

    Index dimensions_;
    Index width_;
    std::vector<double> deltas_;
    std::array<double, most> factors_{};
    Index count_ = 0;
    bool written_ = false;
};

Index packed_size(Index dimensions) {
    return simd::padded(dimensions * (dimensions + 1) / 2);
}

/// Off-diagonal entries are doubled, as a quadratic form needs them.
void pack_form(const Matrix& symmetric, double* packed) {
    for (Index a = 0; a < symmetric.rows(); ++a) {
        for (Index b = 0; b <= a; ++b) *packed++ = (a == b ? 1 : 2) * symmetric(a, b);
    }
}

/// Fills the lower triangle only.
Matrix unpack_lower(const double* packed, Index dimensions) {
    Matrix lower = Matrix::Zero(dimensions, dimensions);
    for (Index a = 0; a < dimensions; packed += ++a) std::copy_n(packed, a + 1, row_data(lower, a));
    return lower;
}

/// For each pair of the chosen points: its squared length under its point's mix of the packed `forms`.
PLML_KERNEL void measure_pairs(const MetricProblem& problem, const Matrix& forms, std::span<const int> chosen,
                               double* lengths) {
    std::vector<double> deltas(problem.points.cols() * pair_batch);
    PointGroup group(problem.weights, forms.cols());
    for (const int& i : chosen) {
        group.add(i);
        if (group.size() < PointGroup::capacity && &i != &chosen.back()) continue;
        group.mix(forms);
        for (Index member = 0; member < group.size(); ++member)
            measure_point(problem, group.point(member), group.matrix(member), deltas.data(), lengths);
        group.clear();
    }
}

/// Adds W_il × coefficient × δδᵀ to row l of `sums`, for each pair δ of the chosen points.
PLML_KERNEL void scatter_pairs(const MetricProblem& problem, const double* coefficients,
                               std::span<const int> chosen, Matrix& sums) {
    OuterProducts products(problem.points.cols());
    PointGroup group(problem.weights, sums.cols());
    for (const int& i : chosen) {
        if (products.write(problem, i, coefficients, group.matrix(group.size()))) group.add(i);
        if (group.size() == 0 || (group.size() < PointGroup::capacity && &i != &chosen.back())) continue;
        group.spread(sums);
        group.clear();
    }
}

}  // namespace

MetricDual::MetricDual(const MetricProblem& problem, Control control)
    : problem_(problem),
      points_(index_range(problem.points.rows())),
      control_(std::move(control)),
      block_(std::clamp<Index>(1'000'000 / packed_size(problem.points.cols()), 16, 256)),
      anchor_block_(problem.points.cols() <= 3 ? 64 : 1) {}

Matrix MetricDual::scatter(const Vector& coefficients) const {
    const Index n = problem_.points.rows();
    const Index m = problem_.weights.cols();
    const Index size = packed_size(problem_.points.cols());
    // Each part sums into matrices of its own, so large matrices allow few parts.
    const Index parts = std::clamp<Index>(200'000 / (m * size), 2, 16);
    return parallel_sum(n, std::max(block_, block_count(n, parts)), control_, [&](Index first, Index last) {
        Matrix sum = Matrix::Zero(m, size);
        for (Index begin = first; begin < last; begin += block_) {
            control_.check();
            scatter_pairs(problem_, coefficients.data(),
                          std::span(points_).subspan(begin, std::min(block_, last - begin)), sum);
        }
        return sum;
    });
}

Matrix MetricDual::pull_sums() const {
    const Triplets& triplets = problem_.triplets;
    Vector coefficients = Vector::Zero(std::ssize(triplets.partners));
    for (Index i = 0; i < triplets.points(); ++i)
        coefficients.segment(triplets.first_pair[i], triplets.target_counts[i]).setConstant(-problem_.alpha2);
    return scatter(coefficients);
}

double MetricDual::regulariser(const Matrix& sums) const {
    Vector norms(sums.rows());
    parallel_each(sums.rows(), anchor_block_, control_, [&](Index l) {
        norms[l] = symmetric_eigenvalues(unpack_lower(row_data(sums, l), problem_.points.cols()))
                       .cwiseMax(0)
                       .squaredNorm();
    });
    return norms.sum() / (4 * problem_.alpha1);
}

Matrix MetricDual::basis(const Matrix& sums) const {
    const Index d = problem_.points.cols();
    Matrix basis(sums.rows(), d * d);
    parallel_each(sums.rows(), anchor_block_, control_, [&](Index l) {
        const Matrix metric = positive_part(unpack_lower(row_data(sums, l), d)) / (2 * problem_.alpha1);
        basis.row(l) = Vector::Map(metric.data(), d * d);
    });
    return basis;
}

void MetricDual::measure(const Matrix& basis, std::span<const int> chosen, Vector& lengths) const {
    const Index d = problem_.points.cols();
    Matrix forms = Matrix::Zero(basis.rows(), packed_size(d));
    for (Index l = 0; l < basis.rows(); ++l)
        pack_form(Matrix::Map(row_data(basis, l), d, d), row_data(forms, l));
    parallel_blocks(std::ssize(chosen), block_, control_, "", [&](Index begin, Index end) {
        measure_pairs(problem_, forms, chosen.subspan(begin, end - begin), lengths.data());
    });
}

Vector MetricDual::curvatures() const {
    const Matrix& points = problem_.points;
    const Triplets& triplets = problem_.triplets;
    const double typical = typical_squared_length(points, triplets, control_);
    Vector curvatures(triplets.size());
    parallel_each(points.rows(), block_, control_, [&](Index i) {
        triplets.for_each(i, [&](Index triplet, Index target, Index impostor) {
            const auto near = points.row(i) - points.row(triplets.partners[target]);
            const auto far = points.row(i) - points.row(triplets.partners[impostor]);
            const double norm = std::pow(near.squaredNorm(), 2) + std::pow(far.squaredNorm(), 2) -
                                2 * std::pow(near.dot(far), 2);
            curvatures[triplet] = std::max(norm, 1e-3 * typical * typical);
        });
    });
    return curvatures;
}

}  // namespace plml
