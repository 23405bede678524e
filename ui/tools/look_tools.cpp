#include "ui/tools/look_tools.h"

namespace plml {

void SelectTool::click(const Pointer& pointer) {
    const Pick pick = pointer.pick(document().view());
    const bool extend = pointer.modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
    document().change_view(
        [&](ViewState& view) { apply_pick(pick, *pointer.snapshot.placed, extend, view); });
}

void place_probe(ViewState& view, const Vector& values, bool pinned) {
    view.probe.assign(values.begin(), values.end());
    view.probe_pinned = pinned;
}

bool ProbeTool::press(const Pointer& pointer) {
    pressed_on_ = pointer.geometry;
    drag(pointer);
    return true;
}

void ProbeTool::drag(const Pointer& pointer) {
    if (!pressed_on_ || pressed_on_->points_at(Matrix::Zero(1, 2)).size() != pointer.point().size()) return;
    const Vector values = Pointer{pointer.snapshot, pointer.method, *pressed_on_, pointer.at}.values();
    document().change_view([&](ViewState& view) { place_probe(view, values, true); });
}

void ProbeTool::hover(const Pointer& pointer) {
    if (document().view().probe_pinned) return;
    const Vector values = pointer.values();
    document().change_view([&](ViewState& view) { place_probe(view, values, false); });
}

void ProbeTool::secondary_click(const Pointer& /*pointer*/) {
    document().change_view([](ViewState& view) { view.unpin_probe(); });
}

}  // namespace plml
