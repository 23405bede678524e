#pragma once

#include "core/scene/drawing.h"
#include "ui/kit/theme.h"

#include <QIcon>
#include <QPainter>

namespace plml {

// How symbols and strokes look, on the map, in the legend, in figures and over the 3D view.

QPen to_pen(const Stroke& stroke, const FigureStyle& style);

void draw_symbol(QPainter& painter, const FigureStyle& style, QPointF at, const Symbol& symbol);

/// How far from its centre a symbol can reach.
double symbol_reach(const FigureStyle& style, const Symbol& symbol);

/// A title and a quieter caption, on one line at the top of `area`.
void draw_heading(QPainter& painter, const FigureStyle& style, const QRectF& area, const QString& title,
                  const QString& caption);

/// It shares the raster's pixels.
QImage to_image(const Raster& raster, QImage::Format format = QImage::Format_RGB32);

QIcon class_icon(const FigureStyle& style, int label);

/// The pixels of a view, and the way there.
struct PixelFrame {
    /// From rows of places, with as many columns as the view has axes or more, to rows of x and y.
    std::function<Matrix(const Matrix& places)> to_pixels;
    QRectF bounds;
    /// If not 0, the pixel ratio at which points are copied from sprites, which is far quicker than drawing
    /// each one, but puts it on a whole pixel.
    double sprite_ratio = 0;
};

/// Paints patches, and then lines and markers flat, level by level. It uses no widget, so it runs on any
/// thread.
void paint_marks(QPainter& painter, const FigureStyle& style, const Drawing& drawing,
                 const PixelFrame& frame);

}  // namespace plml
