#pragma once

#include "core/scene/drawing.h"
#include "core/scene/scene_input.h"

namespace plml {

/// A tint for each anchor, unlike those of the anchors near it.
std::vector<Rgb> anchor_colours(const Model& model, const Palette& palette);

/// The colours of one anchor's weight, or of the strongest anchor's, as the view asks. It needs a fit.
class WeightColours {
public:
    explicit WeightColours(const SceneInput& input);

    /// The weight that has the full colour. With many anchors no weight comes near 1.
    double full() const { return full_; }
    Rgb of(int anchor, double weight) const;
    Rgb of(const Vector& weights) const;
    LegendEntry legend() const;

private:
    Rgb paper_;
    int anchor_;
    double full_ = 1;
    /// For each anchor or, if one is shown, for each step of its scale.
    std::vector<Rgb> colours_;
};

}  // namespace plml
