#include "core/scene/layer.h"

namespace plml {

namespace {

void draw_held_out(const MarkContext& context, Drawing& drawing) {
    context.rows.draw(MarkKind::held_out, Finish::hollow, Level::held_out_points, {}, drawing);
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
