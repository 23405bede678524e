#include "core/embed/umap.h"

#include "core/base/parallel.h"
#include "core/data/principal_components.h"

#include <algorithm>
#include <cmath>

namespace plml {
namespace {

constexpr int near_neighbours = 15;

std::vector<Link> beliefs_of(std::span<const Neighbour> all) {
    const auto nearest = all.first(std::min<std::size_t>(all.size(), near_neighbours));
    std::vector<float> beyond;
    double least = 0;
    for (const Neighbour& neighbour : nearest) {
        if (least == 0) least = std::sqrt(neighbour.squared_distance);
        // As a share of the farthest distance, so that single precision holds it at any scale.
        beyond.push_back(least == 0 ? 0
                                    : static_cast<float>((std::sqrt(neighbour.squared_distance) - least) /
                                                         std::sqrt(nearest.back().squared_distance)));
    }
    // The sum is convex and falls with the rate 1 / σ, so Newton's method climbs to the root from 0.
    constexpr float highest_rate = 1e3;
    const float wanted = std::log2(static_cast<float>(nearest.size()));
    float rate = 0;
    while (rate < highest_rate) {
        float excess = -wanted;
        float slope = 1e-9F;
        for (const float distance : beyond) {
            const float belief = std::exp(-rate * distance);
            excess += belief;
            slope += distance * belief;
        }
        if (excess < 1e-3F) break;
        rate = std::min(highest_rate, rate + excess / slope);
    }
    std::vector<Link> links;
    links.reserve(2 * nearest.size());
    for (std::size_t j = 0; j < nearest.size(); ++j)
        links.push_back({nearest[j].point, std::exp(-rate * beyond[j])});
    const float faint = 1 / static_cast<float>(all.size());
    for (std::size_t j = nearest.size(); j < all.size(); ++j) links.push_back({all[j].point, faint});
    return links;
}

}  // namespace

int linked_neighbours(Index points) {
    return points <= 3000 ? 64 : near_neighbours;
}

FuzzyGraph fuzzy_graph(const NeighbourTable& neighbours, int count, const Control& control) {
    FuzzyGraph graph(neighbours.size());
    parallel_each(neighbours.size(), 1024, control,
                  [&](Index i) { graph[i] = beliefs_of(neighbours.of(i, count)); });
    const auto own_links = [&](int point) {
        return std::span(graph[point]).first(neighbours.of(point, count).size());
    };
    for (int i = 0; i < neighbours.size(); ++i) {
        for (Link& link : own_links(i)) {
            const std::span<Link> others = own_links(link.point);
            const auto back = std::ranges::find(others, i, &Link::point);
            if (link.point == i) {
                link.strength = 0;
            } else if (back == others.end()) {
                graph[link.point].push_back({i, link.strength});
            } else if (i < link.point) {
                link.strength = back->strength =
                    link.strength + back->strength - link.strength * back->strength;
            }
        }
    }
    return graph;
}

Matrix starting_places(const Matrix& points, int axes, const Control& control) {
    // A few thousand rows find the directions well enough.
    const Index stride = std::max<Index>(1, points.rows() / 4096);
    const Vector mean = points.colwise().mean();
    const auto read = [&](Index begin, Index end) {
        return Matrix(
            points(Eigen::seqN(begin * stride, end - begin, stride), Eigen::indexing::all).rowwise() - mean);
    };
    const Matrix directions =
        principal_components(points.rows() / stride, points.cols(), read, control.silent()).vectors;
    const Index found = std::min<Index>(axes, directions.rows());
    Matrix places = Matrix::Zero(points.rows(), axes);
    places.leftCols(found) = product(points, directions.topRows(found).transpose());
    places.rowwise() -= Vector(places.colwise().mean());
    for (auto axis : places.leftCols(found).colwise()) {
        // By the spread, or one stray row would squeeze all the others onto a dot.
        const double deviation = axis.norm() / std::sqrt(axis.size());
        if (deviation > 0) axis = (axis * (2 / deviation)).cwiseMax(-5).cwiseMin(5);
    }
    return places;
}

}  // namespace plml
