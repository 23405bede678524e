#include "core/learn/pipeline.h"

#include "core/base/parallel.h"
#include "core/evaluate/scores.h"
#include "core/learn/plml/metric_solver.h"
#include "core/live/live_training.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"

#include <atomic>
#include <set>

namespace plml::test {

class PipelineTest : public QObject {
    Q_OBJECT

    static bool same_model(const Model& a, const Model& b) {
        return same_matrix(a.anchors, b.anchors) && same_matrix(*a.weights, *b.weights) &&
               same_matrix(a.basis, b.basis);
    }

    static bool is_sound(const TrainingResult& training) {
        const Model& model = training.model;
        // Under any positive definite metric, a training point is its own nearest neighbour.
        const TrainingSet& set = *model.training_set;
        const NeighbourTable nearest = Classifier(model).neighbours(set.points(), 1);
        for (int point = 0; point < set.size(); ++point) {
            if (nearest.of(point).empty() || nearest.of(point)[0].point != point) return false;
        }
        return model.basis.allFinite() && model.weights->minCoeff() >= 0 &&
               (model.weights->rowwise().sum().array() - 1).abs().maxCoeff() < 1e-6 &&
               std::isfinite(training.weights.last().objective() + training.metrics.last().objective());
    }

private slots:
    static void a_large_pca_gives_the_same_space_when_it_can_be_cancelled() {
        Project project = project_of(blobs(300, 210, 2, 1), "wide");
        project.settings = {.method = Method::euclidean, .pca = 5};
        const Control never{[] { return false; }};
        QVERIFY(same_matrix(train_project(project, never).model.training_set->points(),
                            train_project(project).model.training_set->points()));
    }

    static void only_the_users_own_iteration_limit_gets_a_warning() {
        Project project = example("lanes");
        Pipeline pipeline(project.data, project.training_rows());
        QCOMPARE(pipeline.train({.settings = project.settings, .preview = true}).warnings, Warnings());
        project.settings.max_iterations = 5;
        const Warnings warnings = train_project(project).warnings;
        QVERIFY(mentions(warnings, "weight solver reached") && mentions(warnings, "metric solver reached"));
    }

    static void more_pinned_anchors_than_were_asked_for_get_a_warning() {
        Project project = example("lanes");
        project.settings.anchors = 2;
        project.pinned_anchors = project.data->values.topRows(3);
        QVERIFY(mentions(train_project(project).warnings, "Using 3 anchors instead of 2"));
    }

    static void the_chosen_number_of_targets_does_not_depend_on_the_first_training() {
        for (int seed = 1; seed <= 12; ++seed) {
            Dataset data = blobs(60, 2, 5, seed);
            for (int& label : data.labels) label = label == 0 ? 0 : 1;
            data.schema.classes.resize(2);
            Project project = project_of(data, "one rare class");
            project.settings.k1 = 0;
            Settings other = project.settings;
            other.class_weight = ClassWeight::balanced;
            other.threshold = 0.1;
            Pipeline pipeline(project.data, project.training_rows());
            pipeline.train({.settings = other});
            QVERIFY(same_model(pipeline.train({.settings = project.settings}).model,
                               train_project(project).model));
        }
    }

    static void a_result_does_not_depend_on_what_came_before() {
        const Project project = project_of(blobs(120, 4, 3, 1), "blobs");
        Pipeline pipeline(project.data, project.training_rows());
        Random random = random_for(1);
        Project changed = project;
        for (int edit = 0; edit < 120; ++edit) {
            const SettingSpec& spec = setting_specs()[random.below(std::ssize(setting_specs()))];
            const double value = spec.choices.empty()
                                     ? std::max(1.0, spec.get(Settings{})) * (1 + random.below(3))
                                     : random.below(std::ssize(spec.choices));
            if (spec.name != "tol") spec.set(changed.settings, value);
            pipeline.train({.settings = changed.settings, .preview = true});
            QVERIFY2(same_model(pipeline.train({.settings = changed.settings}).model,
                                train_project(changed).model),
                     spec.name.data());
        }
    }

    static void a_setting_redoes_only_its_own_and_later_stages() {
        const Project project = example("lanes");
        Pipeline pipeline(project.data, project.training_rows());
        const auto stages_run = [&](const Settings& settings) {
            std::set<Stage> stages;
            pipeline.train(
                {.settings = settings, .observer = [&](Stage stage, const auto&) { stages.insert(stage); }});
            return stages;
        };
        QVERIFY((stages_run({}) == std::set{Stage::anchors, Stage::weights, Stage::metrics}));
        QVERIFY(stages_run({.k = 5, .floor = 0.1}).empty());
        QVERIFY((stages_run({.alpha1_factor = 3}) == std::set{Stage::metrics}));
        QVERIFY((stages_run({.lambda2 = 3}) == std::set{Stage::weights, Stage::metrics}));
    }

