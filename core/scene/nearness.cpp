#include "core/scene/nearness.h"

#include <algorithm>

namespace plml {

Nearness::Nearness(const Projection& projection, const TrainingSet& set) {
    constexpr Index most_points = 8000;
    const Matrix places = places_of(projection, set)(
        Eigen::seq(0, Eigen::indexing::last, 1 + set.size() / most_points), Eigen::indexing::all);
    search_ = make_search(
        std::make_shared<LabelledPoints>(LabelledPoints{places, std::vector<int>(places.rows())}));
    // Nearly the largest gap that lies within the data.
    const Matrix some =
        places(Eigen::seq(0, Eigen::indexing::last, 1 + places.rows() / 400), Eigen::indexing::all);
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
