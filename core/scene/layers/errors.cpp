#include "core/scene/layer.h"

namespace plml {

namespace {

void draw_errors(const MarkContext& context, Drawing& drawing) {
    const ShownRows& rows = context.rows;
    const Palette& palette = context.scene.input.palette;
    rows.draw(MarkKind::error, Finish::hollow, Level::flagged_points,
              {error_cross(palette, rows.flagged_radius())}, drawing);
    drawing.legend.push_back(rows.entry(
        context.scene.input.placed->scored_rows() > 0 ? "misclassified" : "misclassified when left out",
        {error_cross(palette, legend_point_radius)}));
}

}  // namespace

LayerSpec errors_layer() {
    return {.name = "errors",
            .title = "Misclassified",
            .help =
                "The held-out points that the model gets wrong, each under a cross. With none held out, the "
                "points that the others misclassify.",
            .needs = {.model = true},
            .draw_marks = draw_errors};
}

}  // namespace plml
