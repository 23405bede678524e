#pragma once

#include "core/scene/row_colours.h"

#include <QString>

namespace plml {

/// Says in rich text why one row gets its class. It refers to its arguments, and the input must have a fit.
class RowTexts {
public:
    RowTexts(const SceneInput& input, Index row, const Explanation& explanation);

    /// The row, its class and the model's answer.
    QString verdict() const;
    /// The nearest rows under the learned metric beside the Euclidean ones.
    QString neighbours() const;
    /// The columns that make up the distances to the winner and to the nearest rival.
    QString contributions() const;

private:
    struct Target {
        Neighbour neighbour;
        Vector values;
        Vector parts;  ///< By feature.
    };

    QString class_name(int label, int most = 60) const;
    QString picture(const Vector& values, int side) const;
    Vector values_of(const Neighbour& neighbour) const;
    QString remarks() const;
    QString neighbour_cells(const Explanation::Ranking& ranking, std::size_t rank) const;
    QString parts_as_bars(const std::vector<Target>& targets) const;
    QString parts_as_pictures(const std::vector<Target>& targets, const RowPictures& pictures) const;

    const SceneInput& input_;
    const PlacedRows& placed_;
    const TrainingSet& set_;
    Index row_;
    const Explanation& explanation_;
    std::optional<RowPictures> pictures_;
};

}  // namespace plml
