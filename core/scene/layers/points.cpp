
#include "core/scene/layer.h"
#include "core/scene/shown_rows.h"

namespace plml {

namespace {

void draw_points(const MarkContext& context, Drawing& drawing) {
    context.rows.draw(MarkKind::training, Finish::shaded, Level::points, {}, drawing);
    const Scene& scene = context.scene;
    // A section shows only the islands that it cuts.
    const bool whole = scene.input.layout && scene.input.layout->axes() == scene.projection->dimensions();
    if (whole && !scene.input.is_moving() && drawing.thumbnails.empty()) drawing.labels = island_names(scene);
}

void draw_held_out(const MarkContext& context, Drawing& drawing) {
    // On an embedding most of them land on a training point, which would hide them.
    const Level level = context.scene.projection->has_gaps() ? Level::points : Level::held_out_points;
    context.rows.draw(MarkKind::held_out, Finish::hollow, level, {}, drawing);
    drawing.legend.push_back(context.rows.entry("held out", {}));
}

/// The cross over a misclassified point of this radius.
Symbol error_cross(const Palette& palette, double radius) {
    const double arm = 1.15 * radius + 0.5;
    return {Shape::cross, palette.wrong(), arm, Finish::open, std::min(0.34 * arm, 1.6)};
}

void draw_errors(const MarkContext& context, Drawing& drawing) {
    const ShownRows& rows = context.rows;
    const Palette& palette = context.scene.input.palette;
    rows.draw(MarkKind::error, Finish::hollow, Level::flagged_points,
              {error_cross(palette, rows.flagged_radius())}, drawing);
    drawing.legend.push_back(rows.entry(
        context.scene.input.placed->scored_rows() > 0 ? "misclassified" : "misclassified when left out",
        {error_cross(palette, legend_point_radius)}));
}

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

LayerSpec points_layer() {
    return {.name = "points",
            .title = "Training points",
            .help = "The points that the model learns from, and that vote.",
            .draw_marks = draw_points};
}

LayerSpec held_out_layer() {
    return {.name = "held-out",
            .title = "Held-out points",
            .help = "Points that the model never saw, drawn hollow. The scores come from them.",
            .needs = {.scored_rows = true},
            .draw_marks = draw_held_out};
}

LayerSpec errors_layer() {
    return {.name = "errors",
            .title = "Misclassified",
            .help =
                "The held-out points that the model gets wrong, each under a cross. With none held out, the "
                "points that the others misclassify.",
            .needs = {.model = true},
            .draw_marks = draw_errors};
}

LayerSpec changes_layer() {
    return {.name = "changes",
            .title = "Fixed and broken",
            .help = "Held-out points that this method gets right and the baseline wrong, or the reverse.",
            .needs = {.model = true, .baseline = true},
            .draw_marks = draw_changes};
}

}  // namespace plml
