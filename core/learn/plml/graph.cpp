#include "core/learn/plml/graph.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace plml {
namespace {

NeighbourTable nearest_of_any_class(const SearchResult& neighbours, int k, const Control& control) {
    NeighbourTable table(neighbours.nearest.size(), k, control);
    parallel_blocks(table.size(), 4096, control, "Building the graph", [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i) {
            for (const Neighbour& neighbour : neighbours.same_class.of(i, k)) table.list(i).offer(neighbour);
            for (const Neighbour& neighbour : neighbours.nearest.of(i, k)) table.list(i).offer(neighbour);
        }
    });
    return table;
}

/// Calls `visit(i, neighbour)` once for each edge.
template <class Visit>
void for_each_edge(const NeighbourTable& table, const Control& control, const Visit& visit) {
    for (int i = 0; i < table.size(); ++i) {
        if (i % 4096 == 0) control.check();
        for (const Neighbour& neighbour : table.of(i)) {
            const auto back = table.of(neighbour.point);
            const bool seen =
                neighbour.point < i && std::ranges::find(back, i, &Neighbour::point) != back.end();
            if (!seen) visit(i, neighbour);
        }
    }
}

std::span<const int> partners_of(const Graph& graph, int point) {
    return std::span(graph.partners)
        .subspan(graph.first_edge[point], graph.first_edge[point + 1] - graph.first_edge[point]);
}

/// Each patch grows breadth first, from the edge of the earlier ones.
std::vector<std::vector<int>> grow_patches(const Graph& graph, std::size_t size, std::vector<int>& patch_of,
                                           const Control& control) {
    std::vector<std::vector<int>> patches;
    std::vector<int> edge;
    std::size_t next_on_edge = 0;
    int unreached = 0;
    for (std::size_t left = patch_of.size(); left > 0; left -= patches.back().size()) {
        control.check();
        std::vector<int>& patch = patches.emplace_back();
        const std::size_t wanted = std::min(size, left);
        const auto reach = [&](int point) {
            if (patch_of[point] >= 0) return;
            if (patch.size() == wanted) {
                edge.push_back(point);
                return;
            }
            patch_of[point] = static_cast<int>(patches.size()) - 1;
            patch.push_back(point);
        };
        for (std::size_t next = 0; next < wanted; ++next) {
            while (next == patch.size())
                reach(next_on_edge < edge.size() ? edge[next_on_edge++] : unreached++);
            for (const int partner : partners_of(graph, patch[next])) reach(partner);
        }
    }
    return patches;
}

/// Greedy graph colouring: gives each item the first colour that no neighbour has yet, and returns the items
/// by colour. `for_neighbours(item, visit)` names only items of this list, whose `colours` start at -1.
template <class ForNeighbours>
std::vector<std::vector<int>> by_colour(std::span<const int> items, std::vector<int>& colours,
                                        const ForNeighbours& for_neighbours) {
    std::vector<std::vector<int>> members;
    std::vector<int> barred_for;
    for (const int item : items) {
        for_neighbours(item, [&](int other) {
            if (colours[other] >= 0) barred_for[colours[other]] = item;
        });
        const auto free = std::ranges::find_if(barred_for, [item](int barred) { return barred != item; });
        colours[item] = static_cast<int>(free - barred_for.begin());
        if (free == barred_for.end()) {
            barred_for.push_back(-1);
            members.emplace_back();
        }
        members[colours[item]].push_back(item);
    }
    return members;
}

/// Adds a wave to the last patch. Points with as many edges follow each other, which makes the loop over
/// edges predictable.
void add_wave(const Graph& graph, std::span<int> wave, SweepOrder& order) {
    std::ranges::sort(wave, {},
                      [&](int point) { return std::pair(partners_of(graph, point).size(), point); });
    order.points.insert(order.points.end(), wave.begin(), wave.end());
    order.rounds.back().back().push_back(std::ssize(order.points));
}

/// Each wave passes over the whole graph, and is a round that the threads share.
SweepOrder order_in_waves(const Graph& graph, const Control& control) {
    constexpr std::size_t piece = 128;
    std::vector<int> patch_of(graph.degrees.size(), -1);
    std::vector<int> colours = patch_of;
    const auto for_partners = [&](int point, const auto& visit) {
        std::ranges::for_each(partners_of(graph, point), visit);
    };
    SweepOrder order;
    for (const std::vector<int>& all : grow_patches(graph, patch_of.size(), patch_of, control)) {
        for (std::vector<int>& wave : by_colour(all, colours, for_partners)) {
            order.rounds.emplace_back();
            for (std::size_t first = 0; first < wave.size(); first += piece) {
                order.rounds.back().emplace_back(1, std::ssize(order.points));
                add_wave(graph, std::span(wave).subspan(first, std::min(piece, wave.size() - first)), order);
            }
        }
    }
    return order;
}

