#include "core/learn/inner_folds.h"

#include "core/live/snapshot.h"
#include "core/project/analysis.h"
#include "core/project/project.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"

namespace plml::test {

class InnerFoldsTest : public QObject {
    Q_OBJECT

    /// The labels have nothing to do with the values.
    static Project noise(Index rows, Index columns, std::uint64_t seed) {
        Random random = random_for(seed);
        std::vector<int> labels(rows);
        for (Index i = 0; i < rows; ++i) labels[i] = static_cast<int>(i % 2);
        return with_table_defaults(
            project_of(dataset_of(normal_matrix(rows, columns, random), labels), "noise"), {});
    }

    static Rows nearest_first(const Matrix& places, Index row) {
        return order_by((places.rowwise() - places.row(row)).rowwise().squaredNorm());
    }

    /// How often one of a row's five nearest in the picture has its class.
    static double agreement_in(const Layout& layout) {
        const std::vector<int>& labels = layout.placed->labels;
        double same = 0;
        for (Index row = 0; row < layout.rows.rows(); ++row) {
            const Rows order = nearest_first(layout.rows, row);
            for (int place = 1; place <= 5; ++place) same += labels[order[place]] == labels[row] ? 0.2 : 0;
        }
        return same / static_cast<double>(layout.rows.rows());
    }

private slots:
    static void every_point_is_in_one_fold_and_the_classes_are_spread() {
        const auto set = train_project(project_of(blobs(150, 3, 3, 1), "blobs")).model.training_set;
        Rows all;
        for (const Rows& fold : inner_folds(*set, 5)) {
            all.insert(all.end(), fold.begin(), fold.end());
            for (int label = 0; label < 3; ++label)
                QCOMPARE(std::ranges::count(gather(set->labels(), fold), label), 10);
        }
        std::ranges::sort(all);
        QCOMPARE(all, set->all_points());
    }

    static void the_soft_vote_is_that_of_its_formula() {
        Project project = project_of(blobs(200, 3, 3, 2), "blobs");
        project.settings = {.k = 3, .vote = Vote::soft};
        const Classifier classifier(train_project(project).model);
        const TrainingSet& set = *classifier.model().training_set;
        const Matrix queries = set.space.to_model(blobs(30, 3, 3, 3).values);
        const Matrix found = classifier.answer(queries).probabilities;
        for (Index i = 0; i < queries.rows(); ++i) {
            const Matrix deltas = set.points().rowwise() - queries.row(i);
            Vector q =
                product(deltas, classifier.metric_at(queries.row(i))).cwiseProduct(deltas).rowwise().sum();
            const double least = q.minCoeff();
            q.array() -= least;
            const Rows order = order_by(q);
            double s = 0;
            for (const int point : std::span(order).first(7)) s += q[point] / 7;
            Vector votes = Vector::Zero(3);
            for (const int point : std::span(order).first(20))
                votes[set.labels()[point]] += std::exp(-2 * q[point] / s);
            for (int point = 0; point < set.size(); ++point) {
                const double fading = std::min(1.0, (q[order[19]] + least) / (q[point] + least));
                votes[set.labels()[point]] = std::max(votes[set.labels()[point]], 0.1 / 3 * fading * fading);
            }
            const double doubt = classifier.model().choices.soft.doubt;
            QVERIFY(
                found.row(i).array().isApprox((1 - doubt) * votes.array() / votes.sum() + doubt / 3, 1e-8));
        }
    }

    static void on_noise_the_scores_and_probabilities_claim_nothing() {
        Project project = noise(100, 100, 1);
        project.settings.rank = 0;  // With every direction, the metrics learn the noise by heart.
        const Snapshot snapshot = trained_snapshot(project);
        const Classifier& classifier = snapshot.fit()->classifier;
        QVERIFY(accuracy_of(snapshot.placed->labels, left_out_classes(classifier)) > 0.9);
        QVERIFY(snapshot.fit()->accuracy.value_or(1) < 0.65);
        const Matrix queries = snapshot.placed->space.to_model(noise(200, 100, 2).data->values);
        QVERIFY(classifier.answer(queries).probabilities.rowwise().maxCoeff().mean() < 0.62);
    }

    static void noise_forms_no_islands_even_in_a_draft() {
        for (const Method method : {Method::plml, Method::lmnn, Method::dann}) {
            // A single table of so few rows strays by several points.
            constexpr int tables = 4;
            double cold = 0;
            double draft = 0;
            for (int seed = 1; seed <= tables; ++seed) {
                Project project = method == Method::dann ? noise(200, 40, seed) : noise(80, 60, seed);
                project.settings.method = method;
                const Snapshot snapshot = trained_snapshot(project);
                const auto layout = with_layout(snapshot, method, {})->layouts[method];
                cold += agreement_in(*layout) / tables;
                draft +=
                    agreement_in(
                        *with_layout(snapshot, method, {.earlier = layout, .draft = true})->layouts[method]) /
                    tables;
            }
            qInfo("%.3f of the neighbours agree, and %.3f in a draft", cold, draft);
            QVERIFY(cold < 0.58 && draft < 0.58);
        }
    }

    static void thin_classes_get_few_targets_and_overlapping_ones_many() {
        const auto targets_for = [](const Dataset& data) {
            const Project project = with_table_defaults(project_of(data, "table"), {});
            return train_project(project).model.settings.k1;
        };
        QCOMPARE(targets_for(*example("lanes").data), 3);
        QCOMPARE(targets_for(*noise(300, 2, 1).data), 8);
    }

    static void classes_that_truly_differ_lie_apart() {
        const Snapshot snapshot =
            trained_snapshot(open_project({.path = sample_path("penguins.csv")}).project);
        QVERIFY(agreement_in(*with_layout(snapshot, Method::plml, {})->layouts[Method::plml]) > 0.95);
    }
};

const bool inner_folds_test = registered<InnerFoldsTest>();

}  // namespace plml::test

#include "inner_folds_test.moc"
