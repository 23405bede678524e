#pragma once

#include "core/scene/volume_scene.h"

#include <vtkActor.h>
#include <vtkSmartPointer.h>

// Translates the parts of a scene into VTK's actors.
namespace plml {

using Actors = std::vector<vtkSmartPointer<vtkActor>>;

Actors mark_actors(const VolumeMarks& marks, const std::vector<Interval>& box, const Palette& palette,
                   double magnification);
Actors surface_actors(const std::vector<Surface>& surfaces, const Palette& palette, double magnification);
Actors plane_actors(const PlanePicture& plane, const Palette& palette, double magnification);

}  // namespace plml
