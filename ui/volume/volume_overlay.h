#pragma once

#include "core/interact/volume_guides.h"
#include "core/scene/volume_scene.h"
#include "ui/kit/drawing_painter.h"
#include "ui/kit/theme.h"

#include <QPainter>

// What is painted flat over the 3D picture. Text is drawn here since VTK's axes drop characters outside
// ASCII.
namespace plml {

/// Ticks and names along three edges of the box, the flagged points, which nothing should hide, the overlay
/// and the heading.
void paint_over_volume(QPainter& painter, const VolumeScene& scene, const Drawing& overlay,
                       const QString& title, const Camera& camera, QSizeF size, const FigureStyle& style);

void paint_plane_handles(QPainter& painter, const PlaneHandles& handles, const FigureStyle& style);

}  // namespace plml
