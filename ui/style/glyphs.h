#pragma once

#include "core/scene/marks.h"
#include "core/scene/overlay.h"
#include "ui/style/look.h"

#include <QPainter>

// How each kind of mark looks. The map, the legend, the figures and the 3D view's overlay all draw with
// these.
namespace plml {

/// A polygon whose corners alternate between two radii, turned by a share of the step between corners.
struct Outline {
    int corners;
    double outer;
    double inner;
    double turn = 0;
};

/// All have about the area of the unit circle.
Outline outline_of(Shape shape);
inline constexpr Outline anchor_outline{4, 1, 1};

void draw_point(QPainter& painter, const Look& look, QPointF at, int label, MarkKind kind, double radius);
/// How far from its centre a point of this radius can reach.
double point_reach(const Look& look, double radius);
void draw_anchor(QPainter& painter, const Look& look, QPointF at, bool pinned, std::optional<Rgb> fill = {});
QPen ellipse_pen(const Look& look, bool capped);
QPen edge_pen(const Look& look);
QPen overlay_pen(const Look& look, Pen pen, double weight = 0.3);
void draw_ring(QPainter& painter, const Look& look, QPointF at, Pen pen);

/// `to_pixels` maps rows of the overlay's coordinates to rows of x and y.
void draw_overlay(QPainter& painter, const Look& look, const Overlay& overlay,
                  const std::function<Matrix(const Matrix&)>& to_pixels, const QRectF& bounds);
/// Cuts the line at `bounds` itself, since SVG output ignores clipping and huge coordinates make dashes slow.
void draw_polyline_within(QPainter& painter, const Matrix& pixels, const QRectF& bounds);

/// A title and a quieter caption, on one line at the top of `area`.
void draw_heading(QPainter& painter, const Look& look, const QRectF& area, const QString& title,
                  const QString& caption);

QIcon class_icon(const Look& look, int label);

}  // namespace plml
