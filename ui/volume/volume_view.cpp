#include "ui/volume/volume_view.h"

#include "core/scene/scene.h"
#include "core/scene/slice.h"
#include "ui/kit/drawing_painter.h"
#include "ui/volume/volume_overlay.h"

#include <QMouseEvent>
#include <QToolTip>
#include <future>
#include <utility>

namespace plml {

VolumeView::VolumeView(QtSession& session, Toolbox& toolbox, std::size_t pane, QWidget* parent)
    : SessionWidget(session, parent), toolbox_(toolbox), pane_(pane), worker_(session.executor()) {
    setAccessibleName("3D view");
    setAccessibleDescription(
        "Arrow keys orbit, and with Shift pan. Plus and minus zoom. Page Up and Page Down slide the plane, "
        "and Alt with the arrows tilts it.");
    setMinimumSize(180, 140);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    connect(&toolbox, &Toolbox::tool_changed, this, [this] {
        // The new tool never saw the press.
        if (drag_ == Drag::paint) drag_ = Drag::none;
        stroke_ = nullptr;
    });
    session.follow(changed::shown | changed::layouts | changed::style | changed::view, this,
                   &VolumeView::refresh);
    session.follow(changed::opened, this, [this] {
        scene_ = nullptr;
        asked_.reset();
        worker_.cancel();
    });
}

std::optional<Pane> VolumeView::pane() const {
    const std::vector<Pane>& panes = frame().panes;
    return pane_ < panes.size() ? std::optional(panes[pane_]) : std::nullopt;
}

void VolumeView::refresh() {
    refresh_overlay();
    if (!isVisible() || !frame().shown || !frame().shows_3d() || !renderer_.available()) return;
    const std::optional<Pane> shown = pane();
    if (!shown || awaits_layout(*shown->snapshot, shown->method, frame().view)) return;
    // A method that is still being retrained keeps its last picture.
    if (scene_ && !shown->fit() && shown->problem().empty() && frame().training) return;
    SceneInput input = shown->input(frame().shown_view, session_.style().palette);
    input.view.area.reset();
    input.view.warp = 0;
    if (asked_ == input) return;
    asked_ = input;
    const auto job = [this, input](const Worker::Context& context) {
        builder_.build(input, context.until_cancelled, context.until_newer_job,
                       [&](std::shared_ptr<const VolumeScene> scene) {
                           context.publish([this, scene = std::move(scene)] { show_scene(scene); });
                       });
    };
    worker_.submit(job, Worker::Handover::let_finish);
}

void VolumeView::show_scene(std::shared_ptr<const VolumeScene> scene) {
    const auto framing = [](const VolumeScene& of) {
        const SceneInput& input = of.input;
        const Settings settings = input.fit ? input.fit->model().settings : Settings();
        return std::tuple(input.view.slice.axes, input.view.slice.components, input.placed->schema.features,
                          settings.scale, settings.pca, input.layout);
    };
    if (!scene_ || framing(*scene_) != framing(*scene)) framed_ = view_box(*scene->projection);
    scene_ = std::move(scene);
    refresh_overlay();
}

void VolumeView::refresh_overlay() {
    overlay_ = scene_ && isVisible()
                   ? make_overlay(*scene_->input.placed, scene_->input.fit.get(), *scene_->projection,
                                  frame().view, session_.style().palette)
                   : Drawing();
    update();
    emit legend_changed();
}

std::vector<LegendEntry> VolumeView::legend() const {
    return scene_ ? merged_legend({scene_->legend(), overlay_.legend}) : std::vector<LegendEntry>();
}

Camera VolumeView::camera(QSizeF size) const {
    return frame().view.camera.value_or(camera_for(framed_, usual_viewpoint, size.width(), size.height()));
}

void VolumeView::look_from(const Point3& direction) {
    if (!scene_) return;
    framed_ = view_box(*scene_->projection);
    session_.send(&ViewState::move_camera,
                  direction == usual_viewpoint
                      ? std::nullopt
                      : std::optional(camera_for(framed_, direction, width(), height())));
    update();
}

void VolumeView::zoom(double factor) {
    if (!scene_) return;
    const Camera zoomed = perspective().zoomed(factor);
    const Matrix corners = box_corners(framed_);
    const double distance =
        (Vector::Map(zoomed.position.data(), 3) - Vector::Map(zoomed.focus.data(), 3)).norm() /
        (corners.row(7) - corners.row(0)).norm();
    if (factor > 1 ? distance > 0.01 : distance < 50) session_.send(&ViewState::move_camera, zoomed);
}

void VolumeView::turn(double pixels) {
    if (scene_) apply(Drag::orbit, {pixels, 0});
}

void VolumeView::paintEvent(QPaintEvent* /*event*/) {
    const FigureStyle& style = session_.style();
    QPainter painter(this);
    painter.fillRect(rect(), to_color(style.palette.paper()));
    if (!renderer_.available()) {
        painter.setPen(to_color(style.palette.muted()));
        painter.drawText(rect().adjusted(30, 0, -30, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         "The 3D view cannot start. " + to_qt(renderer_.why_unavailable()) +
                             "\nPress 3 to see slices of the same model on the map. Everything else works.");
    } else if (scene_) {
        const Shot shot{scene_, camera(size()), size() * devicePixelRatioF(),
                        style.magnification * devicePixelRatioF()};
        if (catch_up(rendered_, shot))
            image_ = renderer_.render(*scene_, shot.camera, shot.size, shot.magnification);
        painter.drawImage(QRectF(rect()), image_);
        const std::optional<Pane> shown = pane();
        const QString title = shown ? to_qt(shown->title + shown->problem()) : QString();
        paint_over_volume(painter, *scene_, overlay_, title, shot.camera, size(), style);
        const Plane& plane = frame().view.plane;
        if (plane.shown)
            paint_plane_handles(painter, plane_handles(plane, *scene_->projection, perspective()), style);
    }
    cue_.paint_frame(painter, rect());
}

void VolumeView::hideEvent(QHideEvent* event) {
    // No release will come.
    drag_ = Drag::none;
    stroke_ = nullptr;
    if (event->spontaneous()) return;
    asked_.reset();
    worker_.cancel();
}

std::optional<Vector> VolumeView::on_plane(QPointF at) const {
    const Plane& plane = frame().view.plane;
    std::optional<Vector> place = plane.shown ? perspective().on_plane(at.x(), at.y(), plane) : std::nullopt;
    const Matrix corners = box_corners(view_box(*scene_->projection));
    if (place &&
        ((place->array() < corners.row(0).array()).any() || (place->array() > corners.row(7).array()).any()))
        place.reset();
    return place;
}

void VolumeView::move_probe(QPointF at, bool pinned) {
    const std::optional<Vector> place = on_plane(at);
    if (!place) return;
    const Vector values = scene_->input.placed->space.to_data(scene_->projection->to_queries(*place));
    session_.send(&ViewState::place_probe, values, pinned);
}

Pick VolumeView::pick(QPointF at) const {
    return pick_at(at, scene_->input, *scene_->projection, [this](const Matrix& places) {
        Matrix pixels = perspective().pixels_of(places);
        for (Index i = 0; i < places.rows(); ++i) {
            if (scene_->cut.removes(place_in(places, i))) pixels.row(i).setConstant(std::nan(""));
        }
        return pixels;
    });
}

std::optional<Pointer> VolumeView::pointer_on_plane(const QMouseEvent& event) const {
    const std::optional<Vector> place = on_plane(event.position());
    const std::optional<Pane> shown = pane();
    if (!place || !shown || shown->snapshot->placed->points.cols() != 3) return std::nullopt;
    const ViewState& view = frame().view;
    const MapGeometry map(make_section(scene_->projection, view.plane), *scene_->input.placed, view, nullptr,
                          0.7 * width(), 0.7 * height());
    const Matrix pixel = map.pixels_of_places(PlaneAxes(view.plane).flattened(*place));
    return Pointer{*shown->snapshot, shown->method, map, {pixel(0, 0), pixel(0, 1)}, event.modifiers()};
}

VolumeView::Drag VolumeView::drag_for(const QMouseEvent& event) const {
    if (event.button() != Qt::LeftButton) return Drag::pan;
    if (const Plane& plane = frame().view.plane; plane.shown) {
        const PlaneHandles handles = plane_handles(plane, *scene_->projection, perspective());
        const double reach = 11 * session_.style().magnification;
        if (QLineF(handles.slide, event.position()).length() < reach) return Drag::slide;
        if (QLineF(handles.tilt, event.position()).length() < reach) return Drag::tilt;
    }
    if (toolbox_.spec().paints && pointer_on_plane(event)) return Drag::paint;
    return toolbox_.kind() == ToolKind::probe && on_plane(event.position()) ? Drag::probe : Drag::undecided;
}

void VolumeView::apply(Drag drag, QPointF by) {
    const Perspective eye = perspective();
    const std::vector<Interval> box = view_box(*scene_->projection);
    if (drag == Drag::orbit) session_.send(&ViewState::move_camera, eye.orbited(by.x(), by.y()));
    if (drag == Drag::pan) session_.send(&ViewState::move_camera, eye.panned(by.x(), by.y()));
    if (drag == Drag::tilt)
        session_.send(&ViewState::move_plane, eye.tilted(frame().view.plane, by.x(), by.y()));
    if (drag != Drag::slide) return;
    Plane plane = eye.slid(frame().view.plane, by.x(), by.y());
    for (std::size_t a = 0; a < box.size(); ++a)
        plane.origin.at(a) = std::clamp(plane.origin.at(a), std::lerp(box[a].low, box[a].high, 0.01),
                                        std::lerp(box[a].low, box[a].high, 0.99));
    session_.send(&ViewState::move_plane, plane);
}

void VolumeView::mousePressEvent(QMouseEvent* event) {
    if (!scene_) return;
    last_position_ = event->position();
    drag_ = drag_for(*event);
    if (drag_ == Drag::probe) move_probe(event->position(), true);
    const auto pointer = drag_ == Drag::paint ? pointer_on_plane(*event) : std::nullopt;
    stroke_ = pointer ? toolbox_.tool().press(*pointer) : nullptr;
    if (event->button() == Qt::RightButton && toolbox_.kind() == ToolKind::probe)
        session_.send(&ViewState::unpin_probe);
}

void VolumeView::mouseMoveEvent(QMouseEvent* event) {
    if (!scene_) return;
    if (drag_ == Drag::undecided && (event->position() - last_position_).manhattanLength() > 4) {
        drag_ = event->modifiers().testFlag(Qt::ShiftModifier) ? Drag::pan : Drag::orbit;
    }
    const bool follows =
        drag_ == Drag::none && toolbox_.kind() == ToolKind::probe && !frame().view.probe_pinned;
    if (follows || drag_ == Drag::probe) {
        move_probe(event->position(), !follows);
    } else if (drag_ == Drag::paint) {
        if (const auto pointer = pointer_on_plane(*event)) toolbox_.tool().drag(*pointer);
    } else if (drag_ != Drag::none && drag_ != Drag::undecided) {
        apply(drag_, event->position() - std::exchange(last_position_, event->position()));
    }
}

void VolumeView::mouseReleaseEvent(QMouseEvent* event) {
    stroke_ = nullptr;
    if (std::exchange(drag_, Drag::none) != Drag::undecided || !scene_) return;
    apply_pick(pick(event->position()), *scene_->input.placed, event->modifiers(), session_);
}

void VolumeView::wheelEvent(QWheelEvent* event) {
    zoom(std::pow(1.15, std::clamp(event->angleDelta().y() / 120.0, -5.0, 5.0)));
}

void VolumeView::keyPressEvent(QKeyEvent* event) {
    if (!scene_) return;
    Drag arrows = event->modifiers().testFlag(Qt::ShiftModifier) ? Drag::pan : Drag::orbit;
    if (event->modifiers().testFlag(Qt::AltModifier)) arrows = Drag::tilt;
    const PlaneHandles handles = plane_handles(frame().view.plane, *scene_->projection, perspective());
    const QPointF along = QLineF(handles.slide, handles.tilt).length() > 30
                              ? (handles.tilt - handles.slide) / 10
                              : QPointF(0, -8);
    switch (event->key()) {
        case Qt::Key_Left: apply(arrows, {-15, 0}); break;
        case Qt::Key_Right: apply(arrows, {15, 0}); break;
        case Qt::Key_Up: apply(arrows, {0, -15}); break;
        case Qt::Key_Down: apply(arrows, {0, 15}); break;
        case Qt::Key_PageUp: apply(Drag::slide, along); break;
        case Qt::Key_PageDown: apply(Drag::slide, -along); break;
        case Qt::Key_Plus:
        case Qt::Key_Equal: zoom(1.25); break;
        case Qt::Key_Minus: zoom(0.8); break;
        default: QWidget::keyPressEvent(event);
    }
}

bool VolumeView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip || !scene_) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const bool on_heading = help->y() < 24 * session_.style().magnification;
    QToolTip::showText(help->globalPos(),
                       on_heading ? plain_tooltip(to_qt(scene_->projection->help()))
                                  : describe(scene_->input, pick(help->pos())),
                       this);
    return true;
}

}  // namespace plml
