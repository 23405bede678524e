#pragma once

#include "ui/view3d/volume_view.h"

namespace plml {

/// The finished scene, which unlike the one on screen does not depend on the machine's speed. For any thread.
std::shared_ptr<const VolumeScene> exact_volume_scene(const SceneInput& input, const Control& control);

/// The scene with its legend, as `view` would show it at this size. Null if it cannot be drawn.
QImage volume_figure(VolumeView& view, const std::shared_ptr<const VolumeScene>& scene, QSize size);

}  // namespace plml
