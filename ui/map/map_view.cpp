#include "ui/map/map_view.h"

#include <QMouseEvent>

namespace plml {

namespace {

QTransform to_transform(const Eigen::Affine2d& map) {
    return {map(0, 0), map(1, 0), map(0, 1), map(1, 1), map(0, 2), map(1, 2)};
}

Qt::CursorShape cursor_for(ToolKind tool) {
    switch (tool) {
        case ToolKind::select: return Qt::ArrowCursor;
        case ToolKind::move: return Qt::OpenHandCursor;
        case ToolKind::anchors: return Qt::PointingHandCursor;
        default: return Qt::CrossCursor;
    }
}

}  // namespace

MapView::MapView(QtSession& session, QtToolbox& toolbox)
    : ViewWidget(session, toolbox),
      toolbox_(toolbox),
      control_(session, toolbox, [this] { return viewport(); }),
      renderer_(session.executor()) {
    setAccessibleName("Map");
    setAccessibleDescription(
        "Arrow keys pan, plus and minus zoom, and Enter uses the current tool at the centre.");

    setAttribute(Qt::WA_OpaquePaintEvent);

    connect(&renderer_, &MapRenderer::picture_changed, this, [this] { update(); });
    const auto follow_tool = [this] { setCursor(cursor_for(toolbox_.kind())); };
    connect(&toolbox, &QtToolbox::tool_changed, this, follow_tool);
    follow_tool();
}

void MapView::set_pane(std::optional<Pane> pane) {
    control_.set_pane(std::move(pane));
    refresh();
}

void MapView::refresh() {
    if (const auto scene = control_.refresh(renderer_.picture() != nullptr))
        renderer_.render(*scene, session_.style());
    update();
}

std::vector<LegendEntry> MapView::legend() const {
    const auto& picture = renderer_.picture();
    return picture ? merged_legend({picture->legend, control_.overlay().legend}) : std::vector<LegendEntry>();
}

void MapView::paint_picture(QPainter& painter) const {
    const auto& picture = renderer_.picture();
    if (!picture || !map_geometry()) return;
    painter.setClipRect(map_rect());
    painter.translate(map_rect().topLeft());
    painter.setTransform(to_transform(control_.following(*picture->scene.map)), true);
    painter.drawImage(QPointF(), picture->image);
}

void MapView::paint_overlay(QPainter& painter) const {
    const FigureStyle& style = session_.style();
    painter.setRenderHint(QPainter::Antialiasing);
    const std::optional<Pane>& pane = control_.pane();
    if (!pane || !map_geometry()) {
        painter.fillRect(rect(), to_color(style.palette.paper(), 0.7));
        return;
    }
    paint_map_heading(painter, map_rect(), to_qt(pane->title), *map_geometry(), style);
    painter.setClipRect(map_rect());
    painter.translate(map_rect().topLeft());
    const QRectF bounds(QPointF(), map_rect().size());
    paint_marks(painter, style, control_.overlay(), frame_of(*map_geometry()));
    if (const double radius = toolbox_.tool().radius(); hover_ && radius > 0) {
        painter.setPen(QPen(to_color(style.palette.muted()), 1, Qt::DashLine));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(*hover_ - map_rect().topLeft(), radius, radius);
    }
    if (const std::vector<Pixel> outline = control_.outline(); !outline.empty()) {
        QPolygonF polygon;
        for (const Pixel& corner : outline) polygon << to_qt(corner);
        painter.setPen(QPen(to_color(style.palette.ink()), 1.2, Qt::DashLine));
        painter.setBrush(to_color(style.palette.highlight(), 0.1));
        painter.drawPolygon(polygon, Qt::WindingFill);
    }
    cue_.paint_frame(painter, bounds);
    cue_.paint_aim(painter, map_rect().center() - map_rect().topLeft(), style);
    if (const std::string& problem = pane->problem(); !problem.empty()) {
        painter.setFont(FigureStyle{style.palette, 1.25 * style.magnification}.font());
        painter.setPen(to_color(style.palette.muted()));
        painter.drawText(bounds.adjusted(30, 30, -30, 0), Qt::AlignHCenter | Qt::TextWordWrap,
                         to_qt(problem));
    }
}

void MapView::paintEvent(QPaintEvent* /*event*/) {
    const FigureStyle& style = session_.style();
    QPainter painter(this);
    painter.fillRect(rect(), to_color(style.palette.paper()));
    painter.save();
    paint_picture(painter);
    painter.restore();
    if (map_geometry()) paint_map_axes(painter, map_rect(), control_.margins().left, *map_geometry(), style);
    paint_overlay(painter);
}

void MapView::hideEvent(QHideEvent* event) {
    control_.let_go();
    if (!event->spontaneous()) renderer_.rest();
}

void MapView::mouseMoveEvent(QMouseEvent* event) {
    hover_ = event->position();
    ViewWidget::mouseMoveEvent(event);
    if (toolbox_.tool().radius() > 0 || !control_.outline().empty()) update();
}

void MapView::leaveEvent(QEvent* /*event*/) {
    hover_.reset();
    update();
}

bool MapView::event(QEvent* event) {
    if (event->type() == QEvent::ScreenChangeInternal)
        QMetaObject::invokeMethod(this, &MapView::refresh, Qt::QueuedConnection);
    return ViewWidget::event(event);
}

}  // namespace plml
