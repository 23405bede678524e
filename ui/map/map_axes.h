#pragma once

#include "core/scene/projection.h"
#include "core/session/frame.h"
#include "ui/kit/theme.h"

#include <QMargins>
#include <QPainter>

namespace plml {

// The frame, ticks and heading around a map, for the screen and for figures alike.

struct MapLayout {
    QMargins margins;  ///< For the axes and the heading.
    MapGeometry geometry;
};

MapLayout lay_out_map(const std::shared_ptr<const Projection>& projection, const Pane& pane,
                      const ViewState& view, QSize room, const FigureStyle& style);

void paint_map_axes(QPainter& painter, const QRectF& map, double left_margin, const MapGeometry& geometry,
                    const FigureStyle& style);

/// The title and the projection's caption, in the margin above `map`.
void paint_map_heading(QPainter& painter, const QRectF& map, const QString& title,
                       const MapGeometry& geometry, const FigureStyle& style);

}  // namespace plml
