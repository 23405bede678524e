#include "ui/export/web_frame.h"

#include "core/scene/layer.h"
#include "core/scene/overlay.h"
#include "core/scene/row_colours.h"
#include "core/scene/scene.h"
#include "core/scene/shown_rows.h"
#include "ui/kit/drawing_painter.h"

namespace plml {
namespace {

/// Beyond this, the rows would outweigh the pictures.
constexpr Index most_rows = 20'000;

Drawing draw_alone(Layer layer, const Pane& pane, ViewState view, const MapGeometry& map,
                   const Control& control) {
    const LayerSpec& spec = layer_spec(layer);
    // Marks look as they do beside the other layers. Fields would paint over each other.
    if (!spec.draw_marks) view.layers = {};
    view.show_layer(layer, true);
    Scene scene = map_scene(pane.input(view), map, 1, Quality::exact);
    scene.as_vectors = true;
    Drawing drawing;
    if (!spec.applies_to(scene) || !scene.input.view.layers.has(layer)) return drawing;
    if (spec.draw_marks) {
        spec.draw_marks({scene, ShownRows(scene, control), control}, drawing);
    } else {
        Fields fields(scene);
        fields.complete(control);
        drawing = fields.drawing();
    }
    return drawing;
}

Json axes_json(const MapGeometry& map) {
    Json axes = Json::array();
    if (map.warped() || !map.projection().axes()[0].ticked) return axes;
    const Area& area = map.area();
    for (const auto& [axis, from, to] : {std::tuple{0, area.left, area.right}, {1, area.top, area.bottom}}) {
        Json ticks = Json::array();
        if (map.projection().axes()[axis].measures) {
            for (const auto& [value, text] :
                 axis_ticks(std::min(from, to), std::max(from, to), 5, map.projection().axes()[axis].bend))
                ticks.push_back({std::round(1e4 * (value - from) / (to - from)) / 1e4, text});
        }
        axes.push_back(
            {{"name", map.projection().axes()[axis].name}, {"from", from}, {"to", to}, {"ticks", ticks}});
    }
    return axes;
}

/// The page repeats only the plain vote, under metrics that it is given.
bool can_probe(const Fit& fit, const MapGeometry& map) {
    const TrainingSet& set = *fit.model().training_set;
    return set.dimensions() == 2 && set.size() <= most_rows && !map.warped() &&
           map.projection().loses_nothing() && !set.space.unit_rows && set.space.least.size() == 0 &&
           set.space.bends.empty() && fit.classifier.decides_by_vote() && !fit.classifier.has_own_metrics();
}

/// A query takes its metric from the nearest site, or blends those of the nearest few.
Json probe_json(const Fit& fit, const PlacedRows& placed, const MapGeometry& map, WebAssets& assets) {
    const Model& model = fit.model();
    const TrainingSet& set = *model.training_set;
    const bool at_points = method_spec(model.settings.method).reads("query-weights");
    // Single precision has a narrow range, and only the numbers of a hand-made metric are shown.
    const Matrix basis =
        fit.classifier.basis() / (model.is_by_hand() ? 1 : fit.classifier.basis().cwiseAbs().maxCoeff());
    Json classes = Json::array();
    for (int label = 0; const std::string& name : placed.schema.classes)
        classes.push_back({name, css_colour(assets.style().palette.of_class(label++))});
    const Matrix corners = map.points_at(Matrix{{0, 0}, {map.width(), 0}, {0, map.height()}});
    return {{"points", assets.add({{"at", packed_floats(set.points())},
                                   {"labels", set.labels()},
                                   {"counts", set.counts},
                                   {"classes", classes}})},
            {"sites", assets.add(packed_floats(at_points ? set.points() : model.anchors))},
            {"metrics", assets.add(packed_floats(at_points ? product(*model.weights, basis) : basis))},
            {"blends", at_points && model.settings.query_weights == QueryWeights::smooth},
            {"byHand", model.is_by_hand()},
            {"k", model.settings.k},
            {"vote", setting_spec("vote").text(static_cast<double>(model.settings.vote))},
            {"corners", std::vector(corners.data(), corners.data() + corners.size())}};
}

Json rows_json(const SceneInput& input, const MapGeometry& map, WebAssets& assets) {
    const PlacedRows& placed = *input.placed;
    Rows rows;
    for (const PointMark& mark : point_marks(input)) rows.push_back(static_cast<int>(mark.row));
    std::ranges::sort(rows);
    rows.erase(std::ranges::unique(rows).begin(), rows.end());
    std::optional<RowPictures> pictures;
    if (input.view.image && rows.size() <= 5000) pictures.emplace(*placed.training_table, *input.view.image);
    std::vector<std::string> texts;
    std::vector<int> images;
    Json mistakes = Json::object();
    for (const int row : rows) {
        const std::string id = placed.id_text(row);
        if (const auto answer = input.fit ? input.fit->answer_for(row) : std::nullopt;
            answer && answer != placed.labels[row])
            mistakes[std::to_string(texts.size())] = placed.schema.classes[*answer];
        texts.push_back(fmt::format("{}{}: {}", row_name(placed.ids[row]), id.empty() ? "" : " (" + id + ")",
                                    placed.schema.classes[placed.labels[row]]));
        if (pictures)
            images.push_back(assets.add_image(
                to_image(pictures->of(placed.values(row), input.palette.ink(), input.palette.paper()))));
    }
    return {
        {"at", packed_pixels(map.pixels_of_places(gather_rows(places_of(map.projection(), placed), rows)))},
        {"texts", assets.add(texts)},
        {"images", assets.add(images)},
        {"mistakes", mistakes}};
}

}  // namespace

QSize web_map_size(const Pane& pane, const ViewState& view) {
    const auto projection = map_projection(pane.input(view));
    const auto length = [&](int axis) { return projection->axes()[axis].extent.length(); };
    const double shape = view.area ? view.area->height() / projection->axes()[1].unit /
                                         (view.area->width() / projection->axes()[0].unit)
                                   : length(1) / length(0);
    return {720, qRound(720 * (shape > 0.5 ? std::min(shape, 0.85) : 0.5))};
}

Json web_frame(const Pane& pane, ViewState view, const std::vector<Layer>& layers, QSize size,
               WebAssets& assets, const Control& control) {
    const PlacedRows& placed = *pane.snapshot->placed;
    const Fit* fit = pane.fit().get();
    const auto projection = map_projection(pane.input(view));
    const MapGeometry map(projection, placed, view, fit ? &fit->classifier : nullptr, size.width(),
                          size.height());
    const std::string problem = placed.size() == 0 ? "Painting needs the program itself." : pane.problem();
    Json frame{{"title", pane.problem().empty() ? pane.title : std::string(method_title(pane.method))},
               {"caption", pane.problem().empty() ? projection->caption() : problem},
               {"layers", Json::array()},
               {"axes", axes_json(map)}};
    for (const Layer layer : layers)
        frame["layers"].push_back(assets.add_drawing(draw_alone(layer, pane, view, map, control), map));
    if (fit && can_probe(*fit, map)) {
        frame["probe"] = probe_json(*fit, placed, map, assets);
        if (const auto position = probe_position(placed, view))
            frame["start"] = packed_pixels(map.pixels_of(*position));
        view.remove_probe();
    } else if (placed.points.cols() > 2 && placed.size() <= most_rows) {
        frame["rows"] = rows_json(pane.input(view), map, assets);
    }
    frame["overlay"] =
        assets.add_drawing(make_overlay(placed, fit, *projection, view, assets.style().palette), map);
    return frame;
}

}  // namespace plml
