#include "core/search/neighbour_search.h"

#include "core/base/linear_algebra.h"
#include "core/base/parallel.h"
#include "core/data/dataset.h"

#include <algorithm>
#include <map>
#include <stdexcept>

namespace plml {
namespace {

/// Far enough to be beyond any point, and near enough that no metric makes its distance overflow.
constexpr double farthest_query = 1e45;

/// Nothing bounds an arbitrary metric, so every point is measured.
class ExhaustiveSearch final : public NeighbourSearch {
public:
    explicit ExhaustiveSearch(const LabelledPoints& source) {
        constexpr std::size_t rows_in_cache = 240;
        std::map<int, std::size_t> open;
        for (int point = 0; point < source.points.rows(); ++point) {
            const int label = source.labels[point];
            if (!open.contains(label) || runs_[open[label]].points.size() == rows_in_cache) {
                open[label] = runs_.size();
                runs_.push_back({label});
            }
            runs_[open[label]].points.push_back(point);
        }
        for (Run& run : runs_) run.positions = gather_rows(source.points, run.points);
    }

    std::unique_ptr<NeighbourSearch> under(const Matrix& /*basis*/,
                                           const Control& /*control*/) const override {
        throw std::logic_error("The queries bring their own metrics.");
    }
    Index block_size() const override { return 16; }

private:
    /// Some points of one class.
    struct Run {
        int label;
        Rows points;
        Matrix positions;
    };

    void search_block(const SearchRequest& request, Index begin, Index end, SearchResult& result,
                      const Control& control) const override {
        const Index d = request.queries.cols();
        for (Index i = begin; i < end; ++i) {
            control.check();
            const Matrix metric = Matrix::Map(row_data(*request.weights, i), d, d);
            NearestList list = result.nearest.list(i);
            for (const Run& run : runs_) {
                if (request.only_class.value_or(run.label) != run.label) continue;
                const Matrix differences = run.positions.rowwise() - request.queries.row(i);
                const Matrix mapped = product(differences, metric);
                for (Index j = 0; j < mapped.rows(); ++j)
                    list.offer({std::max(0.0, mapped.row(j).dot(differences.row(j))), run.points[j]});
            }
        }
    }

    std::vector<Run> runs_;
};

}  // namespace

Matrix within_reach(const Matrix& queries) {
    return queries.array().isNaN().select(0, queries.cwiseMin(farthest_query).cwiseMax(-farthest_query));
}

SearchResult NeighbourSearch::search(const SearchRequest& request, const Control& control) const {
    const bool in_reach = (request.queries.array().abs() <= farthest_query).all();
    const Matrix moved = in_reach ? Matrix() : within_reach(request.queries);
    const SearchRequest tame{
        in_reach ? request.queries : moved, request.weights,   request.count, request.same_class,
        request.queries_are_points,         request.only_class};
    const Index queries = request.queries.rows();
    SearchResult result{{queries, request.count, control}, {queries, request.same_class, control}};
    parallel_blocks(queries, block_size(), control, "Finding neighbours",
                    [&](Index begin, Index end) { search_block(tame, begin, end, result, control); });
    return result;
}

std::unique_ptr<NeighbourSearch> make_search(const std::shared_ptr<const LabelledPoints>& points,
                                             const Control& control) {
    const Index dimensions = points->points.cols();
    // Beyond three dimensions a tree beats the scan only on many points.
    const bool tree_pays =
        dimensions <= 3 || (dimensions <= most_tree_dimensions && points->points.rows() > 20'000);
    return tree_pays ? make_tree_search(*points, control) : make_scan_search(points, control);
}

std::unique_ptr<NeighbourSearch> make_own_metric_search(const std::shared_ptr<const LabelledPoints>& points,
                                                        const NeighbourSearch& plain,
                                                        const Control& control) {
    const Index d = points->points.cols();
    // A tree mixes each query's metric before it searches, and any matrix is a mix of those with a single 1.
    if (d <= 3) return plain.under(Matrix::Identity(d * d, d * d), control);
    return std::make_unique<ExhaustiveSearch>(*points);
}

}  // namespace plml
