#include "core/scene/layer.h"

namespace plml {

namespace {

void draw_held_out(const MarkContext& context, Drawing& drawing) {
    // On an embedding most of them land on a training point, which would hide them.
    const Level level = context.scene.projection->has_gaps() ? Level::points : Level::held_out_points;
    context.rows.draw(MarkKind::held_out, Finish::hollow, level, {}, drawing);
    drawing.legend.push_back(context.rows.entry("held out", {}));
}

}  // namespace

LayerSpec held_out_layer() {
    return {.name = "held-out",
            .title = "Held-out points",
            .help = "Points that the model never saw, drawn hollow. The scores come from them.",
            .needs = {.scored_rows = true},
            .draw_marks = draw_held_out};
}

}  // namespace plml
