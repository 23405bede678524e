#include "core/scene/ellipsoids.h"

#include "core/data/random.h"

#include <algorithm>
#include <numbers>

namespace plml {

namespace {

double geometric_mean(const Vector& values) {
    return std::exp(values.array().log().mean());
}

/// Where the model has fewer dimensions than the view, the missing directions get the mean strictness.
Matrix completed(Matrix metric, const Projection& projection) {
    const double mean = metric.trace() / projection.basis().squaredNorm();
    for (Index a = 0; a < metric.rows(); ++a) {
        if (projection.basis().row(a).isZero()) metric(a, a) = mean;
    }
    return metric;
}

Matrix restricted(const Matrix& basis, const Projection& projection) {
    Matrix within(basis.rows(), projection.dimensions() * projection.dimensions());
    for (Index l = 0; l < basis.rows(); ++l)
        within.row(l) =
            completed(projection.restrict(basis_metric(basis, l)), projection).reshaped().transpose();
    return within;
}

/// Up to `most` of the candidates, each as far as can be from those before it.
Rows spread_out(const Matrix& centres, Rows candidates, Index most) {
    if (std::ssize(candidates) <= most) return candidates;
    const Matrix places = gather_rows(centres, candidates);
    Vector distances = Vector::Constant(places.rows(), HUGE_VAL);
    Rows chosen;
    for (Index next = 0; std::ssize(chosen) < most; distances.maxCoeff(&next)) {
        chosen.push_back(candidates[next]);
        distances =
            distances.cwiseMin((places.rowwise() - places.row(next)).rowwise().squaredNorm().transpose());
    }
    return chosen;
}

/// In 3D, only some that lie among the data. Beside their ghosts, only as many as the eye can follow.
Rows worth_drawing(const Matrix& centres, const Projection& projection, const TrainingSet& set, bool on_grid,
                   bool with_ghosts) {
    constexpr Index most_with_ghosts = 6;
    Rows rows = index_range(centres.rows());
    if (centres.cols() == 2) return with_ghosts ? spread_out(centres, rows, most_with_ghosts) : rows;
    if (on_grid) {
        const Vector nearness = Nearness(projection, set).at(centres);
        std::erase_if(rows, [&](int row) { return nearness[row] < 0.5; });
    }
    return spread_out(centres, rows, with_ghosts ? most_with_ghosts : most_ellipsoids_in_3d);
}

/// The side of the cell that each of `count` things would have in the box.
double spacing(const std::vector<Interval>& box, double count) {
    Vector sides(std::ssize(box));
    for (Index a = 0; a < sides.size(); ++a) sides[a] = box[a].length();
    return geometric_mean(sides.cwiseMax(sides.maxCoeff() / 8)) /
           std::pow(count, 1.0 / static_cast<double>(box.size()));
}

Matrix grid_centres(const std::vector<Interval>& box, double step) {
    std::vector<Index> counts;
    Index total = 1;
    for (const Interval& side : box)
        total *= counts.emplace_back(std::clamp<Index>(std::lround(side.length() / step), 1, 60));
    Matrix centres(total, std::ssize(box));
    for (Index i = 0; i < total; ++i) {
        for (Index a = 0, rest = i; a < centres.cols(); rest /= counts[a++]) {
            centres(i, a) =
                std::lerp(box[a].low, box[a].high,
                          (static_cast<double>(rest % counts[a]) + 0.5) / static_cast<double>(counts[a]));
        }
    }
    return centres;
}

/// Up to `most` of the training points in the box, the same ones each time.
Matrix visible_points(const TrainingSet& set, const Projection& projection, const std::vector<Interval>& box,
                      std::size_t most) {
    const Matrix places = projection.to_places(set.points());
    const Random random(0, Stream::sampling);
    std::vector<std::pair<double, int>> inside;
    for (int i = 0; i < set.size(); ++i) {
        bool within = true;
        for (Index a = 0; a < places.cols(); ++a)
            within = within && places(i, a) >= box[a].low && places(i, a) <= box[a].high;
        if (within) inside.emplace_back(random.for_key(set.row_numbers[i]), i);
    }
    most = std::min(most, inside.size());
    std::ranges::nth_element(inside, inside.begin() + most);
    Rows rows(most);
    for (std::size_t i = 0; i < most; ++i) rows[i] = inside[i].second;
    return gather_rows(set.points(), rows);
}

}  // namespace

Matrix Ellipsoid::ring(Index count, Index first, Index second) const {
    Matrix points(count, centre.size());
    for (Index i = 0; i < count; ++i) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(count - 1);
        points.row(i) = centre + std::cos(angle) * axes.row(first) + std::sin(angle) * axes.row(second);
    }
    return points;
}

double Ellipsoid::axis_ratio() const {
    return axes.rowwise().norm().maxCoeff() / axes.rowwise().norm().minCoeff();
}

Matrix metrics_in_view(const Classifier& classifier, const Projection& projection, const Matrix& places,
                       const Control& control) {
    const Matrix queries = queries_at(classifier, projection, places);
    if (classifier.has_own_metrics())
        return restricted(classifier.own_metrics_at(queries, control), projection);
    return product(classifier.weights_at(queries, control), restricted(classifier.basis(), projection));
}

