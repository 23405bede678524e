#include "ui/tools/tool.h"

namespace plml {

Pick Pointer::pick(const ViewState& view) const {
    return pick_at(at, {snapshot, method, view, {}}, geometry);
}

Token Tool::begin_edit(const Pointer& pointer) const {
    const MapGeometry& geometry = pointer.geometry;
    const Area area = geometry.area();
    const double aspect = area.height() / geometry.height() / (area.width() / geometry.width());
    Token gesture = session_.begin_gesture();
    session_.send(&ViewState::hold_map, area, aspect);
    return gesture;
}

}  // namespace plml
