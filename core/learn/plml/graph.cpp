#include "core/learn/plml/graph.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <cmath>
#include <numeric>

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

}  // namespace

Graph Graph::without_edges(Index points) {
    return {.first_edge = std::vector<Index>(points + 1), .degrees = std::vector<double>(points)};
}

Graph build_graph(const SearchResult& neighbours, int k, const Control& control) {
    const NeighbourTable table = nearest_of_any_class(neighbours, k, control);
    std::vector<double> sigma(table.size(), 1e-12);
    for (Index i = 0; i < table.size(); ++i) {
        if (!table.of(i).empty())
            sigma[i] = std::max(sigma[i], std::sqrt(table.of(i).back().squared_distance));
    }

    Graph graph = Graph::without_edges(table.size());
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

}  // namespace plml
