#include "core/scene/view_projection.h"

#include "core/scene/section.h"
#include "core/scene/slice.h"

namespace plml {

bool can_show_3d(const PlacedRows& placed) {
    return placed.points.cols() >= 3;
}

bool shows_3d(const PlacedRows& placed, const ViewState& view) {
    return view.three_d && can_show_3d(placed);
}

std::shared_ptr<const Projection> map_projection(const PlacedRows& placed, const ViewState& view) {
    return shows_3d(placed, view) ? make_section(volume_projection(placed, view), view.plane)
                                  : make_slice(placed, view.slice, 2);
}

std::shared_ptr<const Projection> volume_projection(const PlacedRows& placed, const ViewState& view) {
    return make_slice(placed, view.slice, 3);
}

}  // namespace plml
