#include "core/live/live_training.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"

#include <numeric>
#include <set>

namespace plml::test {

class PreviewTest : public QObject {
    Q_OBJECT

    using Snapshots = std::vector<std::shared_ptr<const Snapshot>>;

    static Snapshots run(LiveTraining& live, LiveRequest request) {
        Snapshots published;
        request.methods = {};
        live.run(request, {}, {}, [&](const auto& snapshot) { published.push_back(snapshot); });
        return published;
    }

    static Project large_lanes() {
        return example_project({"lanes", 18'000, 0.025}, {.scale = Scaling::uniform});
    }

private slots:
    static void a_drag_on_large_data_gets_an_unscored_sample_and_its_end_the_cold_model() {
        Project project = large_lanes();
        LiveTraining live;
        const auto before = run(live, {project}).back();
        project.settings.lambda2 = 40;
        const Snapshots previews = run(live, {.project = project, .preview = true});
        QCOMPARE(previews.size(), 1U);
        const Snapshot& preview = *previews.front();
        QVERIFY(!preview.finished && !preview.fit()->accuracy);
        QCOMPARE(preview.placed->whole, before->placed);
        QVERIFY(preview.placed->size() < before->placed->size() * 0.6);
        QVERIFY(same_matrix(preview.fit()->model().anchors, before->fit()->model().anchors));

        const auto after = run(live, {project}).back();
        QVERIFY(after->finished && !after->placed->whole);
        QVERIFY(same_matrix(after->fit()->model().basis, train_project(project).model.basis));
        const std::vector<int> guessed = make_fit(preview.fit()->training, *after->placed, true)->predicted;
        const std::vector<int>& truth = after->fit()->predicted;
        const int agreed = std::transform_reduce(guessed.begin(), guessed.end(), truth.begin(), 0,
                                                 std::plus(), std::equal_to());
        QVERIFY(!truth.empty() && agreed > 0.95 * std::ssize(truth));
    }

    static void a_change_of_the_vote_needs_no_sample() {
        Project project = large_lanes();
        LiveTraining live;
        run(live, {project});
        project.settings.k = 5;
        for (const auto& snapshot : run(live, {.project = project, .preview = true}))
            QVERIFY(!snapshot->placed->whole);
    }

    static void the_sample_has_every_class_and_the_rows_in_focus_in_their_places() {
        Dataset data = blobs(9000, 5, 2, 1);
        data.schema.classes.emplace_back("rare");
        data.labels[4321] = 2;
        Project project = project_of(data, "blobs");
        project.settings.method = Method::euclidean;
        const Snapshot whole = trained_snapshot(project);
        const std::vector<int> in_focus{17, 18, 8000};
        const SamplePreview sample(whole.placed, *whole.fit()->model().training_set, in_focus, {});
        const PlacedRows& placed = *sample.placed();
        QCOMPARE(std::set(placed.labels.begin(), placed.labels.end()).size(), 3U);
        QCOMPARE(placed.find_all(in_focus).size(), in_focus.size());
        for (Index row = 0; row < placed.size(); row += 13) {
            const Index source = whole.placed->find(placed.ids[row]).value_or(0);
            QVERIFY(placed.points.row(row) == whole.placed->points.row(source));
            QVERIFY(placed.values(row) == whole.placed->values(source));
        }
    }
};

const bool preview_test = registered<PreviewTest>();

}  // namespace plml::test

#include "preview_test.moc"
