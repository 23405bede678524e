#pragma once

#include "core/data/model_space.h"
#include "core/search/neighbour_search.h"

#include <memory>

namespace plml {

/// The training rows in model space. Rows with the same values and label are one point.
struct TrainingSet {
    ModelSpace space;
    int classes = 0;
    /// Of two classes, the rarer in the whole data set, so that every split of it names the same one.
    std::optional<int> rarer_class;
    std::shared_ptr<const LabelledPoints> labelled;
    std::vector<int> counts;        ///< How many rows each point stands for.
    std::vector<int> point_of_row;  ///< For each training row, in their order.
    Rows rows;                      ///< Each point's first row in the data set.
    std::vector<int> groups;        ///< Of those rows. Empty if the data has none.
    std::vector<int> row_numbers;   ///< The identities of those rows.
    std::unique_ptr<NeighbourSearch> search;
    Warnings warnings;

    const Matrix& points() const { return labelled->points; }
    const std::vector<int>& labels() const { return labelled->labels; }
    Index size() const { return points().rows(); }
    Index dimensions() const { return points().cols(); }
};

/// Throws InputError unless the rows hold two classes or more.
void require_two_classes(const Dataset& data, const Rows& rows);

TrainingSet make_training_set(const Dataset& data, const Rows& rows, ModelSpace space,
                              const Control& control = {});

}  // namespace plml
