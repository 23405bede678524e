#include "core/interact/volume_control.h"

#include "core/base/text.h"
#include "core/scene/overlay.h"
#include "core/scene/slice.h"

namespace plml {

std::optional<Pane> VolumeControl::pane() const {
    const std::vector<Pane>& panes = frame().panes;
    return pane_ < panes.size() ? std::optional(panes[pane_]) : std::nullopt;
}

std::string VolumeControl::title() const {
    const std::optional<Pane> shown = pane();
    return shown ? shown->title + shown->problem() : "";
}

void VolumeControl::rest(bool forgets) {
    let_go();
    asked_.reset();
    worker_.cancel();
    if (forgets) scene_ = nullptr;
}

void VolumeControl::refresh(bool builds) {
    refresh_overlay();
    if (!builds) return;
    const std::optional<Pane> shown = pane();
    if (!shown || awaits_layout(*shown->snapshot, shown->method, frame().view)) return;
    if (scene_ && is_retrained(*shown)) return;
    SceneInput input = shown->input(frame().shown_view, viewport_().palette);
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

void VolumeControl::show_scene(std::shared_ptr<const VolumeScene> scene) {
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

void VolumeControl::refresh_overlay() {
    overlay_ = scene_ && viewport_().visible
                   ? make_overlay(*scene_->input.placed, scene_->input.fit.get(), *scene_->projection,
                                  frame().view, viewport_().palette)
                   : Drawing();
    on_change();
}

std::vector<LegendEntry> VolumeControl::legend() const {
    return scene_ ? merged_legend({scene_->legend(), overlay_.legend}) : std::vector<LegendEntry>();
}

Camera VolumeControl::camera() const {
    return frame().view.camera.value_or(
        camera_for(framed_, usual_viewpoint, viewport_().width, viewport_().height));
}

Perspective VolumeControl::perspective() const {
    return {camera(), 1.0 * viewport_().width, 1.0 * viewport_().height};
}

void VolumeControl::look_from(const Point3& direction) {
    if (!scene_) return;
    framed_ = view_box(*scene_->projection);
    session_.send(&ViewState::move_camera,
                  direction == usual_viewpoint
                      ? std::nullopt
                      : std::optional(camera_for(framed_, direction, viewport_().width, viewport_().height)));
    on_change();
}

void VolumeControl::zoom(double factor, const std::optional<Pixel>& /*about*/) {
    if (!scene_) return;
    const Camera zoomed = perspective().zoomed(factor);
    const Matrix corners = box_corners(framed_);
    const double distance =
        (Vector::Map(zoomed.position.data(), 3) - Vector::Map(zoomed.focus.data(), 3)).norm() /
        (corners.row(7) - corners.row(0)).norm();
    if (factor > 1 ? distance > 0.01 : distance < 50) session_.send(&ViewState::move_camera, zoomed);
}

std::optional<Vector> VolumeControl::on_plane(const Pixel& at) const {
    const Plane& plane = frame().view.plane;
    std::optional<Vector> place = plane.shown ? perspective().on_plane(at.x(), at.y(), plane) : std::nullopt;
    const Matrix corners = box_corners(view_box(*scene_->projection));
    if (place &&
        ((place->array() < corners.row(0).array()).any() || (place->array() > corners.row(7).array()).any()))
        place.reset();
    return place;
}

void VolumeControl::move_probe(const Pixel& at, bool pinned) {
    const std::optional<Vector> place = on_plane(at);
    if (!place) return;
    const Vector values = scene_->input.placed->space.to_data(scene_->projection->to_queries(*place));
    session_.send(&ViewState::place_probe, values, pinned);
}

Pick VolumeControl::pick(const PointerEvent& event) const {
    return pick_at(event, scene_->input, *scene_->projection, [this](const Matrix& places) {
        Matrix pixels = perspective().pixels_of(places);
        for (Index i = 0; i < places.rows(); ++i) {
            if (scene_->cut.removes(place_in(places, i))) pixels.row(i).setConstant(std::nan(""));
        }
        return pixels;
    });
}

std::optional<Pointer> VolumeControl::pointer_on_plane(PointerEvent event) const {
    const std::optional<Vector> place = on_plane(event.at);
    const std::optional<Pane> shown = pane();
    if (!place || !shown || shown->snapshot->placed->points.cols() != 3) return std::nullopt;
    const ViewState& view = frame().view;
    const MapGeometry map(make_section(scene_->projection, view.plane), *scene_->input.placed, view, nullptr,
                          0.7 * viewport_().width, 0.7 * viewport_().height);
    event.at = pixel_in(map.pixels_of_places(PlaneAxes(view.plane).flattened(*place)), 0);
    return Pointer{*shown->snapshot, shown->method, map, event};
}

VolumeControl::Drag VolumeControl::drag_for(const PointerEvent& event) const {
    if (event.button != PointerEvent::Button::primary) return Drag::pan;
    if (const Plane& plane = frame().view.plane; plane.shown) {
        const PlaneHandles handles = plane_handles(plane, *scene_->projection, perspective());
        const double reach = (event.reach + 2) * viewport_().magnification;
        if ((handles.slide - event.at).norm() < reach) return Drag::slide;
        if ((handles.tilt - event.at).norm() < reach) return Drag::tilt;
    }
    if (toolbox_.spec().paints && pointer_on_plane(event)) return Drag::tool;
    return toolbox_.kind() == ToolKind::probe && on_plane(event.at) ? Drag::probe : Drag::undecided;
}

void VolumeControl::apply(Drag drag, const Pixel& by) {
    if (!scene_) return;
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

void VolumeControl::press(const PointerEvent& event) {
    if (!scene_) return;
    last_at_ = event.at;
    drag_ = drag_for(event);
    if (drag_ == Drag::probe) move_probe(event.at, true);
    const auto pointer = drag_ == Drag::tool ? pointer_on_plane(event) : std::nullopt;
    stroke_ = pointer ? toolbox_.tool().press(*pointer) : nullptr;
    if (event.button == PointerEvent::Button::secondary && toolbox_.kind() == ToolKind::probe)
        session_.send(&ViewState::unpin_probe);
}

void VolumeControl::move(const PointerEvent& event) {
    if (!scene_) return;
    if (drag_ == Drag::undecided && has_left(event)) {
        drag_ = event.shift ? Drag::pan : Drag::orbit;
    }
    const bool follows =
        drag_ == Drag::none && toolbox_.kind() == ToolKind::probe && !frame().view.probe_pinned;
    if (follows || drag_ == Drag::probe) {
        move_probe(event.at, !follows);
    } else if (drag_ == Drag::tool) {
        if (const auto pointer = pointer_on_plane(event)) toolbox_.tool().drag(*pointer);
    } else if (drag_ != Drag::none && drag_ != Drag::undecided) {
        apply(drag_, event.at - std::exchange(last_at_, event.at));
    }
}

void VolumeControl::release(const PointerEvent& event) {
    stroke_ = nullptr;
    if (std::exchange(drag_, Drag::none) != Drag::undecided || !scene_) return;
    apply_pick(pick(event), *scene_->input.placed, event, session_);
}

void VolumeControl::press_key(const KeyPress& press) {
    using enum KeyPress::Key;
    if (!scene_) return;
    Drag arrows = press.shift ? Drag::pan : Drag::orbit;
    if (press.alt) arrows = Drag::tilt;
    if (press.key == left || press.key == right) apply(arrows, {press.key == left ? -15 : 15, 0});
    if (press.key == up || press.key == down) apply(arrows, {0, press.key == up ? -15 : 15});
    if (press.key == plus || press.key == minus) zoom(press.key == plus ? 1.25 : 0.8, {});
    if (press.key != page_up && press.key != page_down) return;
    const PlaneHandles handles = plane_handles(frame().view.plane, *scene_->projection, perspective());
    const Pixel normal = handles.tilt - handles.slide;
    const Pixel along = normal.norm() > 30 ? Pixel(normal / 10) : Pixel(0, -8);
    apply(Drag::slide, press.key == page_up ? along : Pixel(-along));
}

std::string VolumeControl::tooltip_at(const Pixel& at) const {
    if (!scene_) return {};
    const std::string& help = scene_->projection->help();
    if (at.y() < 24 * viewport_().magnification) return help.empty() ? "" : "<p>" + html_text(help) + "</p>";
    return describe(scene_->input, pick({at}));
}

}  // namespace plml
