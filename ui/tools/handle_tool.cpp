#include "ui/tools/handle_tool.h"

#include "core/project/edits.h"
#include "core/scene/overlay.h"

namespace plml {

std::optional<HandleTool::Handle> HandleTool::handle_at(const Pointer& pointer) const {
    if (!pointer.fit() || !pointer.fit()->model().is_by_hand() ||
        !frame().project.settings.by_hand.replaces(pointer.method))
        return std::nullopt;
    const Model& model = pointer.fit()->model();
    std::optional<Handle> nearest;
    double reach = 11;
    for (Index l = 0; l < model.anchors.rows(); ++l) {
        const Matrix pixels = pointer.geometry.pixels_of(hand_handles(model, l));
        for (Index i = 0; i < pixels.rows(); ++i) {
            const double away = std::hypot(pixels(i, 0) - pointer.at.x(), pixels(i, 1) - pointer.at.y());
            if (away >= reach) continue;
            reach = away;
            nearest = {l, i % 2, model.anchors.row(l)};
        }
    }
    return nearest;
}

Token HandleTool::press(const Pointer& pointer) {
    held_ = handle_at(pointer);
    if (!held_) return press_elsewhere(pointer);
    session().send(&ViewState::choose_anchor, static_cast<int>(held_->anchor));
    return session().begin_gesture();
}

void HandleTool::drag(const Pointer& pointer) {
    const HandMetric& hand = frame().project.settings.by_hand;
    if (!held_) {
        drag_elsewhere(pointer);
    } else if (!hand.ellipses.empty() && pointer.point().size() == 2) {
        session().edit("Shape an ellipse", with_hand_ellipse, held_->anchor,
                       hand.at(held_->anchor).pulled(held_->axis, pointer.point() - held_->centre));
    }
}

}  // namespace plml
