#pragma once

#include "ui/kit/glyphs.h"

namespace plml {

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
