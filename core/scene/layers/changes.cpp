#include "core/scene/layer.h"

namespace plml {

namespace {

std::vector<Symbol> badges_of(MarkKind kind, const Palette& palette, double radius) {
    const bool fixed = kind == MarkKind::fixed;
    std::vector<Symbol> badges{
        {Shape::circle, fixed ? palette.right() : palette.wrong(), 1.7 * radius + 1, Finish::open, 1.6}};
    if (!fixed) badges.push_back(error_cross(palette, radius));
    return badges;
}

void draw_changes(const MarkContext& context, Drawing& drawing) {
    const ShownRows& rows = context.rows;
    const SceneInput& input = context.scene.input;
    const auto draw = [&](MarkKind kind, std::string text) {
        rows.draw(kind, Finish::hollow, Level::flagged_points,
                  badges_of(kind, input.palette, rows.flagged_radius()), drawing);
        drawing.legend.push_back(
            rows.entry(std::move(text), badges_of(kind, input.palette, legend_point_radius)));
    };
    draw(MarkKind::fixed, "fixed, against " + std::string(method_title(input.view.baseline)));
    draw(MarkKind::broken, "broken");
}

}  // namespace

LayerSpec changes_layer() {
    return {.name = "changes",
            .title = "Fixed and broken",
            .help = "Held-out points that this method gets right and the baseline wrong, or the reverse.",
            .needs = {.model = true, .baseline = true},
            .draw_marks = draw_changes};
}

}  // namespace plml
