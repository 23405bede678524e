#include "ui/tools/look_tools.h"

#include <set>

namespace plml {

void SelectTool::click(const Pointer& pointer) {
    apply_pick(pointer.pick(frame().view), *pointer.snapshot.placed, pointer.modifiers, session());
}

Token LassoTool::press(const Pointer& pointer) {
    path_ = {pointer.at};
    return session().hold();
}

QPolygonF LassoTool::outline() const {
    return box_ && !path_.empty() ? QPolygonF(QRectF(path_.front(), path_.back()).normalized()) : path_;
}

void LassoTool::release(const Pointer& pointer) {
    const QPolygonF around = outline();
    const QRectF bounds = around.boundingRect();
    path_.clear();
    const ViewState& view = frame().view;
    const SceneInput input(pointer.snapshot, pointer.method, view, {});
    const Matrix pixels =
        pointer.geometry.pixels_of_places(places_of(pointer.geometry.projection(), *input.placed));
    std::set<int> ids;
    if (pointer.modifiers.testFlag(Qt::ShiftModifier))
        ids.insert(view.selection.begin(), view.selection.end());
    for (const PointMark& mark : point_marks(input)) {
        const QPointF at(pixels(mark.row, 0), pixels(mark.row, 1));
        if (bounds.contains(at) && around.containsPoint(at, Qt::WindingFill))
            ids.insert(input.placed->ids[mark.row]);
    }
    session().send(&ViewState::select, std::vector(ids.begin(), ids.end()));
}

Token ProbeTool::press_elsewhere(const Pointer& pointer) {
    pressed_on_ = pointer.geometry;
    drag_elsewhere(pointer);
    return session().hold();
}

void ProbeTool::drag_elsewhere(const Pointer& pointer) {
    if (!pressed_on_ || pressed_on_->points_at(Matrix::Zero(1, 2)).size() != pointer.point().size()) return;
    const Vector values = Pointer{pointer.snapshot, pointer.method, *pressed_on_, pointer.at}.values();
    session().send(&ViewState::place_probe, values, true);
}

void ProbeTool::hover(const Pointer& pointer) {
    if (frame().view.probe_pinned) return;
    const Vector values = pointer.values();
    session().send(&ViewState::place_probe, values, false);
}

void ProbeTool::secondary_click(const Pointer& /*pointer*/) {
    session().send(&ViewState::unpin_probe);
}

}  // namespace plml
