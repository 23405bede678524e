#include "ui/view3d/volume_view.h"

#include "core/scene/section.h"
#include "core/scene/view_projection.h"
#include "ui/style/glyphs.h"
#include "ui/view3d/volume_overlay.h"

#include <QMouseEvent>
#include <QToolTip>
#include <future>
#include <utility>

namespace plml {

VolumeView::VolumeView(Workspace& workspace, Toolbox& toolbox, std::size_t pane, QWidget* parent)
    : QWidget(parent), workspace_(workspace), toolbox_(toolbox), pane_(pane) {
    setAccessibleName("3D view");
    setAccessibleDescription(
        "Arrow keys orbit, and with Shift pan. Plus and minus zoom. Page Up and Page Down slide the plane, "
        "and Alt with the arrows tilts it.");
    setMinimumSize(180, 140);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    workspace.watch(worker_);
    connect(&workspace, &Workspace::shown_changed, this, &VolumeView::refresh);
    connect(&workspace.embedder, &Embedder::changed, this, &VolumeView::refresh);
    connect(&workspace, &Workspace::look_changed, this, &VolumeView::refresh);
    connect(&workspace.document, &Document::view_changed, this, &VolumeView::refresh);
    connect(&workspace.document, &Document::opened, this, [this] {
        scene_ = nullptr;
        asked_.reset();
        worker_.cancel();
    });
}

bool VolumeView::available() {
    try {
        if (!canvas_ && why_unavailable_.empty()) canvas_ = VtkCanvas::create();
    } catch (const InputError& error) {
        why_unavailable_ = error.what();
    }
    return canvas_ != nullptr;
}

std::optional<Pane> VolumeView::pane() const {
    const std::vector<Pane> panes = panes_of(workspace_);
    return pane_ < panes.size() ? std::optional(panes[pane_]) : std::nullopt;
}

void VolumeView::refresh() {
    refresh_overlay();
    if (!isVisible() || !workspace_.shown() || !workspace_.shows_3d() || !available()) return;
    const std::optional<Pane> shown = pane();
    if (!shown || awaits_layout(*shown->snapshot, shown->method, workspace_.document.view())) return;
    // A method that is still being retrained keeps its last picture.
    if (scene_ && !shown->fit() && shown->problem().empty() && workspace_.trainer.worker().busy()) return;
    SceneInput input = shown->input(workspace_.shown_view(), workspace_.look().palette);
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
                                  workspace_.document.view(), workspace_.look().palette)
                   : Drawing();
    update();
    emit legend_changed();
}

std::vector<LegendEntry> VolumeView::legend() const {
    return scene_ ? merged_legend({scene_->legend(), overlay_.legend}) : std::vector<LegendEntry>();
}

Camera VolumeView::camera(QSizeF size) const {
    return workspace_.document.view().camera.value_or(
        camera_for(framed_, usual_viewpoint, size.width(), size.height()));
}

