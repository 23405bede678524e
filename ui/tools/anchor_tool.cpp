#include "ui/tools/anchor_tool.h"

#include "core/project/edits.h"

#include <algorithm>

namespace plml {

bool AnchorTool::is_current(const Pointer& pointer) const {
    const Project& project = frame().project;
    const Project& shown = pointer.snapshot.project;
    return pointer.fit() && method_spec(pointer.method).has_anchors() &&
           shown.data->schema.features == project.data->schema.features &&
           shown.settings == project.settings && shown.pinned_anchors.rows() == project.pinned_anchors.rows();
}

std::optional<Index> AnchorTool::anchor_at(const Pointer& pointer) const {
    const ViewState only_anchors{.layers = {Layer::anchors}};
    return is_current(pointer) ? pointer.pick(only_anchors).anchor : std::nullopt;
}

Token AnchorTool::press(const Pointer& pointer) {
    const std::optional<Index> anchor = anchor_at(pointer);
    if (!anchor || pointer.modifiers.testFlag(Qt::ShiftModifier)) return nullptr;
    const std::vector<Index>& pinned_at = pointer.fit()->training->pinned_at;
    const auto pinned = std::ranges::find(pinned_at, *anchor);
    pin_ = pinned == pinned_at.end() ? frame().project.pinned_anchors.rows() : pinned - pinned_at.begin();
    offset_ = pointer.fit()->model().anchors.row(*anchor) - pointer.point();
    return session().begin_gesture();
}

void AnchorTool::drag(const Pointer& pointer) {
    const ModelSpace& space = pointer.snapshot.placed->space;
    if (offset_.size() != space.dimensions() || space.fill.size() != frame().project.data->dimensions())
        return;
    session().edit("Move an anchor", with_anchor_pinned, pin_, space.to_data(pointer.point() + offset_));
}

void AnchorTool::click(const Pointer& pointer) {
    if (pointer.modifiers.testFlag(Qt::ShiftModifier)) {
        secondary_click(pointer);
        return;
    }
    if (!is_current(pointer)) return;
    const auto count = static_cast<int>(pointer.fit()->model().anchors.rows());
    if (count >= setting_spec("anchors").allowed.high) return;
    session().edit("Add an anchor", [&](Project project) {
        project.settings.anchors = count + 1;
        return with_anchor_pinned(project, project.pinned_anchors.rows(), pointer.values());
    });
}

void AnchorTool::secondary_click(const Pointer& pointer) {
    if (const auto anchor = anchor_at(pointer))
        session().edit("Delete an anchor", without_anchor, pointer.fit()->model(), *anchor);
}

}  // namespace plml
