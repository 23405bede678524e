#pragma once

#include "core/base/errors.h"
#include "core/data/dataset.h"
#include "core/data/random.h"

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

}  // namespace plml
