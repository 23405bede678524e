#include "core/project/view_state.h"

#include <utility>

namespace plml {

void ViewState::show_weights_of(int which) {
    anchor = which;
    if (colouring.by != Colouring::By::weight) show_layer(Layer::weights, true);
}

void ViewState::show_ellipses_at(EllipsePlace place) {
    ellipse_place = place;
    show_layer(Layer::ellipses, true);
}

void ViewState::show_differences_from(Method method) {
    methods.insert(method);
    baseline = method;
    show_layer(Layer::changes, true);
    show_layer(Layer::disagreement, true);
}

void ViewState::toggle_method(Method method) {
    if (methods.erase(method) == 0) methods.insert(method);
    if (!methods.empty() && !methods.contains(baseline)) baseline = *methods.begin();
}

void ViewState::toggle_class(int label) {
    if (std::erase(hidden_classes, label) == 0) hidden_classes.push_back(label);
}

void ViewState::hide_selected_rows() {
    hidden_rows.insert(hidden_rows.end(), selection.begin(), selection.end());
    std::ranges::sort(hidden_rows);
    hidden_rows.erase(std::ranges::unique(hidden_rows).begin(), hidden_rows.end());
    select({});
}

void ViewState::select(std::vector<int> ids) {
    selection = std::move(ids);
    anchor_selected = false;
    if (close_up_row != 0) show_close_up(true);
}

void ViewState::click_row(int id, bool extend) {
    std::vector<int> ids = extend ? selection : std::vector<int>();
    if (std::erase(ids, id) == 0) ids.push_back(id);
    select(std::move(ids));
}

void ViewState::click_anchor(int which) {
    const bool shows_weights = colouring.by == Colouring::By::weight || layers.has(Layer::weights);
    show_weights_of(shows_weights && anchor == which ? -1 : which);
    anchor_selected = anchor >= 0;
}

void ViewState::click_nothing(bool extend) {
    if (close_up_row != 0) return;
    if (selection.empty()) anchor = -1;
    if (!extend) select({});
}

void ViewState::place_probe(const Vector& values, bool pinned) {
    probe.assign(values.begin(), values.end());
    probe_pinned = pinned;
}

void ViewState::unpin_probe() {
    probe_pinned = false;
    warp = 0;
}

void ViewState::remove_probe() {
    probe.clear();
    unpin_probe();
}

void ViewState::set_warp(double amount) {
    if (probe.empty() && close_up_row == 0) return;
    warp = amount;
    probe_pinned = !probe.empty();
}

void ViewState::hold_map(const Area& shown, double aspect) {
    area = shown;
    held_aspect = aspect;
}

void ViewState::fit_map() {
    area.reset();
    held_aspect = 0;
}

void ViewState::choose_projection(ProjectionKind kind) {
    show_close_up(false);
    if (std::exchange(projection, kind) == kind) return;
    warp = 0;
    reset_frame();
}

void ViewState::show_close_up(bool on) {
    const int row = on && selection.size() == 1 ? selection.front() : 0;
    if (std::exchange(close_up_row, row) == row) return;
    remove_probe();
    fit_map();
}

void ViewState::choose_slice(const SliceChoice& before, const SliceChoice& wanted) {
    slice = wanted;
    if (wanted.axes == before.axes && wanted.components == before.components) return;
    fit_map();
    camera.reset();
}

void ViewState::reset_frame() {
    fit_map();
    camera.reset();
    plane = {.shown = plane.shown};
}

void ViewState::start_over(const ViewState& first) {
    three_d = first.three_d;
    slice = first.slice;
    projection = first.projection;
    close_up_row = 0;
    colouring = {};
    image.reset();
    remove_probe();
    reset_frame();
}

void ViewState::set_three_d(bool on) {
    if (on) show_close_up(false);
    if (on == three_d) return;
    three_d = on;
    warp = 0;
    fit_map();
}

void ViewState::show_plane(bool on) {
    plane.shown = on;
    map_beside = map_beside && on;
    if (!on && cutaway == Cutaway::plane) cutaway = Cutaway::automatic;
}

void ViewState::cut_away(Cutaway kind) {
    // A plane that was shown only to cut goes with its cut.
    if (cutaway == Cutaway::plane || kind == Cutaway::plane)
        plane.shown = kind == Cutaway::plane || map_beside;
    cutaway = kind;
}

void ViewState::show_map_beside(bool on) {
    map_beside = on;
    plane.shown = plane.shown || on;
}

void ViewState::move_plane(const Plane& moved) {
    // The map beside it gets other axes.
    if (moved.normal != plane.normal) area.reset();
    plane = moved;
}

}  // namespace plml
