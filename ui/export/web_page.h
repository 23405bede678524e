#pragma once

#include "core/teach/lesson.h"
#include "ui/view3d/volume_view.h"

namespace plml {

/// One HTML file that shows the lesson in a browser, from frames that are trained and drawn here. Without
/// `render_volume`, a 3D scene is shown as a map. Call it off the window's thread.
std::string web_page(const Lesson& lesson, const RenderVolume& render_volume, const Control& control = {});

/// A lesson of one step, with a slider that suits the scene's method.
Lesson scene_as_lesson(LessonStep step);

}  // namespace plml
