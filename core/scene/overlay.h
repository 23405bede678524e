#pragma once

#include "core/learn/model.h"
#include "core/scene/drawing.h"
#include "core/scene/projection.h"

namespace plml {

/// The ends of the axes of an anchor's ellipse, in model space. Row i is on axis i % 2.
Matrix hand_handles(const Model& model, Index anchor);

/// The probe and the selection, to be painted flat over either view. It is quick enough for the GUI thread.
/// `fit` may be null, and then only the selection is marked.
Drawing make_overlay(const PlacedRows& placed, const Fit* fit, const Projection& projection,
                     const ViewState& view, const Palette& palette);

}  // namespace plml
