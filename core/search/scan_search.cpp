#include "core/search/scan_search.h"

#include "core/base/parallel.h"
#include "core/search/distance_terms.h"
#include "core/search/panels.h"
#include "core/search/screen_kernel.h"

#include <algorithm>
#include <bit>

namespace plml {
namespace {

/// Up to six queries that go through the panels together.
class QueryGroup {
public:
    QueryGroup(const DistanceTerms& terms, const SearchRequest& request, Index begin, Index end)
        : request_(request), begin_(begin), factors_(terms.count() * group_queries) {
        for (Index i = begin; i < end; ++i) {
            const double* weights = request.weights ? row_data(*request.weights, i) : nullptr;
            const QueryTerms& query =
                queries_.emplace_back(terms.of_query(row_data(request.queries, i), weights));
            for (Index term = 0; term < terms.count(); ++term) {
                factors_[term * group_queries + i - begin] = static_cast<float>(query.factors[term]);
            }
        }
    }

    void scan(const Panels& panels, const Panels::Run& run, const LabelledPoints& source,
              SearchResult& result) const {
        std::array<NearestList, group_queries> lists;
        std::array<float, group_queries> limits{};
        limits.fill(-std::numeric_limits<float>::infinity());
        for (Index q = 0; q < std::ssize(queries_); ++q) {
            const bool own = request_.same_class > 0 && source.labels[begin_ + q] == run.label;
            lists[q] = (own ? result.same_class : result.nearest).list(begin_ + q);
            limits[q] = queries_[q].score_limit(lists[q].reach());
        }
        PanelHits hits{};
        for (Index panel = run.first;; ++panel) {
            panel = screen_panels(factors_.data(), limits.data(), panels.values.data(), panels.terms, panel,
                                  run.last, hits);
            if (panel == run.last) return;
            for (Index q = 0; q < std::ssize(queries_); ++q) {
                if (hits[q] == 0) continue;
                measure(q, hits[q], &panels.points[panel * panel_points], source.points, lists[q]);
                limits[q] = queries_[q].score_limit(lists[q].reach());
            }
        }
    }

private:
    void measure(Index q, unsigned hits, const int* candidates, const Matrix& points,
                 NearestList& list) const {
        const Index self = request_.queries_are_points ? begin_ + q : -1;
        for (; hits != 0; hits &= hits - 1) {
            const int point = candidates[std::countr_zero(hits)];
            if (point < 0 || point == self) continue;
            list.offer({queries_[q].distance(row_data(points, point), points.cols()), point});
        }
    }

    const SearchRequest& request_;
    Index begin_;
    std::vector<QueryTerms> queries_;
    std::vector<float> factors_;
};

class ScanSearch final : public NeighbourSearch {
public:
    ScanSearch(std::shared_ptr<const LabelledPoints> source, const Matrix& basis, const Control& control)
        : source_(std::move(source)),
          terms_(source_->points, basis),
          panels_(pack_panels(
              source_->labels, terms_.count(),
              [this](std::span<const int> rows) { return terms_.of_points(source_->points, rows); },
              control)) {}

    std::unique_ptr<NeighbourSearch> under(const Matrix& basis, const Control& control) const override {
        return std::make_unique<ScanSearch>(source_, basis, control);
    }

    /// Smaller in many dimensions, where each query holds a large matrix.
    Index block_size() const override { return group_queries * (source_->points.cols() > 128 ? 4 : 16); }

private:
    void search_block(const SearchRequest& request, Index begin, Index end, SearchResult& result,
                      const Control& control) const override {
        std::vector<QueryGroup> groups;
        groups.reserve(block_count(end - begin, group_queries));
        for (Index i = begin; i < end; i += group_queries) {
            groups.emplace_back(terms_, request, i, std::min(i + group_queries, end));
        }
        for (const Panels::Run& run : panels_.runs) {
            control.check();
            if (request.only_class.value_or(run.label) != run.label) continue;
            for (const QueryGroup& group : groups) group.scan(panels_, run, *source_, result);
        }
    }

    std::shared_ptr<const LabelledPoints> source_;
    DistanceTerms terms_;
    Panels panels_;
};

}  // namespace

std::unique_ptr<NeighbourSearch> make_scan_search(std::shared_ptr<const LabelledPoints> points) {
    return std::make_unique<ScanSearch>(std::move(points), Matrix(), Control());
}

}  // namespace plml
