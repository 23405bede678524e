#include "core/base/parallel.h"
#include "core/evaluate/yardsticks.h"

#include <numeric>
#include <utility>

namespace plml {
namespace {

constexpr int forest_size = 100;
/// Each tree draws its own, so that the forest still sees all rows of a larger table.
constexpr Index most_rows_of_a_tree = 20'000;
constexpr int rank_count = 256;

/// A row for each feature, in which each cell is replaced by its rank among that feature's cuts.
using RankedCells = Eigen::Matrix<std::uint8_t, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// The training rows, and then the queries.
RankedCells ranked_cells(const PlainSplit& split, const Control& control) {
    const Index count = split.training.rows();
    RankedCells ranks(split.training.cols(), count + split.queries.rows());
    parallel_each(ranks.rows(), 8, control, [&](Index j) {
        const Vector column = split.training.col(j);
        std::vector<double> values(column.begin(), column.end());
        std::ranges::sort(values);
        values.erase(std::ranges::unique(values).begin(), values.end());
        std::vector<double> cuts;
        const std::size_t step = 1 + (values.size() - 1) / rank_count;
        for (std::size_t i = step; i < values.size(); i += step)
            cuts.push_back(std::midpoint(values[i - 1], values[i]));
        for (Index i = 0; i < ranks.cols(); ++i) {
            const double value = i < count ? column[i] : split.queries(i - count, j);
            ranks(j, i) = static_cast<std::uint8_t>(std::ranges::lower_bound(cuts, value) - cuts.begin());
        }
    });
    return ranks;
}

/// One tree. It is never stored: the queries go down it as it grows, and it grows only where they go.
class VotingTree {
public:
    VotingTree(const PlainSplit& split, const RankedCells& ranks, Random random)
        : split_(split),
          ranks_(ranks),
          random_(random),
          features_(index_range(ranks.rows())),
          in_node_(split.classes),
          on_left_(split.classes) {}

    /// The class that it gives each query.
    std::vector<int> votes(const Control& control) {
        const Index count = split_.training.rows();
        Rows drawn(std::min(count, most_rows_of_a_tree));
        for (int& row : drawn) row = random_.below(count);
        Rows asked(split_.queries.rows());
        std::iota(asked.begin(), asked.end(), count);
        std::vector<int> votes(asked.size());
        std::vector<std::array<std::span<int>, 2>> nodes{{drawn, asked}};
        for (int grown = 0; !nodes.empty(); ++grown) {
            const auto [rows, queries] = nodes.back();
            nodes.pop_back();
            if (queries.empty()) continue;
            if (grown % 16 == 0) control.check();
            const Cut cut = best_cut(rows);
            if (cut.feature < 0) {
                for (const int query : queries)
                    votes[query - count] = split_.labels[rows[random_.below(std::ssize(rows))]];
                continue;
            }
            const auto part = [&](std::span<int> some) {
                const auto goes_left = [&](int row) {
                    return std::cmp_less_equal(ranks_(cut.feature, row), cut.rank);
                };
                return some.size() - std::ranges::stable_partition(some, goes_left).size();
            };
            const std::size_t left_rows = part(rows);
            const std::size_t left_queries = part(queries);
            nodes.push_back({rows.first(left_rows), queries.first(left_queries)});
            nodes.push_back({rows.subspan(left_rows), queries.subspan(left_queries)});
        }
        return votes;
    }

private:
    struct Cut {
        int feature = -1;
        int rank = 0;
        /// Each side's squared class sizes over its own size, which grows as Gini's impurity falls.
        double purity = 0;
    };

    /// Among √d features, or as many more as it takes to find one. Of no feature if the rows cannot be
    /// parted.
    Cut best_cut(std::span<const int> rows) {
        double squares = 0;
        for (const int row : rows) squares += 2 * in_node_[split_.labels[row]]++ + 1;
        const bool mixed = in_node_[split_.labels[rows.front()]] < std::ssize(rows);
        const auto usual = static_cast<Index>(std::sqrt(features_.size()));
        Cut best;
        for (Index tried = 0; mixed && tried < std::ssize(features_) && (tried < usual || best.feature < 0);
             ++tried) {
            std::swap(features_[tried], features_[tried + random_.below(std::ssize(features_) - tried)]);
            try_feature(features_[tried], rows, squares, best);
        }
        for (const int row : rows) in_node_[split_.labels[row]] = 0;
        return best;
    }

    void try_feature(int feature, std::span<const int> rows, double squares, Cut& best) {
        if (!sort_by(feature, rows)) return;
        double left = 0;
        double right = squares;
        for (std::size_t i = 1; i < sorted_.size(); ++i) {
            const int label = sorted_[i - 1] & 0xffff;
            right -= 2 * (in_node_[label] - on_left_[label]) - 1;
            left += 2 * on_left_[label]++ + 1;
            const int below = sorted_[i - 1] >> 16;
            const int above = sorted_[i] >> 16;
            if (below == above) continue;
            const double purity =
                left / static_cast<double>(i) + right / static_cast<double>(sorted_.size() - i);
            if (purity > best.purity) best = {feature, (below + above) / 2, purity};
        }
        for (const int key : sorted_) on_left_[key & 0xffff] = 0;
    }

    /// Puts each row's rank above its label, in order of rank. False if all ranks are the same.
    bool sort_by(int feature, std::span<const int> rows) {
        const auto rank_of = [cells = &ranks_(feature, 0)](int row) -> int { return cells[row]; };
        if (std::ranges::all_of(rows, [&](int row) { return rank_of(row) == rank_of(rows.front()); }))
            return false;
        const auto key_of = [&](int row) { return rank_of(row) << 16 | split_.labels[row]; };
        sorted_.resize(rows.size());
        if (rows.size() < 32) {
            std::ranges::transform(rows, sorted_.begin(), key_of);
            std::ranges::sort(sorted_);
            return true;
        }
        std::array<int, rank_count> ends{};
        for (const int row : rows) ++ends.at(rank_of(row));
        std::partial_sum(ends.begin(), ends.end(), ends.begin());
        for (const int row : rows) sorted_[--ends.at(rank_of(row))] = key_of(row);
        return true;
    }

    const PlainSplit& split_;
    const RankedCells& ranks_;
    Random random_;
    std::vector<int> features_;
    /// By class. Both are 0 between nodes.
    std::vector<int> in_node_;
    std::vector<int> on_left_;
    std::vector<int> sorted_;
};

}  // namespace

Matrix random_forest(const PlainSplit& split, Random random, const Control& control) {
    const RankedCells ranks = ranked_cells(split, control);
    std::vector<Random> draws;
    while (draws.size() < forest_size) draws.push_back(random.fork());
    std::vector<std::vector<int>> votes(forest_size);
    parallel_each(forest_size, 1, control,
                  [&](Index tree) { votes[tree] = VotingTree(split, ranks, draws[tree]).votes(control); });
    Matrix counts = Matrix::Zero(split.queries.rows(), split.classes);
    for (const std::vector<int>& of_tree : votes) {
        for (Index i = 0; i < counts.rows(); ++i) ++counts(i, of_tree[i]);
    }
    return counts / forest_size;
}

}  // namespace plml
