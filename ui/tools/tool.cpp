#include "ui/tools/tool.h"

namespace plml {

Pick Pointer::pick(const ViewState& view) const {
    return pick_at(at, {snapshot, method, view, {}}, geometry);
}

void Tool::begin_edit(const Pointer& pointer) const {
    const MapGeometry& geometry = pointer.geometry;
    const Area area = geometry.area();
    const double aspect = area.height() / geometry.height() / (area.width() / geometry.width());
    document_.begin_gesture();
    document_.change_view(&ViewState::hold_map, area, aspect);
}

}  // namespace plml
