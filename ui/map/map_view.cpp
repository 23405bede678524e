#include "ui/map/map_view.h"

#include "core/scene/scene.h"
#include "ui/map/map_painter.h"

#include <QMouseEvent>
#include <QToolTip>
#include <utility>

namespace plml {
namespace {

QTransform to_transform(const Eigen::Affine2d& map) {
    return {map(0, 0), map(1, 0), map(0, 1), map(1, 1), map(0, 2), map(1, 2)};
}

bool same_axes(const Projection& a, const Projection& b) {
    return a.axes()[0].feature == b.axes()[0].feature && a.axes()[1].feature == b.axes()[1].feature &&
           a.basis().cols() == b.basis().cols() &&
           same_matrix(a.pivot().value_or(Vector()), b.pivot().value_or(Vector()));
}

}  // namespace

MapView::MapView(QtSession& session, Toolbox& toolbox)
    : SessionWidget(session),
      toolbox_(toolbox),

      cue_(*this, [this] { update(); }),
      renderer_(session.executor()) {
    setAccessibleName("Map");
    setAccessibleDescription(
        "Arrow keys pan, plus and minus zoom, and Enter uses the current tool at the centre.");
    setMinimumSize(180, 140);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    connect(&renderer_, &MapRenderer::picture_changed, this, [this] { update(); });
    const auto follow_tool = [this] {
        // The new tool never saw the press.
        drag_ = Drag::none;
        stroke_ = nullptr;
        setCursor(toolbox_.tool().cursor());
        update();
    };
    connect(&toolbox, &Toolbox::tool_changed, this, follow_tool);
    follow_tool();
}

void MapView::set_pane(std::optional<Pane> pane) {
    pane_ = std::move(pane);
    if (pane_ && awaits_layout(*pane_->snapshot, pane_->method, frame().view)) pane_.reset();
    refresh();
}

void MapView::update_geometry(const Pane& pane) {
    const ViewState& view = frame().view;
    const SceneInput input = pane.input(view);
    if (!projected_ || !projects_alike(*projected_, input) ||
        (view.three_d && projected_->view.plane != view.plane))
        projection_ = map_projection(input);
    projected_ = input;
    const MapLayout layout = lay_out_map(projection_, pane, view, size(), session_.style());
    margins_ = layout.margins;
    geometry_ = layout.geometry;
}

void MapView::refresh() {
    if (!isVisible()) return;
    const FigureStyle& style = session_.style();
    // A method that is still being retrained keeps its last picture.
    const bool waiting =
        pane_ && !pane_->fit() && pane_->problem().empty() && renderer_.picture() && frame().training;
    if (pane_) update_geometry(*pane_);
    if (pane_ && geometry_) {
        const ViewState view = frame().shown_view;
        overlay_ =
            make_overlay(*pane_->snapshot->placed, pane_->fit().get(), *projection_, view, style.palette);
        if (!waiting)
            renderer_.render(map_scene(pane_->input(view, style.palette), *geometry_, devicePixelRatioF(),
                                       Quality::interactive),
                             style);
    }
    update();
}

std::vector<LegendEntry> MapView::legend() const {
    const auto& picture = renderer_.picture();
    return picture ? merged_legend({picture->legend, overlay_.legend}) : std::vector<LegendEntry>();
}

void MapView::paint_picture(QPainter& painter) const {
    const auto& picture = renderer_.picture();
    if (!picture || !geometry_) return;
    painter.setClipRect(map_rect());
    painter.translate(map_rect().topLeft());
    // Until the new picture is ready, the old one follows the pan, zoom or warp.
    const MapGeometry& old = *picture->scene.map;
    if (old != *geometry_ && same_axes(old.projection(), *projection_)) {
        painter.setTransform(to_transform(geometry_->values_to_pixels() * old.values_to_pixels().inverse()),
                             true);
    }
    painter.drawImage(QPointF(), picture->image);
}

void MapView::paint_overlay(QPainter& painter) const {
    const FigureStyle& style = session_.style();
    painter.setRenderHint(QPainter::Antialiasing);
    if (!pane_ || !geometry_) {
        painter.fillRect(rect(), to_color(style.palette.paper(), 0.7));
        return;
    }
    paint_map_heading(painter, map_rect(), to_qt(pane_->title), *geometry_, style);
    painter.setClipRect(map_rect());
    painter.translate(map_rect().topLeft());
    const QRectF bounds(QPointF(), map_rect().size());
    paint_marks(painter, style, overlay_, frame_of(*geometry_));
    if (const double radius = toolbox_.tool().radius(); hover_ && radius > 0) {
        painter.setPen(QPen(to_color(style.palette.muted()), 1, Qt::DashLine));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(*hover_ - map_rect().topLeft(), radius, radius);
    }
    if (drag_ == Drag::tool) {
        painter.setPen(QPen(to_color(style.palette.ink()), 1.2, Qt::DashLine));
        painter.setBrush(to_color(style.palette.highlight(), 0.1));
        painter.drawPolygon(toolbox_.tool().outline(), Qt::WindingFill);
    }
    cue_.paint_frame(painter, bounds);
    cue_.paint_aim(painter, map_rect().center() - map_rect().topLeft(), style);
    if (const std::string& problem = pane_->problem(); !problem.empty()) {
        painter.setFont(FigureStyle{style.palette, 1.25 * style.magnification}.font());
        painter.setPen(to_color(style.palette.muted()));
        painter.drawText(bounds.adjusted(30, 30, -30, 0), Qt::AlignHCenter | Qt::TextWordWrap,
                         to_qt(problem));
    }
}

std::optional<Pointer> MapView::pointer(QPointF widget_position, Qt::KeyboardModifiers modifiers) const {
    if (!pane_ || !geometry_) return std::nullopt;
    return Pointer{*pane_->snapshot, pane_->method, *geometry_, widget_position - map_rect().topLeft(),
                   modifiers};
}

void MapView::pan(QPointF by) {
    if (!pane_ || !geometry_) return;
    const Area& area = geometry_->area();
    const double x = -by.x() * area.width() / geometry_->width();
    const double y = by.y() * area.height() / geometry_->height();
    const Area moved{area.left + x, area.right + x, area.bottom + y, area.top + y};
    session_.send(&ViewState::show_area, moved);
}

void MapView::zoom(double factor, std::optional<QPointF> about) {
    if (!pane_ || !geometry_) return;
    const Area& area = geometry_->area();
    const QPointF at = about.value_or(QRectF(map_rect()).center()) - map_rect().topLeft();
    const double x = std::lerp(area.left, area.right, at.x() / geometry_->width());
    const double y = std::lerp(area.top, area.bottom, at.y() / geometry_->height());
    const Area zoomed{x + (area.left - x) / factor, x + (area.right - x) / factor,
                      y + (area.bottom - y) / factor, y + (area.top - y) / factor};
    const Axis& axis = projection_->axes()[0];
    const double whole = axis.unit * (axis.extent.high - axis.extent.low);
    const bool too_close =
        zoomed.width() < std::max(1e-9 * whole, 1e-12 * std::abs(x)) || zoomed.height() < 1e-12 * std::abs(y);
    if (factor > 1 ? too_close : zoomed.width() > 1e3 * whole) return;
    session_.send(&ViewState::show_area, zoomed);
}

void MapView::paintEvent(QPaintEvent* /*event*/) {
    const FigureStyle& style = session_.style();
    QPainter painter(this);
    painter.fillRect(rect(), to_color(style.palette.paper()));
    painter.save();
    paint_picture(painter);
    painter.restore();
    if (geometry_) paint_map_axes(painter, map_rect(), margins_.left(), *geometry_, style);
    paint_overlay(painter);
}

void MapView::hideEvent(QHideEvent* event) {
    // No release will come.
    drag_ = Drag::none;
    stroke_ = nullptr;
    if (!event->spontaneous()) renderer_.rest();
}

bool MapView::tool_is_ready(const Pointer& at) const {
    if (!at.snapshot.placed->whole || !toolbox_.tool().needs_all_rows()) return true;
    session_.send(&Status::remark,
                  "This preview shows only a sample. The tool works once all rows are trained.");
    return false;
}

void MapView::mousePressEvent(QMouseEvent* event) {
    const auto at = pointer(event->position(), event->modifiers());
    if (!at || drag_ != Drag::none) return;
    last_position_ = event->position();
    if (event->button() == Qt::RightButton) {
        if (tool_is_ready(*at)) toolbox_.tool().secondary_click(*at);
    } else if (event->button() != Qt::LeftButton || !map_rect().contains(event->pos()) ||
               !tool_is_ready(*at)) {
        drag_ = Drag::pan;
    } else {
        stroke_ = toolbox_.tool().press(*at);
        drag_ = stroke_ ? Drag::tool : Drag::undecided;
    }
}

void MapView::mouseMoveEvent(QMouseEvent* event) {
    hover_ = event->position();
    if (toolbox_.tool().radius() > 0 || drag_ == Drag::tool) update();
    if (drag_ == Drag::undecided && (event->position() - last_position_).manhattanLength() > 4)
        drag_ = Drag::pan;
    const auto at = pointer(event->position(), event->modifiers());
    if (drag_ == Drag::pan) {
        pan(event->position() - std::exchange(last_position_, event->position()));
    } else if (at && drag_ == Drag::tool) {
        toolbox_.tool().drag(*at);
    } else if (at && drag_ == Drag::none && map_rect().contains(event->pos())) {
        toolbox_.tool().hover(*at);
    }
}

void MapView::mouseReleaseEvent(QMouseEvent* event) {
    const Drag ended = std::exchange(drag_, Drag::none);
    stroke_ = nullptr;
    const auto at = pointer(event->position(), event->modifiers());
    if (at && ended == Drag::tool) toolbox_.tool().release(*at);
    if (at && ended == Drag::undecided) toolbox_.tool().click(*at);
    update();
}

void MapView::wheelEvent(QWheelEvent* event) {
    zoom(std::pow(1.2, std::clamp(event->angleDelta().y() / 120.0, -5.0, 5.0)), event->position());
}

void MapView::keyPressEvent(QKeyEvent* event) {
    const double step = event->modifiers().testFlag(Qt::ShiftModifier) ? 4 : 40;
    switch (event->key()) {
        case Qt::Key_Left: pan({step, 0}); break;
        case Qt::Key_Right: pan({-step, 0}); break;
        case Qt::Key_Up: pan({0, step}); break;
        case Qt::Key_Down: pan({0, -step}); break;
        case Qt::Key_Plus:
        case Qt::Key_Equal: zoom(1.25); break;
        case Qt::Key_Minus: zoom(0.8); break;
        case Qt::Key_Return:
        case Qt::Key_Enter:
            if (const auto at = pointer(map_rect().center(), event->modifiers());
                at && tool_is_ready(*at) && !toolbox_.tool().press(*at))
                toolbox_.tool().click(*at);

            break;
        default: QWidget::keyPressEvent(event);
    }
}

void MapView::leaveEvent(QEvent* /*event*/) {
    hover_.reset();
    update();
}

QString MapView::tooltip_at(QPoint position) const {
    if (!pane_ || !geometry_) return {};
    if (position.y() < map_rect().top()) return plain_tooltip(to_qt(projection_->help()));
    const SceneInput input = pane_->input(frame().view, session_.style().palette);
    return describe(input, pick_at(position - map_rect().topLeft(), input, *geometry_));
}

bool MapView::event(QEvent* event) {
    if (event->type() == QEvent::ScreenChangeInternal)
        QMetaObject::invokeMethod(this, &MapView::refresh, Qt::QueuedConnection);
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), tooltip_at(help->pos()), this);
    return true;
}

}  // namespace plml
