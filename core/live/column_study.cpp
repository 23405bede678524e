#include "core/live/column_study.h"

namespace plml {

ColumnStudy::ColumnStudy(const Snapshot& trained, const Control& control)
    : snapshot_(trained.placed->scored_rows() > 0
                    ? trained
                    : trained_snapshot(with_holdout(trained.project, usual_holdout), control)) {
    const PlacedRows& placed = *snapshot_.placed;
    unseen_ = placed.scored_table->subset(
        {placed.table_rows.begin() + placed.training_rows, placed.table_rows.end()});
}

ColumnRanking ColumnStudy::of_rows(const Rows& group, const Control& control) const {
    return rank_columns(snapshot_.fit()->classifier, *snapshot_.project.data, unseen_, group, control);
}

ColumnRanking ColumnStudy::of_class(int label, const Control& control) const {
    Rows group = unseen_.all_rows();
    std::erase_if(group, [&](int row) { return unseen_.labels[row] != label; });
    return of_rows(group, control);
}

std::vector<ColumnRanking> ColumnStudy::of_selection(const std::vector<int>& ids,
                                                     const Control& control) const {
    const PlacedRows& placed = *snapshot_.placed;
    const std::set<int> selected(ids.begin(), ids.end());
    std::vector<bool> inside(unseen_.size());
    for (Index i = 0; i < unseen_.size(); ++i)
        inside[i] = selected.contains(placed.ids[placed.training_rows + i]);
    if (std::ranges::count(inside, true) == 0) {
        const Classifier& classifier = snapshot_.fit()->classifier;
        const NeighbourTable nearest =
            classifier.neighbours(placed.points.bottomRows(unseen_.size()), 1, control);
        for (Index i = 0; i < unseen_.size(); ++i)
            inside[i] =
                selected.contains(classifier.model().training_set->row_numbers[nearest.of(i).front().point]);
    }
    return {of_rows(rows_where(inside, true), control), of_rows(rows_where(inside, false), control)};
}

}  // namespace plml
