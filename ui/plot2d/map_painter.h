#pragma once

#include "core/scene/map_scene.h"
#include "ui/plot2d/panes.h"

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

struct MapLayout {
    QMargins margins;  ///< For the axes and the heading.
    MapGeometry geometry;
};

MapLayout lay_out_map(const std::shared_ptr<const Projection>& projection, const Pane& pane,
                      const ViewState& view, QSize room, const Look& look);
std::vector<std::pair<double, std::string>> map_ticks(double low, double high, double pixels, bool horizontal,
                                                      const Look& look);
/// The title and the projection's caption, in the margin above `map`.
void paint_map_heading(QPainter& painter, const QRectF& map, const QString& title,
                       const MapGeometry& geometry, const Look& look);

}  // namespace plml
