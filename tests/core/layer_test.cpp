#include "core/project/edits.h"
#include "core/scene/overlay.h"
#include "core/scene/scene.h"
#include "core/scene/volume_scene.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"
#include "tests/support/whole_drawing.h"

#include <thread>

namespace plml::test {

/// A projection that is not flat: the plane, bent by a sine.
class Wave final : public Projection {
public:
    Wave() { axes_ = {{.extent = {-2, 2}}, {.extent = {-2, 2}}}; }
    Matrix to_places(const Matrix& points) const override { return bent(points, 1); }
    Matrix to_queries(const Matrix& places) const override { return bent(places, -1); }
    bool loses_nothing() const override { return true; }

private:
    static Matrix bent(Matrix positions, double by) {
        positions.col(1) += by * 0.4 * (3 * positions.col(0).array()).sin().matrix();
        return positions;
    }
};

class LayerTest : public QObject {
    Q_OBJECT

    static Snapshot with_baseline(const Project& project) {
        Project plain = project;
        plain.settings.method = Method::euclidean;
        return *trained_snapshot(project).with_fit(trained_snapshot(plain).fit());
    }

    static bool draws_something(const Drawing& drawing) {
        return !drawing.markers.empty() || !drawing.lines.empty() || !drawing.surfaces.empty() ||
               !drawing.background.pixels.empty();
    }

    static std::vector<Swatch> swatches_of(const Drawing& drawing, std::string_view text) {
        const auto entry = std::ranges::find(drawing.legend, text, &LegendEntry::text);
        return entry == drawing.legend.end() ? std::vector<Swatch>() : entry->swatches;
    }

private slots:
    /// Every layer of the table, on the map and in 3D, alone.
    static void a_layer_has_legend_entries_just_when_it_draws() {
        for (const bool three_d : {false, true}) {
            const Snapshot snapshot = with_baseline(example(three_d ? "shells" : "fan"));
            for (const Layer layer : all_layers) {
                const LayerSpec& spec = layer_spec(layer);
                QVERIFY(layers_named({std::string(spec.name)}) == LayerSet{layer} &&
                        spec.help.ends_with('.'));
                const Drawing drawing =
                    whole_drawing(scene_of(snapshot, {.three_d = three_d, .layers = {layer}, .anchor = 0}));
                const bool applies = !three_d || !spec.needs.map;
                QVERIFY2(draws_something(drawing) == applies && drawing.legend.empty() != applies,
                         std::string(spec.name).c_str());
            }
        }
    }

    static void without_a_model_only_the_rows_are_drawn() {
        Snapshot snapshot = trained_snapshot(example("fan"));
        snapshot.fit(Method::plml) = nullptr;
        for (const Layer layer : all_layers) {
            const Drawing drawing = whole_drawing(scene_of(snapshot, {.layers = {layer}}));
            QCOMPARE(draws_something(drawing), !layer_spec(layer).needs.model);
            QCOMPARE(drawing.legend.empty(), layer_spec(layer).needs.model);
        }
    }

    static void a_lone_anchor_and_its_pin_are_drawn_as_the_legend_shows_them() {
        for (const bool three_d : {false, true}) {
            Project project = example(three_d ? "helices" : "lanes");
            project.settings.anchors = 1;
            project = with_anchor_pinned(project, 0, project.data->values.row(0));
            const Drawing drawing = draw_marks(
                scene_of(trained_snapshot(project), {.three_d = three_d, .layers = {Layer::anchors}}));
            QCOMPARE(drawing.markers.size(), 2);
            QVERIFY(std::get<Symbol>(swatches_of(drawing, "anchor").at(0)) == drawing.markers[0].symbol);
            QVERIFY(std::get<Symbol>(swatches_of(drawing, "pinned").at(1)) == drawing.markers[1].symbol);
        }
    }

    static void a_borders_swatch_has_the_colour_of_its_surface() {
        const Snapshot snapshot = trained_snapshot(example("shells"));
        for (const int hidden : {0, 1}) {
            const Drawing drawing = whole_drawing(scene_of(
                snapshot, {.three_d = true, .layers = {Layer::regions}, .hidden_classes = {hidden}}));
            const Rgb colour = Palette().of_class(1 - hidden);
            QVERIFY(drawing.surfaces.size() == 1 && drawing.surfaces[0].colour == colour);
            QVERIFY(std::get<SurfaceSwatch>(
                        swatches_of(drawing, "border near the data, each side in its class's colour").at(0))
                        .colours == std::vector{colour});
        }
    }

