#include "ui/tools/tool.h"

namespace plml {

Pick Pointer::pick(const ViewState& view) const {
    const auto to_pixels = [this](const Matrix& places) { return geometry.pixels_of_places(places); };
    return pick_at(at, {snapshot, method, view, {}}, geometry.projection(), to_pixels);
}

void Tool::begin_edit(const Pointer& pointer) const {
    const MapGeometry& geometry = pointer.geometry;
    const Area area = geometry.area();
    const double aspect = area.height() / geometry.height() / (area.width() / geometry.width());
    document_.begin_gesture();
    document_.change_view(&ViewState::hold_map, area, aspect);
}

}  // namespace plml