    static void the_number_of_threads_changes_nothing() {
        for (const Index dimensions : {2, 12}) {
            Project project = project_of(blobs(dimensions > 2 ? 3000 : 17'000, dimensions, 4, 2), "blobs");
            project.settings.pca = dimensions > 2 ? 9 : 0;
            const TrainingResult with_all = train_project(project);
            const auto limit = limit_threads(1);
            QVERIFY(same_model(train_project(project).model, with_all.model));
        }
    }

    static void cancelling_at_any_moment_leaves_the_pipeline_sound() {
        const Project project = project_of(blobs(300, 5, 3, 3), "blobs");
        const Model expected = train_project(project).model;
        int cancellations = 0;
        for (int patience = 0; patience < 3000; patience += 1 + patience / 3) {
            Pipeline pipeline(project.data, project.training_rows());
            std::atomic<int> asked = 0;
            try {
                pipeline.train({.control = {[&] { return ++asked > patience; }}});
            } catch (const Cancelled&) {
                ++cancellations;
            }
            QVERIFY(same_model(pipeline.train({}).model, expected));
        }
        QVERIFY(cancellations >= 15);
    }

    static void every_setting_trains_at_its_extremes() {
        for (const SettingSpec& spec : setting_specs()) {
            for (const double value :
                 {spec.allowed.low, spec.allowed.high, spec.slider.low, spec.slider.high}) {
                if (!spec.choices.empty() || value < spec.allowed.low) continue;
                Project project = project_of(blobs(40, 3, 2, 4), "blobs");
                project.settings.max_iterations = 200;
                spec.set(project.settings, value);
                QVERIFY2(is_sound(train_project(project)),
                         qPrintable(QString("%1 = %2").arg(std::string(spec.name).c_str()).arg(value)));
            }
        }
    }

    static void one_far_outlier_stops_no_learning() {
        Project project = example("lanes");
        Dataset data = *project.data;
        data.values.row(0) << 4e5, -3e5;
        project.data = std::make_shared<Dataset>(data);
        QVERIFY(trained_snapshot(project).fit()->accuracy > 0.97);
    }

    static void falls_back_to_euclid_and_says_why() {
        const TrainingResult lone =
            train_project(project_of(dataset_of(Matrix{{0, 0}, {1, 2}}, {0, 1}), "two points"));
        QVERIFY(is_sound(lone) && mentions(lone.warnings, "no triplet"));
        Project pulled = example("lanes");
        pulled.settings.k1 = 10;
        pulled.settings.alpha2 = 10;
        const TrainingResult collapsed = train_project(pulled);
        QVERIFY(is_sound(collapsed) && mentions(collapsed.warnings, "Lower k1"));
        pulled.settings = {.max_iterations = 2};
        QVERIFY(mentions(train_project(pulled).warnings, "limit of 2 iterations"));
    }

    static void too_many_dimensions_point_to_pca() {
        Project project = project_of(blobs(30, 600, 2, 1), "wide");
        QVERIFY(refusal_of([&] { train_project(project); }).contains(" pca"));
        project.settings.pca = 5;
        QCOMPARE(train_project(project).model.dimensions(), 5);
    }

    static void further_passes_keep_the_earlier_impostors() {
        Project project = example("lanes");
        const TrainingResult first = train_project(project);
        project.settings.passes = 2;
        const TrainingResult second = train_project(project);
        QVERIFY(second.triplet_count > first.triplet_count);
        for (Index i = 0; i < first.triplets->points(); ++i) {
            for (const int impostor : first.triplets->impostors(i))
                QCOMPARE(std::ranges::count(second.triplets->impostors(i), impostor), 1);
        }
    }

    static void a_further_pass_reaches_the_optimum_of_its_own_triplets() {
        Project project = example("lanes");
        project.settings.passes = 2;
        project.settings.tol = 1e-3;
        const TrainingResult trained = train_project(project);
        const MetricSolution cold =
            solve_metrics({trained.model.training_set->points(), *trained.model.weights, *trained.triplets,
                           trained.alpha1, project.settings.alpha2},
                          {}, {.tolerance = 1e-5, .max_iterations = 20'000});
        QVERIFY(close_to(trained.metrics.last().objective(), cold.summary.last().objective(), 1.1e-3));
    }

    static void a_recording_ends_with_the_model_and_keeps_to_its_budget() {
        const Project project = example("lanes");
        const Recording all = record_training(project);
        QVERIFY(same_model(all.back()->model, train_project(project).model));
        QVERIFY(std::ranges::is_sorted(all, {}, [](const auto& frame) { return frame->stage; }));
        const Recording few = record_training(project, {}, 1e6);
        std::set<const Matrix*> weights;
        for (const auto& frame : few) weights.insert(frame->model.weights.get());
        QVERIFY(few.size() < all.size() / 2 && weights.size() * 300 * 20 * sizeof(double) <= 1'000'000);
        QVERIFY(same_model(few.back()->model, all.back()->model));
    }
};

const bool pipeline_test = registered<PipelineTest>();

}  // namespace plml::test

#include "pipeline_test.moc"
