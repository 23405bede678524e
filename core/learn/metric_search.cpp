#include "core/learn/metric_search.h"

#include "core/base/parallel.h"
#include "core/search/own_metric_search.h"

#include <algorithm>

namespace plml {

MetricSearch::MetricSearch(Model model, const Control& control, std::shared_ptr<const TrainingSet> among)
    : model_(std::move(model)),
      among_(among ? std::move(among) : model_.training_set),
      basis_(model_.floored_basis()) {
    if (model_.has_metrics()) local_search_ = among_->search->under(basis_, control);
    if (has_own_metrics()) local_search_ = make_own_metric_search(among_->labelled, *among_->search, control);
}

Matrix MetricSearch::weights_at(const Matrix& queries, const Control& control) const {
    if (model_.anchors.rows() == 1) return Matrix::Ones(queries.rows(), 1);
    return method_spec(model_.settings.method).weights_at(model_, queries, control);
}

Matrix MetricSearch::metric_at(const Vector& query) const {
    return has_own_metrics() ? basis_metric(own_metrics_at(query), 0) : mix_metric(basis_, weights_at(query));
}

Matrix MetricSearch::own_metrics_at(const Matrix& queries, const Control& control) const {
    return method_spec(model_.settings.method).metrics_at(model_, queries, control);
}

NeighbourTable MetricSearch::neighbours(const Matrix& queries, int count, const Control& control,
                                        std::optional<int> only_class) const {
    return class_finder(queries, control)(count, only_class);
}

FindNeighbours MetricSearch::finder(const Matrix& queries, const Control& control) const {
    return [find = class_finder(queries, control)](int count) { return find(count, {}); };
}

Index MetricSearch::block_size() const {
    return has_own_metrics() ? std::clamp<Index>(1'000'000 / basis_.cols(), 4, 256)
                             : among_->search->block_size();
}

MetricSearch::FindInClass MetricSearch::class_finder(const Matrix& queries, const Control& control) const {
    const auto search = [this, &control](const Matrix& some, const Matrix& weights, int count,
                                         std::optional<int> only_class) {
        const SearchRequest request{.queries = some,
                                    .weights = local_search_ ? &weights : nullptr,
                                    .count = count,
                                    .only_class = only_class};
        return (local_search_ ? *local_search_ : *among_->search).search(request, control.silent()).nearest;
    };
    if (!has_own_metrics() || queries.rows() <= block_size()) {
        Matrix weights;
        if (local_search_)
            weights = has_own_metrics() ? own_metrics_at(queries, control) : weights_at(queries, control);
        return [search, &queries, weights = std::move(weights)](int count, std::optional<int> only_class) {
            return search(queries, weights, count, only_class);
        };
    }
    return [this, search, &queries, &control](int count, std::optional<int> only_class) {
        NeighbourTable all(queries.rows(), count);
        parallel_blocks(
            queries.rows(), block_size(), control, "Finding neighbours", [&](Index begin, Index end) {
                const Matrix some = queries.middleRows(begin, end - begin);
                const NeighbourTable part = search(some, own_metrics_at(some, control), count, only_class);
                for (Index i = begin; i < end; ++i)
                    std::ranges::copy(part.of(i - begin), all.places(i).begin());
            });
        return all;
    };
}

}  // namespace plml
