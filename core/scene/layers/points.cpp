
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

/// A ring if the row changed against the baseline, and a cross if it is misclassified.
std::vector<Symbol> badges_of(MarkKind kind, const Palette& palette, double radius) {
    const auto ring = [&](const Rgb& colour) {
        return Symbol{Shape::circle, colour, 1.7 * radius + 1, Finish::open, 1.6};
    };
    const double arm = 1.15 * radius + 0.5;
    const Symbol cross{Shape::cross, palette.wrong(), arm, Finish::open, std::min(0.34 * arm, 1.6)};
    if (kind == MarkKind::error) return {cross};
    return kind == MarkKind::fixed ? std::vector{ring(palette.right())}
                                   : std::vector{ring(palette.wrong()), cross};
}

void draw_flagged(const MarkContext& context, MarkKind kind, std::string text, Drawing& drawing) {
    const ShownRows& rows = context.rows;
    const Palette& palette = context.scene.input.palette;
    rows.draw(kind, Finish::hollow, Level::flagged_points, badges_of(kind, palette, rows.flagged_radius()),
              drawing);
    drawing.legend.push_back(rows.entry(std::move(text), badges_of(kind, palette, legend_point_radius)));
}

void draw_errors(const MarkContext& context, Drawing& drawing) {
    const bool held_out = context.scene.input.placed->scored_rows() > 0;
    draw_flagged(context, MarkKind::error, held_out ? "misclassified" : "misclassified when left out",
                 drawing);
}

void draw_changes(const MarkContext& context, Drawing& drawing) {
    const std::string baseline(method_title(context.scene.input.view.baseline));
    draw_flagged(context, MarkKind::fixed, "fixed, against " + baseline, drawing);
    draw_flagged(context, MarkKind::broken, "broken", drawing);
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
