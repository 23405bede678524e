#include "core/scene/island_names.h"
#include "core/scene/layer.h"

namespace plml {

namespace {

void draw_points(const MarkContext& context, Drawing& drawing) {
    context.rows.draw(MarkKind::training, Finish::shaded, Level::points, {}, drawing);
    const Scene& scene = context.scene;
    // A section shows only the islands that it cuts.
    const bool whole = scene.input.layout && scene.input.layout->axes() == scene.projection->dimensions();
    if (whole && !scene.input.is_moving() && drawing.thumbnails.empty()) drawing.labels = island_names(scene);
}

}  // namespace

LayerSpec points_layer() {
    return {.name = "points",
            .title = "Training points",
            .help = "The points that the model learns from, and that vote.",
            .draw_marks = draw_points};
}

}  // namespace plml