void VolumeView::look_from(const Point3& direction) {
    if (!scene_) return;
    framed_ = view_box(*scene_->projection);
    workspace_.document.change_view(&ViewState::move_camera,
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
    if (factor > 1 ? distance > 0.01 : distance < 50)
        workspace_.document.change_view(&ViewState::move_camera, zoomed);
}

void VolumeView::turn(double pixels) {
    if (scene_) apply(Drag::orbit, {pixels, 0});
}

RenderVolume VolumeView::renderer() {
    return [this](const std::shared_ptr<const VolumeScene>& scene, const Camera& camera, QSize size,
                  double magnification, const Control& control) {
        // The OpenGL context belongs to the window's thread, which may itself be waiting for this one to
        // stop.
        const auto result = std::make_shared<std::promise<QImage>>();
        std::future<QImage> rendered = result->get_future();
        QMetaObject::invokeMethod(
            this,
            [=, this] {
                result->set_value(available() ? canvas_->render(*scene, camera, size, magnification)
                                              : QImage());
            },
            Qt::QueuedConnection);
        while (rendered.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) control.check();
        const QImage image = rendered.get();
        if (image.isNull())
            throw InputError({"A 3D figure needs a display with OpenGL 3.2. " + why_unavailable_ +
                                  " The 2D view needs none.",
                              {"view"}});
        return image;
    };
}

void VolumeView::paintEvent(QPaintEvent* /*event*/) {
    const Look& look = workspace_.look();
    QPainter painter(this);
    painter.fillRect(rect(), to_color(look.palette.paper()));
    if (!available()) {
        painter.setPen(to_color(look.palette.muted()));
        painter.drawText(rect().adjusted(30, 0, -30, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         "The 3D view cannot start. " + to_qt(why_unavailable_) +
                             "\nPress 3 to see slices of the same model on the map. Everything else works.");
    } else if (scene_) {
        const Frame frame{scene_, camera(size()), size() * devicePixelRatioF(),
                          look.magnification * devicePixelRatioF()};
        if (canvas_ && frame != rendered_)
            image_ = canvas_->render(*scene_, frame.camera, frame.size, frame.magnification);
        rendered_ = frame;
        painter.drawImage(QRectF(rect()), image_);
        const std::optional<Pane> shown = pane();
        const QString title = shown ? shown->title + to_qt(shown->problem()) : QString();
        paint_over_volume(painter, *scene_, overlay_, title, frame.camera, size(), look);
        const Plane& plane = workspace_.document.view().plane;
        if (plane.shown)
            paint_plane_handles(painter, plane_handles(plane, *scene_->projection, perspective()), look);
    }
    cue_.paint_frame(painter, rect());
}

void VolumeView::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void VolumeView::hideEvent(QHideEvent* event) {
    if (event->spontaneous()) return;
    asked_.reset();
    worker_.cancel();
}

std::optional<Vector> VolumeView::on_plane(QPointF at) const {
    const Plane& plane = workspace_.document.view().plane;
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
    workspace_.document.change_view(&ViewState::place_probe, values, pinned);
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
    const ViewState& view = workspace_.document.view();
    const MapGeometry map(make_section(scene_->projection, view.plane), *scene_->input.placed, view, nullptr,
                          0.7 * width(), 0.7 * height());
    const Matrix pixel = map.pixels_of_places(PlaneAxes(view.plane).flattened(*place));
    return Pointer{*shown->snapshot, shown->method, map, {pixel(0, 0), pixel(0, 1)}, event.modifiers()};
}

VolumeView::Drag VolumeView::drag_for(const QMouseEvent& event) const {
    if (event.button() != Qt::LeftButton) return Drag::pan;
    if (const Plane& plane = workspace_.document.view().plane; plane.shown) {
        const PlaneHandles handles = plane_handles(plane, *scene_->projection, perspective());
        const double reach = 11 * workspace_.look().magnification;
        if (QLineF(handles.slide, event.position()).length() < reach) return Drag::slide;
        if (QLineF(handles.tilt, event.position()).length() < reach) return Drag::tilt;
    }
    if (toolbox_.spec().paints && pointer_on_plane(event)) return Drag::paint;
    return toolbox_.kind() == ToolKind::probe && on_plane(event.position()) ? Drag::probe : Drag::undecided;
}

void VolumeView::apply(Drag drag, QPointF by) {
    const Perspective eye = perspective();
    const std::vector<Interval> box = view_box(*scene_->projection);
    Document& document = workspace_.document;
    if (drag == Drag::orbit) document.change_view(&ViewState::move_camera, eye.orbited(by.x(), by.y()));
    if (drag == Drag::pan) document.change_view(&ViewState::move_camera, eye.panned(by.x(), by.y()));
    if (drag == Drag::tilt)
        document.change_view(&ViewState::move_plane, eye.tilted(document.view().plane, by.x(), by.y()));
    if (drag != Drag::slide) return;
    Plane plane = eye.slid(document.view().plane, by.x(), by.y());
    for (std::size_t a = 0; a < box.size(); ++a)
        plane.origin.at(a) = std::clamp(plane.origin.at(a), std::lerp(box[a].low, box[a].high, 0.01),
                                        std::lerp(box[a].low, box[a].high, 0.99));
    document.change_view(&ViewState::move_plane, plane);
}

void VolumeView::mousePressEvent(QMouseEvent* event) {
    if (!scene_) return;
    last_position_ = event->position();
    drag_ = drag_for(*event);
    if (drag_ == Drag::probe) move_probe(event->position(), true);
    if (const auto pointer = drag_ == Drag::paint ? pointer_on_plane(*event) : std::nullopt)
        toolbox_.tool().press(*pointer);
    if (event->button() == Qt::RightButton && toolbox_.kind() == ToolKind::probe)
        workspace_.document.change_view(&ViewState::unpin_probe);
}

void VolumeView::mouseMoveEvent(QMouseEvent* event) {
    if (!scene_) return;
    if (drag_ == Drag::undecided && (event->position() - last_position_).manhattanLength() > 4) {
        drag_ = event->modifiers().testFlag(Qt::ShiftModifier) ? Drag::pan : Drag::orbit;
    }
    const bool follows =
        drag_ == Drag::none && toolbox_.kind() == ToolKind::probe && !workspace_.document.view().probe_pinned;
    if (follows || drag_ == Drag::probe) {
        move_probe(event->position(), !follows);
    } else if (drag_ == Drag::paint) {
        if (const auto pointer = pointer_on_plane(*event); pointer && toolbox_.spec().paints)
            toolbox_.tool().drag(*pointer);
    } else if (drag_ != Drag::none && drag_ != Drag::undecided) {
        apply(drag_, event->position() - std::exchange(last_position_, event->position()));
    }
}

void VolumeView::mouseReleaseEvent(QMouseEvent* event) {
    if (drag_ == Drag::paint) workspace_.document.end_gesture();
    if (std::exchange(drag_, Drag::none) != Drag::undecided || !scene_) return;
    apply_pick(pick(event->position()), *scene_->input.placed, event->modifiers(), workspace_.document);
}

void VolumeView::wheelEvent(QWheelEvent* event) {
    zoom(std::pow(1.15, std::clamp(event->angleDelta().y() / 120.0, -5.0, 5.0)));
}

void VolumeView::keyPressEvent(QKeyEvent* event) {
    if (!scene_) return;
    Drag arrows = event->modifiers().testFlag(Qt::ShiftModifier) ? Drag::pan : Drag::orbit;
    if (event->modifiers().testFlag(Qt::AltModifier)) arrows = Drag::tilt;
    const PlaneHandles handles =
        plane_handles(workspace_.document.view().plane, *scene_->projection, perspective());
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
    const bool on_heading = help->y() < 24 * workspace_.look().magnification;
    QToolTip::showText(help->globalPos(),
                       on_heading ? plain_tooltip(to_qt(scene_->projection->help()))
                                  : describe(scene_->input, pick(help->pos())),
                       this);
    return true;
}

}  // namespace plml
