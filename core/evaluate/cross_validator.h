#pragma once

#include "core/base/errors.h"
#include "core/data/dataset.h"
#include "core/data/random.h"
#include "core/learn/pipeline.h"
#include "core/learn/vote.h"

namespace plml {

struct Fold {
    Rows training;
    Rows held_out;
};

/// Stratified folds of `rows`. The copies of a row stay together, as do the rows of one group. There are
/// fewer folds than asked for if there are too few such units; with fewer than two, throws InputError. An
/// outsized unit trains in every fold.
std::vector<Fold> make_folds(const Dataset& data, const Rows& rows, int count, Random random);

/// Where they leave rows unscored, or differ much in size.
Warnings fold_warnings(const std::vector<Fold>& folds);

/// How many rows the folds hold out in all.
Index scored_in(const std::vector<Fold>& folds);

/// What is learned from: some rows of a data set, and any anchors that the user pinned.
struct TrainingSubset {
    std::shared_ptr<const Dataset> data;
    Rows rows;
    Matrix pinned_anchors;

    Index cells() const { return std::ssize(rows) * data->dimensions(); }
    bool has_many_rows() const { return rows.size() >= 3000; }
    /// Whether a whole search would take minutes, so that it must try fewer settings.
    bool is_large() const { return has_many_rows() || cells() > 200'000; }
    bool is_huge() const { return cells() > 1'000'000; }
};

/// False if the rows have one class only, or do not differ. A small fold may be so, and then answers with its
/// majority.
bool can_learn_from(const Dataset& data, const Rows& rows);

/// Scores many settings on the same folds. Each fold keeps its pipeline, so stages that settings share are
/// done once.
class CrossValidator {
public:
    /// What the scores are for. A search only has to rank settings, and may be rougher.
    enum class Use { scoring, searching };

    /// Ten folds for small data, else five, and three for huge data, where each costs more and says more. A
    /// search on many rows takes three too, and starts each training from the fold's last one.
    /// On smaller data those savings led it to worse settings.
    CrossValidator(TrainingSubset subset, int seed, Use use = Use::scoring);

    /// What the folds [first, last) add to the score that the settings aim at, for each way of voting, from
    /// one training for each fold. Only the first rule may have an automatic k, or be other than soft. It is
    /// in rows: all folds together give `scored_rows()` at best.
    Vector merit_in_folds(Index first, Index last, const Settings& settings,
                          const std::vector<VoteRule>& vote_rules, const Control& control);
    /// From 0 to 1: the accuracy, unless the settings aim at something else.
    double score(const Settings& settings, const Control& control);
    Warnings warnings() const { return fold_warnings(folds_); }
    Index scored_rows() const { return scored_in(folds_); }

    int fold_count() const { return static_cast<int>(folds_.size()); }

private:
    Vector merit_in_fold(std::size_t fold, const Settings& settings, const std::vector<VoteRule>& vote_rules,
                         const Control& control);

    TrainingSubset subset_;
    bool warm_;
    std::vector<Fold> folds_;
    /// For each class, what one of its rows is worth if all classes count the same.
    Vector balanced_worth_;
    std::vector<Pipeline> pipelines_;
};

}  // namespace plml
