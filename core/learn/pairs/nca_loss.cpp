#include "core/learn/pairs/nca_loss.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace plml {

void NcaLoss::refresh(const Matrix& map, const Control& control) {
    constexpr int near_of_own_class = 20;
    constexpr int near_of_others = 20;
    if (set_.size() <= most_for_all_pairs) {
        for (Index i = 0; i < set_.size(); ++i) {
            partners_[i].resize(set_.size());
            std::iota(partners_[i].begin(), partners_[i].end(), 0);
            partners_[i].erase(partners_[i].begin() + i);
        }
        return;
    }
    const SearchResult found = neighbours_under(map, near_of_own_class, near_of_others, control).second;
    for (Index i = 0; i < set_.size(); ++i) {
        partners_[i].clear();
        for (const NeighbourTable* table : {&found.same_class, &found.nearest}) {
            for (const Neighbour& near : table->of(i)) partners_[i].push_back(near.point);
        }
    }
}

double NcaLoss::unsettledness(double before, double after) const {
    return std::abs(before - after) / static_cast<double>(set_.size());
}

LossValue NcaLoss::of_point(Index point, std::span<double> distances) const {
    // Beyond this a chance is below 1e-9 of the nearest one's.
    constexpr double negligible = 21;
    const double nearest = std::ranges::min(distances);
    const auto is_own = [&](std::size_t k) {
        return set_.labels()[partners_[point][k]] == set_.labels()[point];
    };
    double all = 0;
    double own = 0;
    for (std::size_t k = 0; k < distances.size(); ++k) {
        const double beyond = distances[k] - nearest;
        all += distances[k] = beyond < negligible ? std::exp(-beyond) : 0;
        own += is_own(k) ? distances[k] : 0;
    }
    const double right = own / all;
    for (std::size_t k = 0; k < distances.size(); ++k) distances[k] *= ((is_own(k) ? 1 : 0) - right) / all;
    return {{1 - right}, 1 - right};
}

}  // namespace plml
