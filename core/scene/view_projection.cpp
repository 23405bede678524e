#include "core/scene/view_projection.h"

#include "core/scene/close_up_projection.h"
#include "core/scene/embedding_projection.h"
#include "core/scene/section.h"
#include "core/scene/slice.h"

namespace plml {

bool can_show_3d(const PlacedRows& placed) {
    return placed.points.cols() >= 3;
}

bool can_embed(const PlacedRows& placed) {
    return placed.points.cols() > 3;
}

bool shows_3d(const PlacedRows& placed, const ViewState& view) {
    return view.three_d && can_show_3d(placed) && !shows_close_up(placed, view);
}

bool shows_embedding(const PlacedRows& placed, const ViewState& view) {
    return view.projection == ProjectionKind::embedding && can_embed(placed) && !shows_close_up(placed, view);
}

bool shows_close_up(const PlacedRows& placed, const ViewState& view) {
    return view.close_up_row != 0 && can_show_3d(placed) && placed.find(view.close_up_row);
}

bool awaits_layout(const Snapshot& snapshot, Method method, const ViewState& view) {
    return shows_embedding(*snapshot.placed, view) && snapshot.problem_of(method).empty() &&
           !snapshot.layouts[method];
}

std::shared_ptr<const Projection> map_projection(const SceneInput& input) {
    const PlacedRows& placed = *input.placed;
    if (const auto row = placed.find(input.view.close_up_row); row && input.is_close_up())
        return make_close_up(placed, *input.fit, *row, explain_row(*input.fit, placed, *row));
    if (shows_3d(placed, input.view)) return make_section(volume_projection(input), input.view.plane);
    return input.layout ? make_embedding_projection(input.layout) : make_slice(placed, input.view.slice, 2);
}

std::shared_ptr<const Projection> volume_projection(const SceneInput& input) {
    return input.layout ? make_embedding_projection(input.layout)
                        : make_slice(*input.placed, input.view.slice, 3);
}

bool projects_alike(const SceneInput& a, const SceneInput& b) {
    return a.placed == b.placed && a.layout == b.layout && a.view.slice == b.view.slice &&
           a.view.three_d == b.view.three_d && a.view.close_up_row == b.view.close_up_row &&
           (!a.is_close_up() || a.fit == b.fit);
}

}  // namespace plml
