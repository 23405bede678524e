#include "ui/tools/look_tools.h"

namespace plml {

void SelectTool::click(const Pointer& pointer) {
    apply_pick(pointer.pick(document().view()), *pointer.snapshot.placed, pointer.modifiers, document());
}

bool ProbeTool::press(const Pointer& pointer) {
    pressed_on_ = pointer.geometry;
    drag(pointer);
    return true;
}

void ProbeTool::drag(const Pointer& pointer) {
    if (!pressed_on_ || pressed_on_->points_at(Matrix::Zero(1, 2)).size() != pointer.point().size()) return;
    const Vector values = Pointer{pointer.snapshot, pointer.method, *pressed_on_, pointer.at}.values();
    document().change_view(&ViewState::place_probe, values, true);
}

void ProbeTool::hover(const Pointer& pointer) {
    if (document().view().probe_pinned) return;
    const Vector values = pointer.values();
    document().change_view(&ViewState::place_probe, values, false);
}

void ProbeTool::secondary_click(const Pointer& /*pointer*/) {
    document().change_view(&ViewState::unpin_probe);
}

}  // namespace plml
