#include "core/scene/projection.h"

#include <algorithm>

namespace plml {

Vector Projection::distances(const Matrix& points) const {
    return (points - to_queries(to_places(points))).rowwise().norm();
}

Vector Projection::opacities(const Matrix& points) const {
    return fading_.faintest >= 1 ? Vector::Ones(points.rows()) : opacities_at(distances(points));
}

Vector Projection::opacities_at(const Vector& distances) const {
    const auto [near, far] = fading_.distances;
    const Vector share = ((distances.array() - near) / (far - near)).cwiseMax(0).cwiseMin(1);
    return 1 - (1 - fading_.faintest) * share.array();
}

bool Projection::leaves_out(const Point3& place) const {
    for (std::size_t a = 0; fits_bulk_only_ && a < axes_.size(); ++a) {
        if (axes_[a].measures && !axes_[a].extent.holds(place.at(a))) return true;
    }
    return false;
}

Matrix Projection::restrict(const Matrix& metric) const {
    return product(product(basis_, metric), basis_.transpose());
}

Matrix places_of(const Projection& projection, const PlacedRows& placed) {
    return projection.row_places(placed.points, placed.labels, placed.ids);
}

Matrix places_of(const Projection& projection, const TrainingSet& set) {
    return projection.row_places(set.points(), set.labels(), set.row_numbers);
}

Rows outside_gaps(const Projection& projection, const Matrix& places) {
    const Vector presence = projection.presence(places);
    Rows rows;
    for (int i = 0; i < presence.size(); ++i) {
        if (presence[i] > 0) rows.push_back(i);
    }
    return rows;
}

Matrix queries_at(const Classifier& classifier, const Projection& projection, const Matrix& places) {
    return classifier.model().training_set->space.limited(projection.to_queries(places));
}

std::vector<int> classes_at(const Classifier& classifier, const Projection& projection, const Matrix& places,
                            const Control& control) {
    if (!projection.has_gaps())
        return classifier.predict(queries_at(classifier, projection, places), control);
    const Rows asked = outside_gaps(projection, places);
    const std::vector<int> answers =
        classifier.predict(queries_at(classifier, projection, gather_rows(places, asked)), control);
    std::vector<int> labels(places.rows(), gap_label);
    for (std::size_t i = 0; i < asked.size(); ++i) labels[asked[i]] = answers[i];
    return labels;
}

Matrix weights_at(const Classifier& classifier, const Projection& projection, const Matrix& places,
                  const Control& control) {
    if (!projection.has_gaps())
        return classifier.weights_at(queries_at(classifier, projection, places), control);
    const Rows asked = outside_gaps(projection, places);
    Matrix weights = Matrix::Zero(places.rows(), classifier.model().anchors.rows());
    weights(asked, Eigen::indexing::all) =
        classifier.weights_at(queries_at(classifier, projection, gather_rows(places, asked)), control);
    return weights;
}

std::vector<Interval> view_box(const Projection& projection) {
    double longest = 0;
    for (const Axis& axis : projection.axes()) longest = std::max(longest, axis.extent.length());
    std::vector<Interval> box;
    box.reserve(projection.axes().size());
    for (const Axis& axis : projection.axes())
        box.push_back({axis.extent.low - 0.012 * longest, axis.extent.high + 0.012 * longest});
    return box;
}

Nearness::Nearness(const Projection& projection, const TrainingSet& set) {
    const Matrix places = some_rows(places_of(projection, set), 8000);
    search_ = make_search(
        std::make_shared<LabelledPoints>(LabelledPoints{places, std::vector<int>(places.rows())}));
    // Nearly the largest gap that lies within the data.
    const Matrix some = some_rows(places, 400);
    const NeighbourTable nearest = search_->search({.queries = some, .count = 5}).nearest;
    std::vector<double> gaps(some.rows());
    for (Index i = 0; i < some.rows(); ++i) gaps[i] = std::sqrt(nearest.of(i).back().squared_distance);
    std::ranges::sort(gaps);
    double diagonal = 0;
    for (const Axis& axis : projection.axes()) diagonal = std::hypot(diagonal, axis.extent.length());
    spacing_ = std::clamp(gaps[gaps.size() * 8 / 10], 0.02 * diagonal, 0.09 * diagonal);
}

Vector Nearness::at(const Matrix& places, double reach) const {
    constexpr double full_within = 0.75;
    constexpr double gone_beyond = 1.6;
    const NeighbourTable nearest = search_->search({.queries = places}).nearest;
    Vector nearness(places.rows());
    for (Index i = 0; i < places.rows(); ++i) {
        const double distance = std::sqrt(nearest.of(i).front().squared_distance) / (reach * spacing_);
        nearness[i] = std::clamp((gone_beyond - distance) / (gone_beyond - full_within), 0.0, 1.0);
    }
    return nearness;
}

}  // namespace plml
