#pragma once

#include "core/interact/map_layout.h"
#include "core/scene/projection.h"
#include "core/scene/scene.h"
#include "core/session/frame.h"
#include "ui/kit/drawing_painter.h"
#include "ui/kit/theme.h"

#include <QMargins>
#include <QPainter>

namespace plml {

// Turns a map's drawings into paint, in the map's own pixels. Uses no widget, so it runs on any thread.

/// `geometry` must outlive the frame.
PixelFrame frame_of(const MapGeometry& geometry, double sprite_ratio = 0);

/// The painter's origin is the map's top left corner.
void paint_on_map(QPainter& painter, const Scene& scene, const Drawing& drawing, const FigureStyle& style,
                  double sprite_ratio = 0);

/// The marks alone, on a clear image that serves every draft of the background.
QImage render_marks(const Scene& scene, const Drawing& marks, const FigureStyle& style);

QImage render_map(const Scene& scene, const Drawing& fields, const QImage& marks, const FigureStyle& style);

// The frame, ticks and heading around a map, for the screen and for figures alike.

inline QRect within(const QRect& whole, const Margins& margins) {
    return whole.adjusted(margins.left, margins.top, -margins.right, -margins.bottom);
}
inline Viewport viewport_of(QSize size, const FigureStyle& style) {
    return {size.width(), size.height(), style.palette, style.magnification};
}

void paint_map_axes(QPainter& painter, const QRectF& map, double left_margin, const MapGeometry& geometry,
                    const FigureStyle& style);

/// The title and the projection's caption, in the margin above `map`.
void paint_map_heading(QPainter& painter, const QRectF& map, const QString& title,
                       const MapGeometry& geometry, const FigureStyle& style);

}  // namespace plml
