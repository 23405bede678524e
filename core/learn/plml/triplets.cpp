#include "core/learn/plml/triplets.h"

#include "core/base/parallel.h"

#include <algorithm>

namespace plml {

Triplets choose_triplets(const SearchResult& neighbours, int k1, int k2, const Control& control,
                         const Triplets* earlier) {
    Triplets triplets;
    for (Index i = 0; i < neighbours.nearest.size(); ++i) {
        if (i % 4096 == 0) control.check();
        const auto targets = neighbours.same_class.of(i, k1);
        const auto impostors = neighbours.nearest.of(i, k2);
        for (const Neighbour& target : targets) triplets.partners.push_back(target.point);
        for (const Neighbour& impostor : impostors) triplets.partners.push_back(impostor.point);
        for (const int old : earlier ? earlier->impostors(i) : std::span<const int>()) {
            if (std::ranges::count(impostors, old, &Neighbour::point) == 0) triplets.partners.push_back(old);
        }
        triplets.target_counts.push_back(static_cast<int>(targets.size()));
        triplets.first_pair.push_back(std::ssize(triplets.partners));
        triplets.first_triplet.push_back(triplets.size() +
                                         std::ssize(targets) * std::ssize(triplets.impostors(i)));
    }
    return triplets;
}

Triplets renumbered(const Triplets& triplets, const std::vector<int>& order, const Control& control) {
    std::vector<int> numbers(order.size());
    for (int number = 0; const int point : order) numbers[point] = number++;
    Triplets result;
    result.partners.reserve(triplets.partners.size());
    for (const int i : order) {
        if (result.points() % 4096 == 0) control.check();
        for (const int partner : triplets.pairs(i)) result.partners.push_back(numbers[partner]);
        result.target_counts.push_back(triplets.target_counts[i]);
        result.first_pair.push_back(std::ssize(result.partners));
        result.first_triplet.push_back(result.size() + triplets.first_triplet[i + 1] -
                                       triplets.first_triplet[i]);
    }
    return result;
}

Vector carried_over(const Vector& values, const Triplets& from, const Triplets& to) {
    if (&from == &to) return values;
    Vector carried(to.size());
    parallel_each(to.points(), 2048, {}, [&](Index i) {
        const auto targets = from.targets(i);
        const auto impostors = from.impostors(i);
        to.for_each(i, [&](Index triplet, Index target, Index impostor) {
            const Index row = std::ranges::find(targets, to.partners[target]) - targets.begin();
            const Index column = std::ranges::find(impostors, to.partners[impostor]) - impostors.begin();
            const bool is_old = row < std::ssize(targets) && column < std::ssize(impostors);
            carried[triplet] =
                is_old ? values[from.first_triplet[i] + row * std::ssize(impostors) + column] : 0;
        });
    });
    return carried;
}

double typical_squared_length(const Matrix& points, const Triplets& triplets, const Control& control) {
    std::vector<double> lengths = default_values<double>(triplets.partners.size(), control);
    parallel_each(triplets.points(), 2048, control, [&](Index i) {
        for (Index pair = triplets.first_pair[i]; pair < triplets.first_pair[i + 1]; ++pair) {
            lengths[pair] = (points.row(i) - points.row(triplets.partners[pair])).squaredNorm();
        }
    });
    std::erase(lengths, 0.0);
    if (lengths.empty()) return 1;
    control.check();
    const auto middle = lengths.begin() + std::ssize(lengths) / 2;
    std::ranges::nth_element(lengths, middle);
    return lengths.size() % 2 == 1 ? *middle : (*middle + *std::max_element(lengths.begin(), middle)) / 2;
}

}  // namespace plml
