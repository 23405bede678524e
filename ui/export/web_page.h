#pragma once

#include "core/teach/lesson.h"
#include "ui/volume/volume_renderer.h"

namespace plml {

/// One HTML file that shows the lesson in a browser, from frames that are trained and drawn here. Without
/// `render_volume`, a 3D scene is shown as a map.
std::string web_page(const Lesson& lesson, const RenderVolume& render_volume, const Control& control = {});

/// The same into a file. With no display, a 3D scene is shown as a map.
void write_web_page(const Lesson& lesson, const RenderVolume& render_volume, const Path& path,
                    const Control& control = {});

/// A lesson of one step, with a slider that suits the scene's method.
Lesson scene_as_lesson(LessonStep step);

}  // namespace plml
