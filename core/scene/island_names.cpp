#include "core/scene/island_names.h"

#include "core/base/text.h"

#include <algorithm>

namespace plml {

namespace {

struct Island {
    double share;  ///< Of its class.
    Label label;
};

/// The groups of places that steps of at most `step` connect, largest first.
std::vector<Rows> connected_groups(const Matrix& places, double step) {
    std::vector<Rows> groups;
    std::vector<bool> seen(places.rows());
    for (int first = 0; first < places.rows(); ++first) {
        if (seen[first]) continue;
        seen[first] = true;
        Rows& group = groups.emplace_back(Rows{first});
        for (std::size_t next = 0; next < group.size(); ++next) {
            for (int other = first + 1; other < places.rows(); ++other) {
                if (seen[other] || (places.row(other) - places.row(group[next])).squaredNorm() > step * step)
                    continue;
                seen[other] = true;
                group.push_back(other);
            }
        }
    }
    std::ranges::stable_sort(groups, std::greater(), &Rows::size);
    return groups;
}

/// A place of its own, since the mean of a crescent is off it.
Point3 middle_of(const Matrix& places) {
    Index nearest = 0;
    (places.rowwise() - Vector(places.colwise().mean())).rowwise().squaredNorm().minCoeff(&nearest);
    return place_in(places, nearest);
}

}  // namespace

std::vector<Label> island_names(const Scene& scene) {
    constexpr int sampled_rows = 200;
    constexpr double least_share = 0.2;
    const SceneInput& input = scene.input;
    const PlacedRows& placed = *input.placed;
    const Matrix places = places_of(*scene.projection, placed);
    const double step = 0.04 * (places.colwise().maxCoeff() - places.colwise().minCoeff()).norm();
    std::vector<Rows> by_class(placed.schema.classes.size());
    for (int row = 0; row < placed.training_rows; ++row) by_class[placed.labels[row]].push_back(row);

    std::vector<Island> islands;
    for (int label = 0; label < std::ssize(by_class); ++label) {
        const Rows& rows = by_class[label];
        if (rows.empty() || std::ranges::count(input.view.hidden_classes, label) > 0) continue;
        const Matrix sample = gather_rows(places, rows)(
            Eigen::seq(0, Eigen::indexing::last, 1 + std::ssize(rows) / sampled_rows), Eigen::indexing::all);
        const std::vector<Rows> groups = connected_groups(sample, step);
        const std::string& name = placed.schema.classes[label];
        for (const Rows& group : groups) {
            const double share = static_cast<double>(group.size()) / static_cast<double>(sample.rows());
            if (share < least_share && &group != groups.data()) break;
            islands.push_back({share,
                               {middle_of(gather_rows(sample, group)), printable(name), input.palette.ink(),
                                name.size() <= 2 ? 1.45 : 1.1}});
        }
    }
    std::ranges::stable_sort(islands, std::greater(), &Island::share);
    std::vector<Label> labels(islands.size());
    std::ranges::transform(islands, labels.begin(), &Island::label);
    return labels;
}

}  // namespace plml
