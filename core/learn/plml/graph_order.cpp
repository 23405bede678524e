#include "core/learn/plml/graph_order.h"

#include <algorithm>

namespace plml {

std::vector<int> cache_friendly_order(const Graph& graph, const Control& control) {
    std::vector<int> order;
    std::vector<bool> reached(graph.degrees.size());
    const auto reach = [&](int point) {
        if (!reached[point]) order.push_back(point);
        reached[point] = true;
    };
    for (int unreached = 0, next = 0; next < std::ssize(reached); ++next) {
        if (next % 4096 == 0) control.check();
        while (next == std::ssize(order)) reach(unreached++);
        for (Index edge = graph.first_edge[order[next]]; edge < graph.first_edge[order[next] + 1]; ++edge)
            reach(graph.partners[edge]);
    }

    constexpr Index window = 128;
    const auto edges = [&](int point) {
        return std::pair(graph.first_edge[point + 1] - graph.first_edge[point], point);
    };
    for (Index first = 0; first < std::ssize(order); first += window) {
        if (first % 4096 == 0) control.check();
        std::ranges::sort(std::span(order).subspan(first, std::min(window, std::ssize(order) - first)), {},
                          edges);
    }
    return order;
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