/// For a graph that outgrows the cache.
SweepOrder order_in_patches(const Graph& graph, const Control& control) {
    std::vector<int> patch_of(graph.degrees.size(), -1);
    const std::vector<std::vector<int>> patches = grow_patches(graph, 2048, patch_of, control);

    std::vector<int> colours(patch_of.size(), -1);
    std::vector<std::vector<std::vector<int>>> waves(patches.size());
    std::vector<std::vector<int>> adjoining(patches.size());
    parallel_each(std::ssize(patches), 1, control, [&](Index patch) {
        waves[patch] = by_colour(patches[patch], colours, [&](int point, const auto& visit) {
            for (const int partner : partners_of(graph, point))
                patch_of[partner] == patch ? visit(partner) : adjoining[patch].push_back(patch_of[partner]);
        });
    });

    colours.assign(patches.size(), -1);
    const auto for_adjoining = [&](int patch, const auto& visit) {
        std::ranges::for_each(adjoining[patch], visit);
    };
    SweepOrder order;
    for (const std::vector<int>& round :
         by_colour(index_range(std::ssize(patches)), colours, for_adjoining)) {
        order.rounds.emplace_back();
        for (const int patch : round) {
            control.check();
            order.rounds.back().emplace_back(1, std::ssize(order.points));
            for (std::vector<int>& wave : waves[patch]) add_wave(graph, wave, order);
        }
    }
    return order;
}

}  // namespace

Graph build_graph(const SearchResult& neighbours, int k, const Control& control) {
    const NeighbourTable table = nearest_of_any_class(neighbours, k, control);
    std::vector<double> sigma(table.size(), 1e-12);
    for (Index i = 0; i < table.size(); ++i) {
        if (!table.of(i).empty())
            sigma[i] = std::max(sigma[i], std::sqrt(table.of(i).back().squared_distance));
    }

    Graph graph{.first_edge = std::vector<Index>(table.size() + 1),
                .degrees = std::vector<double>(table.size())};
    for_each_edge(table, control, [&](int i, const Neighbour& j) {
        ++graph.first_edge[i + 1];
        ++graph.first_edge[j.point + 1];
    });
    std::partial_sum(graph.first_edge.begin(), graph.first_edge.end(), graph.first_edge.begin());
    graph.partners = default_values<int>(graph.first_edge.back(), control);
    graph.similarities = default_values<double>(graph.first_edge.back(), control);

    std::vector<Index> next = graph.first_edge;
    for_each_edge(table, control, [&](int i, const Neighbour& j) {
        const double similarity = std::exp(-j.squared_distance / (sigma[i] * sigma[j.point]));
        for (const auto& [from, to] : {std::pair{i, j.point}, std::pair{j.point, i}}) {
            graph.partners[next[from]] = to;
            graph.similarities[next[from]++] = similarity;
            graph.degrees[from] += similarity;
        }
    });
    return graph;
}

SweepOrder sweep_order(const Graph& graph, const Control& control) {
    return graph.degrees.size() <= 16'384 ? order_in_waves(graph, control) : order_in_patches(graph, control);
}

Graph renumbered(const Graph& graph, const std::vector<int>& order, const Control& control) {
    std::vector<int> place_of(order.size());
    for (int place = 0; place < std::ssize(order); ++place) place_of[order[place]] = place;
    Graph result{.first_edge = {0}};
    result.partners.reserve(graph.partners.size());
    result.similarities.reserve(graph.partners.size());
    for (const int point : order) {
        if (result.degrees.size() % 4096 == 0) control.check();
        for (Index edge = graph.first_edge[point]; edge < graph.first_edge[point + 1]; ++edge) {
            result.partners.push_back(place_of[graph.partners[edge]]);
            result.similarities.push_back(graph.similarities[edge]);
        }
        result.first_edge.push_back(std::ssize(result.partners));
        result.degrees.push_back(graph.degrees[point]);
    }
    return result;
}

}  // namespace plml
