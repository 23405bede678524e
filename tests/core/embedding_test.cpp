#include "core/base/parallel.h"
#include "core/embed/umap.h"
#include "core/scene/layer.h"
#include "core/scene/map_samplers.h"
#include "core/scene/scene.h"
#include "core/scene/shown_rows.h"
#include "core/scene/volume_scene.h"
#include "core/scene/volumes.h"
#include "core/storage/project_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/programs.h"
#include "tests/support/registry.h"

namespace plml::test {

class EmbeddingTest : public QObject {
    Q_OBJECT

    static constexpr Method plml = Method::plml;

    static Snapshot embedded(const Project& project, int axes = 2) {
        return *with_layout(trained_snapshot(project), plml, {.axes = axes});
    }

    static Project clouds(Index rows, std::uint64_t seed) {
        return with_holdout(project_of(blobs(rows, 8, 4, seed), "clouds"), usual_holdout);
    }

    static Scene map_of(const Snapshot& snapshot, ViewState view = {}) {
        view.projection = ProjectionKind::embedding;
        const SceneInput input(snapshot, plml, view, {});
        return map_scene(input, {map_projection(input), *snapshot.placed, view, nullptr, 150, 110}, 1,
                         Quality::exact);
    }

    static Index nearest_row(const Matrix& rows, const Vector& to) {
        Index nearest = 0;
        (rows.rowwise() - to).rowwise().squaredNorm().minCoeff(&nearest);
        return nearest;
    }

private slots:
    static void a_pixels_region_is_the_prediction_for_the_query_behind_it() {
        const Snapshot snapshot = embedded(clouds(400, 1));
        const Scene scene = map_of(snapshot);
        RegionSampler sampler(scene, snapshot.fit());
        while (!sampler.is_sharp()) sampler.refine({});
        sampler.complete({});
        const Layout& layout = *snapshot.layouts[plml];
        const Matrix& places = layout.embedding->places();
        int in_gaps = 0;
        for (int y = 0; y < 110; ++y) {
            for (int x = 0; x < 150; ++x) {
                const Matrix pixel{{x + 0.5, y + 0.5}};
                const Vector place = scene.map->places_at(pixel);
                const bool gap =
                    (places.row(nearest_row(places, place)) - place).norm() >= 2 * layout.embedding->reach();
                in_gaps += gap;
                QCOMPARE(
                    sampler.grid().at(x, y),
                    gap ? gap_label : snapshot.fit()->classifier.predict(scene.map->points_at(pixel))[0]);
            }
        }
        QVERIFY(in_gaps > 1000 && in_gaps < 15'000);
    }

    static void gaps_show_the_paper_under_every_field() {
        const Snapshot snapshot = embedded(sample("wine.csv"));
        for (const Layer layer : {Layer::regions, Layer::weights}) {
            Fields fields(map_of(snapshot, {.layers = {layer}}));
            fields.complete({});
            const Raster background = fields.drawing().background;
            QCOMPARE(background.at(0, 0), Palette().paper().packed());
            QVERIFY(std::ranges::count(background.pixels, background.at(0, 0)) <
                    std::ssize(background.pixels) * 95 / 100);
        }
    }

    static void the_way_back_from_a_training_point_ends_at_it() {
        for (const int axes : {2, 3}) {
            const Snapshot snapshot = embedded(clouds(300, 2), axes);
            const Layout& layout = *snapshot.layouts[plml];
            const Matrix& points = snapshot.fit()->model().training_set->points();
            QVERIFY(same_matrix(layout.embedding->to_queries(layout.embedding->places()), points));
            QVERIFY(layout.to_places(points).isApprox(layout.embedding->places(), 1e-6));
        }
    }

    static void a_query_between_two_islands_goes_to_one_of_them() {
        NeighbourTable nearest(1, placing_neighbours);
        Matrix places(placing_neighbours, 2);
        for (int j = 0; j < placing_neighbours; ++j) {
            nearest.list(0).offer({1 + 0.1 * j, j});
            places.row(j) << (j % 2 == 0 ? 0 : 10), 0.01 * j;
        }
        QVERIFY(place_among(nearest, places).norm() < 0.1);
    }

    static void the_consistency_is_that_of_the_picture() {
        const Snapshot snapshot = embedded(clouds(600, 3));
        const Layout& layout = *snapshot.layouts[plml];
        const Index scored = snapshot.placed->scored_rows();
        const std::vector<int> regions = classes_at(snapshot.fit()->classifier, *map_of(snapshot).projection,
                                                    layout.rows.bottomRows(scored));
        double agreeing = 0;
        for (Index i = 0; i < scored; ++i) agreeing += regions[i] == snapshot.fit()->predicted[i];
        QVERIFY(close_to(layout.consistency.value_or(0), agreeing / static_cast<double>(scored), 1e-12));
        QVERIFY(layout.consistency > 0.9);
    }

    static void the_layout_depends_on_the_seed_and_not_on_the_threads() {
        const auto rows_with = [](int threads, int seed) {
            const auto limit = limit_threads(threads);
            Project project = clouds(3000, 4);
            project.settings = {.method = Method::global, .seed = seed};
            return with_layout(trained_snapshot(project), Method::global, {})->layouts[Method::global]->rows;
        };
        const Matrix alone = rows_with(1, 1);
        QVERIFY(same_matrix(alone, rows_with(4, 1)));
        QVERIFY(!same_matrix(alone, rows_with(1, 2)));
    }

    static void a_new_layout_is_turned_and_mirrored_to_match_the_last() {
        const Snapshot snapshot = embedded(clouds(300, 5));
        auto earlier = std::make_shared<Layout>(*snapshot.layouts[plml]);
        earlier->rows = product(earlier->rows, Matrix{{0.6, 0.8}, {0.8, -0.6}});
        QVERIFY(with_layout(snapshot, plml, {.earlier = earlier})
                    ->layouts[plml]
                    ->rows.isApprox(earlier->rows, 1e-3));
    }

    static void a_draft_stays_near_the_layout_that_it_continues() {
        Project project = sample("wine.csv");
        // A drag begins by going over from the inner folds' neighbours to the model's own.
        const Snapshot cold = embedded(project);
        const auto earlier =
            with_layout(cold, plml, {.earlier = cold.layouts[plml], .draft = true})->layouts[plml];
        QVERIFY(distance_between(*cold.layouts[plml], *earlier) < 0.06);
        project.settings.lambda2 *= 1.5;
        const auto draft =
            with_layout(trained_snapshot(project), plml, {.earlier = earlier, .draft = true})->layouts[plml];

        QVERIFY(draft->state == Layout::State::draft && distance_between(*earlier, *draft) < 0.03);
        QVERIFY(layout_between(*earlier, *draft, 0.5).rows.isApprox((earlier->rows + draft->rows) / 2));
    }

    static void awkward_data_gets_finite_places() {
        for (const Index rows : {2, 3, 9, 40}) {
            Dataset data = blobs(rows, 5, 2, rows);
            data.values.bottomRows(rows / 3) = data.values.row(0).replicate(rows / 3, 1);
            data.values(1, 0) = 1e9;
            for (const int axes : {2, 3}) {
                const auto layout = embedded(project_of(data, "awkward"), axes).layouts[plml];
                QVERIFY(layout->rows.rows() == rows && layout->rows.allFinite() &&
                        layout->anchors.allFinite() && !layout->consistency);
            }
        }
    }

    static void it_can_be_cancelled() {
        const Snapshot snapshot = trained_snapshot(clouds(300, 6));
        bool descending = false;
        const Control control{
            [&] { return descending; },
            [&](std::string_view activity, double) { descending = activity == "Embedding"; }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, with_layout(snapshot, plml, {}, control));
    }

    static void each_shown_class_is_named_on_its_own_rows() {
        const Snapshot snapshot = embedded(sample("wine.csv"));
        const std::vector<std::string>& classes = snapshot.placed->schema.classes;
        std::set<std::string> named;
        for (const Label& label : island_names(map_of(snapshot, {.hidden_classes = {1}}))) {
            const Index row = nearest_row(snapshot.layouts[plml]->rows, Vector{{label.at[0], label.at[1]}});
            QCOMPARE(label.text, classes[snapshot.placed->labels[row]]);
            named.insert(label.text);
        }
        QVERIFY((named == std::set{classes[0], classes[2]}));
    }

    static void held_out_rows_are_drawn_over_the_training_rows_that_they_land_on() {
        const Drawing drawing =
            draw_marks(map_of(embedded(sample("wine.csv")), {.layers = {Layer::points, Layer::held_out}}));
        QVERIFY(drawing.markers.front().symbol.finish == Finish::shaded &&
                drawing.markers.back().symbol.finish == Finish::hollow);
    }

    static void in_3d_each_class_gets_a_skin_and_the_plane_its_regions() {
        const Snapshot snapshot = embedded(sample("wine.csv"), 3);
        const ViewState view{
            .three_d = true, .projection = ProjectionKind::embedding, .plane = {.shown = true}};
        std::shared_ptr<const VolumeScene> scene;
        VolumeBuilder(Quality::exact).build({snapshot, plml, view, {}}, {}, {}, [&](auto built) {
            scene = std::move(built);
        });
        QVERIFY(scene->projection->has_gaps() && scene->planes->front().corners.size() == 4 &&
                !scene->marks->labels.empty());
        std::set<Rgb> colours;
        for (const Surface& skin :
             RegionVolume(snapshot.fit()->classifier, *scene->projection, 8000).surfaces({}, {}))
            colours.insert(skin.colour);
        QCOMPARE(colours.size(), 3);
    }

    static void embed_writes_every_row_and_saves_the_same_places() {
        const Sandbox sandbox;
        const Outcome done =
            sandbox.run("plml embed $IRIS --holdout 0.2 --dimensions 3 --out e.csv --model m.plml --json");
        QVERIFY(done.json()["embedding"]["consistency"].toDouble() > 0.9 &&
                done.json()["seconds"]["embed"].isDouble());
        const QStringList lines = sandbox.run("cat e.csv").out.split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.front(), "row,part,label,predicted,x,y,z");
        QVERIFY(lines.size() == 151 && lines.filter(",test,").size() == 30);
        const ProjectFile saved = load_project(sandbox.path("m.plml").toStdString());
        const QStringList first = lines[saved.training->model.training_set->row_numbers[0]].split(',');
        QVERIFY(saved.view.three_d && saved.view.projection == ProjectionKind::embedding);
        QCOMPARE(first[6].toDouble(), saved.embedding(0, 2));
    }

    static void a_project_of_release_1_keeps_its_slice() {
        const ProjectFile saved = load_project(data_path("version-1.plml"));
        QVERIFY(saved.project.data->dimensions() > 3 && saved.view.projection == ProjectionKind::slice &&
                saved.embedding.size() == 0);
    }
};

const bool embedding_test = registered<EmbeddingTest>();

}  // namespace plml::test

#include "embedding_test.moc"
