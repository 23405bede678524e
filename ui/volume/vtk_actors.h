#pragma once

#include "core/scene/volume_scene.h"

#include <vtkActor.h>
#include <vtkSmartPointer.h>

// Translates the parts of a scene into VTK's actors.
namespace plml {

using Actors = std::vector<vtkSmartPointer<vtkActor>>;

/// Markers that are only a line, such as crosses, are left to the painter that draws over the picture.
Actors drawing_actors(const Drawing& drawing, const Palette& palette, double magnification);
Actors box_actors(const std::vector<Interval>& box, const Palette& palette, double magnification);
Actors plane_actors(const std::vector<PlanePicture>& planes, const Palette& palette, double magnification);

}  // namespace plml
