#pragma once

#include "core/teach/lesson.h"
#include "ui/export/web_assets.h"
#include "ui/volume/volume_renderer.h"

namespace plml {

/// A step's switches, its slider, and a frame for each method at each stop of that slider.
Json web_views(const LessonStep& step, const RenderVolume& render_volume, WebAssets& assets,
               const Control& control);

}  // namespace plml
