#pragma once

#include "core/scene/volume_scene.h"
#include "core/storage/project_json.h"

// The primitives of a scene, as the page paints them.
namespace plml {

/// From rows of places to rows of pixels.
using ToPixels = std::function<Matrix(const Matrix& places)>;

Json flat_json(const Drawing& drawing, const Palette& palette, const ToPixels& to_pixels);
/// In places, for WebGL.
Json solid_json(const Drawing& drawing, const Palette& palette);
Json planes_json(const std::vector<PlanePicture>& planes, const Palette& palette);
Json legend_json(const std::vector<LegendEntry>& entries, const Palette& palette);
/// As CSS has it.
std::string css_colour(const Rgb& colour, double opacity = 1);

}  // namespace plml
