
#include "core/inspect/probe.h"
#include "core/scene/layer.h"

#include <fmt/format.h>

namespace plml {

namespace {

void draw_graph(const MarkContext& context, Drawing& drawing) {
    const SceneInput& input = context.scene.input;
    const Graph* graph = input.fit->training->graph.get();
    if (!graph || graph->edge_count() > most_drawn_edges) return;
    Rows ends;
    for (int i = 0; i < std::ssize(graph->degrees); ++i) {
        for (Index edge = graph->first_edge[i]; edge < graph->first_edge[i + 1]; ++edge) {
            if (i < graph->partners[edge]) ends.insert(ends.end(), {i, graph->partners[edge]});
        }
    }
    const Stroke stroke{.colour = input.palette.ink(), .width = 0.8, .opacity = 0.3};
    const Matrix places = places_of(*context.scene.projection, *input.fit->model().training_set);
    drawing.lines.push_back(
        {.places = gather_rows(places, ends), .stroke = stroke, .level = Level::links, .in_pairs = true});
    drawing.legend.push_back({"neighbour link", {LineSwatch{stroke}}});
}

/// At the optimum many margins are met exactly, and the solver's tolerance puts half of those just below.
constexpr double counted_shortfall = 0.1;

void draw_margins(const MarkContext& context, Drawing& drawing) {
    const SceneInput& input = context.scene.input;
    const TrainingResult& training = *input.fit->training;
    const TrainingSet& set = *training.model.training_set;
    if (training.stage < Stage::metrics) return;
    // Without stored triplets, each point takes a pass over all others.
    const Index work = training.model.basis.size() + (training.triplets ? 0 : set.points().size());
    const Index stride = 1 + set.size() / std::clamp<Index>(100'000'000 / work, 50, 1500);
    Rows ends;
    double triplets = 0;
    double violated = 0;
    for (Index point = 0; point < set.size(); point += stride) {
        context.control.check();
        const std::optional<PointTriplets> found = triplets_of_point(training, static_cast<int>(point));
        if (!found) return;
        for (const PointTriplets::Partner& impostor : found->impostors) {
            const auto count =
                std::ranges::count_if(found->targets, [&](const PointTriplets::Partner& target) {
                    return impostor.squared_distance - target.squared_distance < 1 - counted_shortfall;
                });
            triplets += static_cast<double>(found->targets.size());
            violated += static_cast<double>(count);
            if (count > 0) ends.insert(ends.end(), {found->point, impostor.point});
        }
    }
    const Stroke stroke{input.palette.wrong(), 1, 0.55};
    // Many lines are fainter, or they would bury the points.
    const double thinning = std::clamp(600.0 / static_cast<double>(ends.size() + 1), 0.2, 1.0);
    const Stroke drawn{input.palette.wrong(), 1, 0.55 * thinning};
    drawing.lines.push_back(
        {gather_rows(places_of(*context.scene.projection, set), ends), drawn, Level::links, true});
    drawing.legend.push_back({fmt::format("impostor inside the margin: {:.0f}% of {} triplets",
                                          100 * violated / std::max(triplets, 1.0),
                                          stride > 1 || input.placed->whole ? "sampled" : "all"),
                              {LineSwatch{stroke}}});
}

}  // namespace

LayerSpec graph_layer() {
    return {.name = "graph",
            .title = "Neighbour graph",
            .help = "The links along which smoothness spreads the weights.",
            .needs = {.model = true},
            .draw_marks = draw_graph};
}

LayerSpec margins_layer() {
    return {.name = "margins",
            .title = "Violated margins",
            .help =
                "A line from each training point to every impostor that falls short of its margin by more "
                "than a tenth.",
            .needs = {.model = true},
            .draw_marks = draw_margins};
}

}  // namespace plml