    static void class_colours_are_listed_just_where_the_points_have_them() {
        const Snapshot snapshot = trained_snapshot(example("helices"));
        const Rgb colour = Palette().of_class(0);
        for (const bool three_d : {false, true}) {
            const Drawing drawing = draw_marks(
                scene_of(snapshot, {.three_d = three_d, .layers = {Layer::points, Layer::weights}}));
            QCOMPARE(
                std::ranges::any_of(drawing.markers,
                                    [&](const Marker& marker) { return marker.symbol.colour == colour; }),
                !three_d);
            QCOMPARE(std::get<Symbol>(swatches_of(drawing, "a").at(0)).colour == colour, !three_d);
        }
    }

    static void dashed_ellipses_are_explained_just_when_there_are_some() {
        for (const double floor : {0.0, 1.0}) {
            Project project = example("lanes");
            project.settings.floor = floor;
            const Drawing drawing =
                draw_marks(scene_of(trained_snapshot(project), {.layers = {Layer::ellipses}}));
            QCOMPARE(std::ranges::any_of(
                         drawing.lines, [](const Lines& lines) { return lines.stroke.dash == Dash::dashed; }),
                     floor == 0);
            QCOMPARE(!swatches_of(drawing, "longer than drawn").empty(), floor == 0);
        }
    }

    static void the_probes_lines_to_anchors_are_explained_just_when_there_are_some() {
        for (const int anchors : {1, 5}) {
            Project project = example("lanes");
            project.settings.anchors = anchors;
            const Snapshot snapshot = trained_snapshot(project);
            const ViewState view{.probe = {-1, 0.3}};
            const Drawing overlay =
                make_overlay(*snapshot.placed, snapshot.fit().get(),
                             *map_projection({snapshot, Method::plml, view, {}}), view, {});
            QCOMPARE(std::ranges::any_of(overlay.lines,
                                         [](const Lines& lines) { return lines.places.rows() == 2; }),
                     anchors > 1);
            QCOMPARE(!swatches_of(overlay, "its strongest anchors").empty(), anchors > 1);
        }
    }

    static void layers_work_through_a_projection_that_is_not_flat() {
        const Snapshot snapshot = trained_snapshot(example("lanes"));
        const auto wave = std::make_shared<Wave>();
        const ViewState view{
            .layers = {Layer::points, Layer::ellipses, Layer::regions}, .probe = {-1, 0.3}, .selection = {3}};
        const Scene scene = scene_of(snapshot, view, wave);
        const Drawing drawing = whole_drawing(scene);
        QVERIFY(drawing.lines.empty() && drawing.markers.size() == 300 && drawing.legend.size() == 2);
        for (const Marker& marker : drawing.markers) {
            const int label =
                snapshot.fit()->classifier.predict(wave->to_queries(Matrix{{marker.at[0], marker.at[1]}}))[0];
            QVERIFY(marker.symbol.colour == Palette().of_class(label));
        }
        const Drawing overlay = make_overlay(*snapshot.placed, snapshot.fit().get(), *wave, view, {});
        QVERIFY(!overlay.markers.empty() && std::ranges::all_of(overlay.lines, [](const Lines& lines) {
            return lines.places.rows() == 2;
        }));
    }

    static void exact_quality_gives_the_same_picture_on_a_stalled_machine() {
        const Scene exact = scene_of(trained_snapshot(example("fan")), {.layers = {Layer::regions}});
        const auto stalled = [](const Scene& scene) {
            std::atomic<bool> first = true;
            const auto stall_once = [&] {
                if (first.exchange(false)) std::this_thread::sleep_for(std::chrono::milliseconds(2600));
                return false;
            };
            return whole_drawing(scene, {stall_once}).background;
        };
        QVERIFY(stalled(exact).pixels == whole_drawing(exact).background.pixels);
        Scene interactive = exact;
        interactive.quality = Quality::interactive;
        QVERIFY(stalled(interactive).step > 1);
    }
};

const bool layer_test = registered<LayerTest>();

}  // namespace plml::test

#include "layer_test.moc"
