#pragma once

#include "core/learn/pipeline.h"
#include "core/live/snapshot.h"

namespace plml {

/// Stands in for large data while a setting is dragged: a few thousand of its rows, on which a model trains
/// at once.
class SamplePreview {
public:
    /// Whether the data is so much larger than a sample that one is worth drawing.
    static bool suits(const PlacedRows& placed);

    /// The rows with the ids `kept` are in the sample for sure.
    SamplePreview(std::shared_ptr<const PlacedRows> whole, const TrainingSet& whole_set,
                  const std::vector<int>& kept, const Control& control);

    const std::shared_ptr<const PlacedRows>& placed() const { return placed_; }

    /// An unscored model that resembles the one that all rows would give. It keeps the anchors of `earlier`,
    /// a model of all rows, if the settings would give those again.
    std::shared_ptr<const Fit> train(const Project& project, Method method, const Model& earlier,
                                     const Control& control);

private:
    std::shared_ptr<const PlacedRows> placed_;
    Pipeline pipeline_;
    double row_share_;
    /// The squared distance between neighbours among all rows, as a share of that in the sample.
    double spacing_share_ = 1;
};

}  // namespace plml
