#include "core/learn/pair_loss.h"

#include "core/base/linear_algebra.h"
#include "core/base/parallel.h"
#include "core/base/system.h"
#include "core/learn/plml/triplets.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace plml {

std::pair<std::shared_ptr<const LabelledPoints>, SearchResult> PairLoss::neighbours_under(
    const Matrix& map, int same_class, int other_classes, const Control& control) const {
    const auto mapped = std::make_shared<LabelledPoints>(
        LabelledPoints{product(set_.points(), map.transpose()), set_.labels()});
    const SearchRequest request{.queries = mapped->points,
                                .count = other_classes,
                                .same_class = same_class,
                                .queries_are_points = true};
    return {mapped, make_search(mapped, control)->search(request, control.silent())};
}

double NcaLoss::natural_scale() const {
    const Matrix& points = set_.points();
    const double variance =
        (points.rowwise() - points.colwise().mean()).squaredNorm() / static_cast<double>(points.size());
    return 1 / std::sqrt(std::max(variance, 1e-60));
}

void NcaLoss::refresh(const Matrix& map, const Control& control) {
    constexpr int near_of_own_class = 20;
    constexpr int near_of_others = 20;
    if (set_.size() <= most_for_all_pairs) {
        for (Index i = 0; i < set_.size(); ++i) {
            partners_[i] = set_.all_points();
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

LmnnLoss::LmnnLoss(const TrainingSet& set, int targets, double tolerance, const Control& control)
    : PairLoss(set), least_rounding_(std::clamp(20 * tolerance, 1e-3, 0.5)) {
    const SearchRequest request{
        .queries = set.points(), .count = 1, .same_class = targets, .queries_are_points = true};
    const Triplets found = choose_triplets(set.search->search(request, control), targets, 1, control);
    target_counts_ = found.target_counts;
    for (Index i = 0; i < set.size(); ++i)
        partners_[i].assign(found.targets(i).begin(), found.targets(i).end());
    natural_scale_ = 1 / std::sqrt(std::max(typical_squared_length(set.points(), found, control), 1e-60));
}

void LmnnLoss::refresh(const Matrix& map, const Control& control) {
    // Some that are still outside the margin come along, and keep the next round from running into them.
    constexpr int nearest_impostors = 12;
    rounding_ = std::max(rounding_ / 3, least_rounding_);
    const auto found = neighbours_under(map, 1, nearest_impostors, control);
    const Matrix& mapped = found.first->points;
    const auto distance = [&](Index a, Index b) {
        return squared_distance(row_data(mapped, a), row_data(mapped, b), mapped.cols());
    };
    parallel_blocks(set_.size(), 64, control.silent(), "", [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i) {
            Rows& partners = partners_[i];
            if (target_counts_[i] == 0) continue;
            double reach = 0;
            for (const int target : std::span(partners).first(target_counts_[i]))
                reach = std::max(reach, 1 + distance(i, target));
            const std::span<const Neighbour> nearest = found.second.nearest.of(i);
            for (const Neighbour& near : nearest) partners.push_back(near.point);
            const Index others = nearest.back().squared_distance < reach ? set_.size() : 0;
            for (int k = 0; k < others; ++k) {
                if (set_.labels()[k] != set_.labels()[i] && distance(i, k) < reach) partners.push_back(k);
            }
            std::sort(partners.begin() + target_counts_[i], partners.end());
            partners.erase(std::unique(partners.begin() + target_counts_[i], partners.end()), partners.end());
            partners.shrink_to_fit();
        }
        if (begin % 4096 == 0)
            require_memory(4.0 * 4096 * static_cast<double>(partners_[begin].size()),
                           "Keeping LMNN's impostors");
    });
}

double LmnnLoss::unsettledness(double before, double after) const {
    return rounding_ > least_rounding_ ? 1 : std::abs(before - after) / std::max(after, 1e-9);
}

LossValue LmnnLoss::of_point(Index point, std::span<double> distances) const {
    const std::span<double> targets = distances.first(target_counts_[point]);
    LossValue value;
    if (targets.empty()) return value;
    // No setting allows more targets.
    std::array<double, 100> slopes;
    std::fill_n(slopes.begin(), targets.size(), 0.5);
    for (const double target : targets) value.terms[lmnn_pull] += target / 2;
    value.minimised = value.terms[lmnn_pull];
    const double reach = 1 + std::ranges::max(targets) + rounding_ / 2;
    for (double& impostor : distances.subspan(targets.size())) {
        const double distance = std::exchange(impostor, 0);
        for (std::size_t j = 0; distance < reach && j < targets.size(); ++j) {
            const double violation = 1 + targets[j] - distance;
            const double slope = std::clamp(violation / rounding_ + 0.5, 0.0, 1.0);
            value.terms[lmnn_margins] += std::max(violation, 0.0) / 2;
            value.minimised += (slope < 1 ? rounding_ * slope * slope / 2 : violation) / 2;
            slopes[j] += slope / 2;
            impostor -= slope / 2;
        }
    }
    std::copy_n(slopes.begin(), targets.size(), targets.begin());
    return value;
}

}  // namespace plml