Ellipsoid level_set(const Vector& centre, const Matrix& metric, double squared_radius) {
    const EigenPairs pairs = symmetric_eigen(metric);
    Vector lengths = (squared_radius / pairs.values.array()).sqrt();
    for (double& length : lengths) length = std::isfinite(length) ? length : 0;
    return {centre, lengths.asDiagonal() * pairs.vectors};
}

std::vector<Ellipsoid> metric_ellipsoids(const Matrix& centres, const std::vector<Matrix>& metrics,
                                         EllipsoidStyle style) {
    std::vector<Ellipsoid> ellipsoids;
    std::vector<double> sizes;
    for (Index i = 0; i < centres.rows(); ++i) {
        const EigenPairs pairs = symmetric_eigen(metrics[i]);
        // A metric of 0 is lenient without end in every direction.
        const Vector strictness =
            pairs.values.cwiseMax(std::max(pairs.values[0] / std::pow(longest_axis_ratio, 2), 1e-200));
        const Vector lengths = strictness.cwiseSqrt().cwiseInverse();
        sizes.push_back(geometric_mean(lengths));
        ellipsoids.push_back({centres.row(i), (lengths / sizes.back()).asDiagonal() * pairs.vectors,
                              strictness != pairs.values});
    }
    std::vector<double> sorted = sizes;
    std::erase_if(sorted, [](double size) { return size > 1e90; });
    std::ranges::sort(sorted);
    constexpr double largest = 3;
    for (std::size_t i = 0; i < ellipsoids.size(); ++i) {
        if (style.size == EllipseSize::unit) {
            const Vector lengths = sizes[i] * ellipsoids[i].axes.rowwise().norm();
            ellipsoids[i].axes =
                lengths.cwiseMin(style.longest).asDiagonal() * ellipsoids[i].axes.rowwise().normalized();
            ellipsoids[i].capped = ellipsoids[i].capped || lengths.maxCoeff() > style.longest;
            continue;
        }
        const double relative =
            style.size == EllipseSize::relative && !sorted.empty() ? sizes[i] / sorted[sorted.size() / 2] : 1;
        ellipsoids[i].axes *= style.radius * std::min(relative, largest);
        ellipsoids[i].capped = ellipsoids[i].capped || relative > largest;
    }
    return ellipsoids;
}

std::vector<Ellipsoid> view_ellipsoids(const Classifier& classifier, const Projection& projection,
                                       const std::vector<Interval>& visible, const ViewState& view,
                                       const Control& control) {
    const Model& model = classifier.model();
    const bool flat = visible.size() == 2;
    // One anchor's ellipse would say too little about a metric that holds everywhere.
    const bool on_grid = view.ellipse_place == EllipsePlace::grid ||
                         (view.ellipse_place == EllipsePlace::anchors && model.anchors.rows() == 1);
    std::vector<Interval> occupied(visible.size());
    for (std::size_t a = 0; a < visible.size(); ++a)
        occupied[a].high = std::min(visible[a].length(), projection.axes()[a].extent.length());
    Matrix places = model.anchors;
    double room = spacing(occupied, std::max(16.0, static_cast<double>(places.rows())));
    if (on_grid) {
        const double dense = flat ? 170 : 100;
        room = spacing(visible, view.ellipse_place == EllipsePlace::grid ? dense : 24);
        places = projection.to_queries(grid_centres(visible, room));
    } else if (view.ellipse_place == EllipsePlace::points) {
        places = visible_points(*model.training_set, projection, visible, flat ? 400 : 200);
        room = spacing(occupied, std::max(60.0, static_cast<double>(places.rows())));
    }

    const Matrix all_centres = on_grid ? grid_centres(visible, room) : projection.to_places(places);
    const Rows drawn = worth_drawing(all_centres, projection, *model.training_set, on_grid,
                                     view.ghost_layer == Layer::ellipses);
    const Matrix centres = gather_rows(all_centres, drawn);
    if (!flat) room = spacing(occupied, 2 * most_ellipsoids_in_3d);
    const Matrix mixed =
        view.ellipse_place == EllipsePlace::basis && !classifier.has_own_metrics()
            ? gather_rows(restricted(model.has_metrics() ? model.basis : classifier.basis(), projection),
                          drawn)
            : metrics_in_view(classifier, projection, centres, control);
    std::vector<Matrix> metrics(mixed.rows());
    for (Index i = 0; i < mixed.rows(); ++i) metrics[i] = basis_metric(mixed, i);

    // On a line a metric has no shape, only a size.
    const EllipseSize size =
        projection.is_line() ? std::max(view.ellipse_size, EllipseSize::relative) : view.ellipse_size;
    std::vector<Ellipsoid> ellipsoids =
        metric_ellipsoids(centres, metrics, {0.14 * room, size, (flat ? 1.5 : 0.8) * room});
    const Vector opacities = projection.opacities(gather_rows(places, drawn));
    for (Index i = 0; i < opacities.size(); ++i) ellipsoids[i].opacity = std::max(opacities[i], 0.45);
    return ellipsoids;
}

}  // namespace plml
