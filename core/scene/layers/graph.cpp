#include "core/scene/layer.h"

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

}  // namespace

LayerSpec graph_layer() {
    return {.name = "graph",
            .title = "Neighbour graph",
            .help = "The links along which smoothness spreads the weights.",
            .needs = {.model = true},
            .draw_marks = draw_graph};
}

}  // namespace plml
