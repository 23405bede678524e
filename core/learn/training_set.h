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
    std::vector<int> row_numbers;   ///< The identities of those rows.
    /// The points of one group, or the copies of one row, share a unit, and must not score each other.
    std::vector<int> units;
    /// Whether a point's rows are only equal by chance, and so may.
    std::vector<bool> repeats_by_chance;
    int largest_unit = 1;  ///< In points.
    std::unique_ptr<NeighbourSearch> search;
    Warnings warnings;

    const Matrix& points() const { return labelled->points; }
    const std::vector<int>& labels() const { return labelled->labels; }
    Rows all_points() const { return index_range(size()); }
    /// In rows.
    Vector class_sizes() const;
    Index size() const { return points().rows(); }
    Index dimensions() const { return points().cols(); }
};

/// Throws InputError unless the rows hold two classes or more.
void require_two_classes(const Dataset& data, const Rows& rows);

TrainingSet make_training_set(const Dataset& data, const Rows& rows, ModelSpace space,
                              const Control& control = {});

/// Some of the points, as a set of their own. It knows nothing of their rows but their counts.
std::shared_ptr<const TrainingSet> part_of(const TrainingSet& set, const Rows& points,
                                           const Control& control);

/// A search for the neighbours of some queries, which is told how many to find.
using FindNeighbours = std::function<NeighbourTable(int count)>;

/// Where the queries are these `points` of the set: the same search, without each one's own row and its unit.
FindNeighbours leaving_out(const TrainingSet& set, Rows points, FindNeighbours find);

}  // namespace plml
