#include "core/interact/map_control.h"

#include "core/base/text.h"
#include "core/scene/overlay.h"

namespace plml {
namespace {

bool same_axes(const Projection& a, const Projection& b) {
    return a.axes()[0].feature == b.axes()[0].feature && a.axes()[1].feature == b.axes()[1].feature &&
           a.basis().cols() == b.basis().cols() &&
           same_matrix(a.pivot().value_or(Vector()), b.pivot().value_or(Vector()));
}

Pixel size_of(const MapGeometry& geometry) {
    return {geometry.width(), geometry.height()};
}

bool is_on_the_map(const Pointer& pointer) {
    return pointer.event.at.minCoeff() >= 0 && (size_of(pointer.geometry) - pointer.event.at).minCoeff() > 0;
}

/// With a newer job waiting, as during a drag, a draft goes out early: the slower it was, the coarser.
bool good_enough_in_a_hurry(int levels, double seconds) {
    return levels > 3 || (levels == 3 && seconds > 0.008) || (levels == 2 && seconds > 0.012);
}

}  // namespace

void MapControl::set_pane(std::optional<Pane> pane) {
    pane_ = std::move(pane);
    if (pane_ && awaits_layout(*pane_->snapshot, pane_->method, frame().view)) pane_.reset();
}

std::optional<Scene> MapControl::refresh(bool has_picture) {
    const Viewport viewport = viewport_();
    if (!pane_ || !viewport.visible) return std::nullopt;
    const Pane& pane = *pane_;
    const ViewState& view = frame().view;
    const SceneInput input = pane.input(view);
    if (!projected_ || !projects_alike(*projected_, input) ||
        (view.three_d && projected_->view.plane != view.plane))
        projection_ = map_projection(input);
    projected_ = input;
    const MapLayout layout = lay_out_map(projection_, pane, view, viewport);
    margins_ = layout.margins;
    geometry_ = layout.geometry;
    overlay_ = make_overlay(*pane.snapshot->placed, pane.fit().get(), *projection_, frame().shown_view,
                            viewport.palette);
    if (has_picture && is_retrained(pane)) return std::nullopt;
    return map_scene(pane.input(frame().shown_view, viewport.palette), layout.geometry, viewport.pixel_ratio,
                     Quality::interactive);
}

Eigen::Affine2d MapControl::following(const MapGeometry& old) const {
    if (!geometry_ || old == *geometry_ || !same_axes(old.projection(), *projection_))
        return Eigen::Affine2d::Identity();
    return geometry_->values_to_pixels() * old.values_to_pixels().inverse();
}

std::optional<Pointer> MapControl::pointer(PointerEvent event) const {
    if (!pane_ || !geometry_) return std::nullopt;
    event.at -= corner();
    return Pointer{*pane_->snapshot, pane_->method, *geometry_, event};
}

void MapControl::pan(const Pixel& by) {
    if (!pane_ || !geometry_) return;
    const Area& area = geometry_->area();
    const double x = -by.x() * area.width() / geometry_->width();
    const double y = by.y() * area.height() / geometry_->height();
    const Area moved{area.left + x, area.right + x, area.bottom + y, area.top + y};
    session_.send(&ViewState::show_area, moved);
}

void MapControl::zoom(double factor, const std::optional<Pixel>& about) {
    if (!pane_ || !geometry_) return;
    const Area& area = geometry_->area();
    const Pixel share =
        about ? Pixel((*about - corner()).cwiseQuotient(size_of(*geometry_))) : Pixel(0.5, 0.5);
    const double x = std::lerp(area.left, area.right, share.x());
    const double y = std::lerp(area.top, area.bottom, share.y());
    const Area zoomed{x + (area.left - x) / factor, x + (area.right - x) / factor,
                      y + (area.bottom - y) / factor, y + (area.top - y) / factor};
    const Axis& axis = projection_->axes()[0];
    const double whole = axis.unit * axis.extent.length();
    const bool too_close =
        zoomed.width() < std::max(1e-9 * whole, 1e-12 * std::abs(x)) || zoomed.height() < 1e-12 * std::abs(y);
    if (factor > 1 ? too_close : zoomed.width() > 1e3 * whole) return;
    session_.send(&ViewState::show_area, zoomed);
}

bool MapControl::tool_is_ready(const Pointer& at) const {
    if (!at.snapshot.placed->whole || !toolbox_.tool().needs_all_rows()) return true;
    session_.send(&Status::remark,
                  "This preview shows only a sample. The tool works once all rows are trained.");
    return false;
}

void MapControl::press(const PointerEvent& event) {
    const auto at = pointer(event);
    if (!at || drag_ != Drag::none) return;
    last_at_ = event.at;
    if (event.button == PointerEvent::Button::secondary) {
        if (tool_is_ready(*at)) toolbox_.tool().secondary_click(*at);
    } else if (event.button != PointerEvent::Button::primary || !is_on_the_map(*at) || !tool_is_ready(*at)) {
        drag_ = Drag::pan;
    } else {
        stroke_ = toolbox_.tool().press(*at);
        drag_ = stroke_ ? Drag::tool : Drag::undecided;
    }
}

void MapControl::move(const PointerEvent& event) {
    if (drag_ == Drag::undecided && has_left(event)) drag_ = Drag::pan;
    const auto at = pointer(event);
    if (drag_ == Drag::pan) {
        pan(event.at - std::exchange(last_at_, event.at));
    } else if (at && drag_ == Drag::tool) {
        toolbox_.tool().drag(*at);
    } else if (at && drag_ == Drag::none && is_on_the_map(*at)) {
        toolbox_.tool().hover(*at);
    }
}

void MapControl::release(const PointerEvent& event) {
    const Drag ended = drag_;
    let_go();
    const auto at = pointer(event);
    if (at && ended == Drag::tool) toolbox_.tool().release(*at);
    if (at && ended == Drag::undecided) toolbox_.tool().click(*at);
}

void MapControl::press_key(const KeyPress& press) {
    using enum KeyPress::Key;
    const double step = press.shift ? 4 : 40;
    if (press.key == left || press.key == right) pan({press.key == left ? step : -step, 0});
    if (press.key == up || press.key == down) pan({0, press.key == up ? step : -step});
    if (press.key == plus || press.key == minus) zoom(press.key == plus ? 1.25 : 0.8, {});
    if (press.key != enter || !geometry_) return;
    const auto at = pointer({.at = corner() + size_of(*geometry_) / 2, .shift = press.shift});
    if (at && tool_is_ready(*at) && !toolbox_.tool().press(*at)) toolbox_.tool().click(*at);
}

std::string MapControl::tooltip_at(const Pixel& at) const {
    if (!pane_ || !geometry_) return {};
    if (at.y() < margins_.top)
        return projection_->help().empty() ? "" : "<p>" + html_text(projection_->help()) + "</p>";
    const SceneInput input = pane_->input(frame().view, viewport_().palette);
    return describe(input, pick_at({at - corner()}, input, *geometry_));
}

void refine_in_drafts(Fields& fields, const Executor& executor, const Worker::Context& context,
                      bool is_awaited, const std::function<void()>& show) {
    constexpr double seconds_between_drafts = 0.07;
    const Control afterwards = context.until_newer_job.silent();
    Control control = context.until_cancelled.silent();
    int levels = 0;
    for (Stopwatch since_shown; !fields.is_sharp();) {
        fields.refine(control);
        ++levels;
        const bool hurried =
            good_enough_in_a_hurry(levels, since_shown.seconds()) && (is_awaited || afterwards.stopped());
        if (fields.is_sharp() || (!hurried && since_shown.seconds() < seconds_between_drafts)) continue;
        show();
        control = afterwards;
        is_awaited = false;
        since_shown.lap();
    }
    show();
    if (fields.samples_nothing()) return;
    // Checking every pixel takes all cores, so it waits until the user's hand seems to rest.
    for (const Stopwatch quiet; executor.in_background() && quiet.seconds() < 0.15;) {
        afterwards.check();
        executor.sleep(std::chrono::milliseconds(1));
    }
    fields.complete(afterwards);
    show();
}

}  // namespace plml
