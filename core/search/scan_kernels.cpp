#include "core/search/scan_kernels.h"

#include "core/base/linear_algebra.h"
#include "core/base/simd.h"
#include "core/data/dataset.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <vector>

namespace plml {
namespace {

// A form is a symmetric d × d matrix M, kept as its lower triangle with the entries beside the diagonal
// doubled. Each of its rows is padded to whole vectors, and so are the vectors that it is applied to.

Vector form_of(const Matrix& symmetric) {
    std::vector<double> form;
    for (Index a = 0; a < symmetric.rows(); ++a) {
        for (Index b = 0; b <= a; ++b) form.push_back((a == b ? 1 : 2) * symmetric(a, b));
        form.resize(simd::padded(std::ssize(form)));
    }
    return Vector::Map(form.data(), std::ssize(form));
}

/// Σ weights_l × the form in row l.
PLML_UNFUSED_KERNEL Vector mix_forms(const Matrix& forms, const double* weights) {
    const Index size = forms.cols();
    Vector mixed = Vector::Zero(size);
    double* sum = mixed.data();
    for (Index l = 0; l < forms.rows(); ++l) {
        const double weight = weights[l];
        const double* form = row_data(forms, l);
        if (weight == 0) continue;
        for (Index t = 0; t < size; t += simd::double_lanes) simd::at(sum + t) += weight * simd::at(form + t);
    }
    return mixed;
}

/// Mv, padded.
PLML_UNFUSED_KERNEL Vector form_times(const Vector& form, const Vector& v, Index dimensions) {
    Vector result = Vector::Zero(v.size());
    double* twice = result.data();
    const double* values = v.data();
    const double* entry = form.data();
    for (Index a = 0; a < dimensions; ++a) {
        simd::Doubles along_row{};
        for (Index b = 0; b <= a; b += simd::double_lanes, entry += simd::double_lanes) {
            along_row += simd::at(entry) * simd::at(values + b);
            simd::at(twice + b) += values[a] * simd::at(entry);
        }
        twice[a] += simd::sum(along_row);
    }
    result /= 2;
    return result;
}

/// (a − b)ᵀM(a − b), for points without padding. `scratch` is padded, with zeros.
PLML_UNFUSED_KERNEL double form_distance(const Vector& form, const double* a, const double* b,
                                         Index dimensions, double* __restrict scratch) {
    for (Index i = 0; i < dimensions; ++i) scratch[i] = a[i] - b[i];
    simd::Doubles total{};
    const double* rows = form.data();
    // Four rows have the same padded length, and give four independent sums.
    for (Index first = 0; first < dimensions; first += simd::double_lanes) {
        const Index length = first + simd::double_lanes;
        const Index last_row = std::min(simd::double_lanes, dimensions - first) - 1;
        simd::Several<simd::double_lanes> sums{};
        for (Index column = 0; column < length; column += simd::double_lanes) {
            for (int row = 0; row < simd::double_lanes; ++row)
                sums[row] += simd::at(rows + std::min<Index>(row, last_row) * length + column) *
                             simd::at(scratch + column);
        }
        total += (scratch[first] * sums[0] + scratch[first + 1] * sums[1]) +
                 (scratch[first + 2] * sums[2] + scratch[first + 3] * sums[3]);
        rows += (last_row + 1) * length;
    }
    return std::max(simd::sum(total), 0.0);
}

/// Both are padded.
PLML_UNFUSED_KERNEL double dot_product(const Vector& a, const double* b) {
    simd::Doubles sum{};
    for (Index t = 0; t < a.size(); t += simd::double_lanes) sum += simd::at(a.data() + t) * simd::at(b + t);
    return simd::sum(sum);
}

/// An outlier drags the mean away from all the other points, and their differences would drown in rounding.
Vector rough_median(const Matrix& points) {
    const Index stride = std::max<Index>(1, points.rows() / 255);
    Vector median = Vector::Zero(points.cols());
    for (Index column = 0; column < points.cols() && points.rows() > 0; ++column) {
        std::vector<double> sample;
        for (Index row = 0; row < points.rows(); row += stride) sample.push_back(points(row, column));
        median[column] = upper_median(sample);
    }
    return median;
}

struct PanelScores {
    simd::Floats front;
    simd::Floats back;
};

unsigned merged_bits(const simd::Ints& bits) {
    simd::Ints merged = bits | __builtin_shufflevector(bits, bits, 4, 5, 6, 7, 0, 1, 2, 3);
    merged |= __builtin_shufflevector(merged, merged, 2, 3, 0, 1, 6, 7, 4, 5);
    return static_cast<unsigned>(merged[0] | merged[1]);
}

constexpr simd::Ints lane_bits{1, 2, 4, 8, 16, 32, 64, 128};

/// Twelve sums, two loaded vectors and one factor just fit the sixteen registers of AVX2.
std::array<PanelScores, group_size> score_panel(const GroupRows& rows, const float* values,
                                                std::ptrdiff_t terms) {
    std::array<PanelScores, group_size> scores{};
    for (std::ptrdiff_t term = 0; term < terms; ++term, values += panel_points) {
        const simd::Floats front = simd::at(values);
        const simd::Floats back = simd::at(values + simd::float_lanes);
        for (std::ptrdiff_t row = 0; row < group_size; ++row) {
            scores[row].front += rows[row][term] * front;
            scores[row].back += rows[row][term] * back;
        }
    }
    return scores;
}

void take_root(simd::Floats& values) {
    values = values > 0 ? values : simd::Floats{};
    std::array<float, simd::float_lanes> lanes;
    simd::at(lanes.data()) = values;
    for (float& lane : lanes) lane = std::sqrt(lane);
    values = simd::at(lanes.data());
}

using GroupScores = std::array<std::array<float, panel_points>, group_size>;

void store(const std::array<PanelScores, group_size>& scores, GroupScores& into) {
    for (std::ptrdiff_t row = 0; row < group_size; ++row) {
        simd::at(into[row].data()) = scores[row].front;
        simd::at(into[row].data() + simd::float_lanes) = scores[row].back;
    }
}

}  // namespace

float QueryTerms::score_limit(double reach) const {
    const double limit = reach * scale - constant;
    // Room for rounding the limit itself, and for terms that underflow.
    const double raised = limit + 2e-7 * std::abs(limit) + 1e-30;
    return std::abs(raised) < 1e30 ? static_cast<float>(raised) : std::numeric_limits<float>::infinity();
}

float QueryTerms::bound_limit(double reach) const {
    const double limit = std::sqrt(reach * scale) * (1 + 1e-6) + 1e-15;
    return limit < 1e15 ? static_cast<float>(limit) : std::numeric_limits<float>::infinity();
}

double QueryTerms::distance(const double* point, Index dimensions, const double* terms) {
    if (form.size() == 0) return squared_distance(point, position, dimensions);
    // The terms take d + m steps, and the form d² / 2. But between close points the terms cancel.
    const double sum = dot_product(exact_factors, terms) + exact_constant;
    return sum > 1e-3 * exact_constant ? sum / scale
                                       : form_distance(form, point, position, dimensions, scratch.data());
}

DistanceTerms::DistanceTerms(const Matrix& points, Matrix basis)
    : centre_(rough_median(points)), basis_(std::move(basis)), basis_sizes_(basis_.rows()) {
    const double extent = points.size() > 0 ? (points.rowwise() - centre_).cwiseAbs().maxCoeff() : 0;
    unit_ = extent > 0 ? extent : 1;
    const Index d = points.cols();
    for (Index l = 0; l < basis_.rows(); ++l) {
        const Matrix metric = Matrix::Map(row_data(basis_, l), d, d);
        basis_sizes_[l] = metric.trace() / static_cast<double>(d);
        const Vector form = form_of(metric);
        if (l == 0) forms_.resize(basis_.rows(), form.size());
        forms_.row(l) = form;
    }
}

BallTerms DistanceTerms::of_ball(const Matrix& points, std::span<const int> rows) const {
    const Index d = centre_.size();
    const Index size = std::ssize(rows);
    // The members, and below them their centre.
    Matrix x(size + 1, d);
    x.topRows(size) = (gather_rows(points, rows).rowwise() - centre_) / unit_;
    x.row(size) = x.topRows(size).colwise().mean();
    Matrix terms(size + 1, count());
    terms.leftCols(d) = x;
    Vector radii = Vector::Zero(squares());
    const auto add_square = [&](Index square, const Matrix& mapped, double unit) {
        for (Index i = 0; i <= size; ++i) {
            terms(i, d + square) = mapped.row(i).dot(x.row(i)) / unit;
            radii[square] = std::max(radii[square],
                                     (mapped.row(i) - mapped.row(size)).dot(x.row(i) - x.row(size)) / unit);
        }
    };
    add_square(0, x, 1);
    for (Index l = 0; l < basis_.rows(); ++l)
        add_square(1 + l, product(x, Matrix::Map(row_data(basis_, l), d, d)), basis_sizes_[l]);
    // Under a metric, the Euclidean square only allows for rounding, and its factor is negative.
    if (basis_.rows() > 0) radii[0] = 0;
    return {terms.topRows(size), terms.row(size), radii};
}

QueryTerms DistanceTerms::of_query(const double* position, const double* weights) const {
    const Index d = centre_.size();
    const Index m = basis_.rows();
    const Vector q = (Vector::Map(position, d) - centre_) / unit_;
    const double error = static_cast<double>(count() + 4) * std::numeric_limits<float>::epsilon();
    QueryTerms query{.position = position, .factors = Vector(count()), .scale = 1 / (unit_ * unit_)};
    Vector mapped = q;
    if (m > 0) {
        query.form = mix_forms(forms_, weights);
        query.scratch = Vector::Zero(simd::padded(d));
        query.scratch.head(d) = q;
        const double size = basis_sizes_.dot(Vector::Map(weights, m));
        mapped = form_times(query.form, query.scratch, d).head(d) / size;
        query.scale /= size;
        query.exact_factors = Vector::Zero(simd::padded(count()));
        query.exact_factors.head(d) = -2 * mapped;
        query.exact_factors.segment(d + 1, m) = Vector::Map(weights, m).cwiseProduct(basis_sizes_) / size;
        query.exact_constant = mapped.dot(q);
        query.factors.tail(m) = (1 - error) * query.exact_factors.segment(d + 1, m);
    }
    // The cross term errs by at most error × 2 |x| |Mq| ≤ error × (|x|² + |Mq|²).
    query.factors.head(d) = (-2 * mapped).cwiseMax(-1e30).cwiseMin(1e30);
    query.factors[d] = (m > 0 ? 0 : 1 - error) - error;
    query.constant = (1 - error) * mapped.dot(q) - error * mapped.squaredNorm();
    return query;
}

PLML_KERNEL std::ptrdiff_t screen_panels(const GroupRows& queries, const float* limits, const float* panels,
                                         std::ptrdiff_t terms, std::ptrdiff_t first, std::ptrdiff_t last,
                                         PanelHits& hits) {
    for (std::ptrdiff_t panel = first; panel < last; ++panel) {
        const auto scores = score_panel(queries, panels + panel * terms * panel_points, terms);
        simd::Ints all_above = ~simd::Ints{};
        for (std::ptrdiff_t query = 0; query < group_size; ++query)
            all_above &= (scores[query].front > limits[query]) & (scores[query].back > limits[query]);
        if (merged_bits(~all_above) == 0) continue;

        store(scores, hits.scores);
        for (std::ptrdiff_t query = 0; query < group_size; ++query) {
            hits.bits[query] = merged_bits((~(scores[query].front > limits[query]) & lane_bits) |
                                           (~(scores[query].back > limits[query]) & (lane_bits << 8)));
        }
        return panel;
    }
    return last;
}

PLML_KERNEL NearestCentres bound_balls(const float* queries, const BallRows& balls, float* bounds,
                                       std::ptrdiff_t stride) {
    const float* constants = queries + balls.terms * panel_points;
    // The factors were lowered for rounding, and a radius must not be.
    const float widening = 1 + 4e-7F * static_cast<float>(balls.terms + 8);
    NearestCentres nearest{};
    nearest.distances.fill(std::numeric_limits<float>::infinity());
    for (std::ptrdiff_t first = 0; first < balls.count; first += group_size) {
        const auto rows = [&](const float* values, std::ptrdiff_t width) {
            GroupRows group;
            for (std::ptrdiff_t row = 0; row < group_size; ++row)
                group[row] = values + std::min(first + row, balls.count - 1) * width;
            return group;
        };
        GroupScores centres;
        GroupScores radii;
        store(score_panel(rows(balls.centres, balls.terms), queries, balls.terms), centres);
        store(score_panel(rows(balls.radii, balls.squares), constants - balls.squares * panel_points,
                          balls.squares),
              radii);
        for (std::ptrdiff_t row = 0; row < std::min(group_size, balls.count - first); ++row) {
            for (const std::ptrdiff_t half : {std::ptrdiff_t{0}, simd::float_lanes}) {
                simd::Floats distance = simd::at(&centres[row][half]) + simd::at(constants + half);
                simd::Floats radius = simd::at(&radii[row][half]) * widening;
                take_root(distance);
                take_root(radius);
                const simd::Floats bound = distance * (1 - 1e-6F) - radius;
                simd::at(bounds + (first + row) * stride + half) = bound > 0 ? bound : simd::Floats{};
                simd::Floats& least = simd::at(&nearest.distances[half]);
                simd::Floats& which = simd::at(&nearest.balls[half]);
                which = distance < least ? simd::Floats{} + static_cast<float>(first + row) : which;
                least = distance < least ? distance : least;
            }
        }
    }
    return nearest;
}

PLML_KERNEL std::ptrdiff_t list_within_limits(const float* bounds, const float* limits, std::ptrdiff_t count,
                                              int* queries) {
    std::ptrdiff_t taken = 0;
    for (std::ptrdiff_t first = 0; first < count; first += panel_points) {
        simd::Ints bits{};
        for (const std::ptrdiff_t half : {std::ptrdiff_t{0}, simd::float_lanes}) {
            const simd::Ints within = simd::at(bounds + first + half) <= simd::at(limits + first + half);
            bits |= within & (lane_bits << static_cast<int>(half));
        }
        for (unsigned left = merged_bits(bits); left != 0; left &= left - 1)
            queries[taken++] = static_cast<int>(first) + std::countr_zero(left);
    }
    return taken;
}

}  // namespace plml
