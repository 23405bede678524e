#pragma once

#include "core/scene/map_scene.h"
#include "ui/style/look.h"

#include <QImage>
#include <QPainter>

// Turns a map's geometry into paint. Uses no widget, so it runs on any thread.
namespace plml {

/// In the map's own pixels. With `as_vectors`, every mark is a shape; else points are copied from sprites.
void paint_map(QPainter& painter, const MapRequest& request, const Raster& background, const MapMarks& marks,
               const Look& look, bool as_vectors);

/// The marks alone, on a clear image that serves every draft of the background.
QImage render_marks(const MapRequest& request, const MapMarks& marks, const Look& look);
QImage render_map(const MapRequest& request, const Raster& background, const QImage& marks, const Look& look);

}  // namespace plml
