#include "core/project/view_state.h"

#include <algorithm>

namespace plml {

void ViewState::show_weights_of(int which) {
    anchor = which;
    show_layer(Layer::weights, true);
}

void ViewState::show_ellipses_at(EllipsePlace place) {
    ellipse_place = place;
    show_layer(Layer::ellipses, true);
}

void ViewState::show_differences_from(Method method) {
    baseline = method;
    show_layer(Layer::changes, true);
    show_layer(Layer::disagreement, true);
}

void ViewState::toggle_class(int label) {
    if (std::erase(hidden_classes, label) == 0) hidden_classes.push_back(label);
}

void ViewState::click_row(int id, bool extend) {
    if (!extend) selection.clear();
    if (std::erase(selection, id) == 0) selection.push_back(id);
}

void ViewState::click_anchor(int which) {
    show_weights_of(layers.has(Layer::weights) && anchor == which ? -1 : which);
}

void ViewState::click_nothing(bool extend) {
    if (selection.empty()) anchor = -1;
    if (!extend) selection.clear();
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
    if (probe.empty()) return;
    warp = amount;
    probe_pinned = true;
}

void ViewState::hold_map(const Area& shown, double aspect) {
    area = shown;
    held_aspect = aspect;
}

void ViewState::fit_map() {
    area.reset();
    held_aspect = 0;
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
    remove_probe();
    reset_frame();
}

void ViewState::set_three_d(bool on) {
    if (on == three_d) return;
    three_d = on;
    warp = 0;
    fit_map();
}

void ViewState::show_plane(bool on) {
    plane.shown = on;
    map_beside = map_beside && on;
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
