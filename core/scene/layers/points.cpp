#include "core/scene/layer.h"

namespace plml {

namespace {

void draw_points(const MarkContext& context, Drawing& drawing) {
    context.rows.draw(MarkKind::training, Finish::shaded, Level::points, {}, drawing);
}

}  // namespace

LayerSpec points_layer() {
    return {.name = "points",
            .title = "Training points",
            .help = "The points that the model learns from, and that vote.",
            .draw_marks = draw_points};
}

}  // namespace plml
