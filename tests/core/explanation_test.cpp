#include "core/inspect/explanation.h"

#include "core/data/columns.h"
#include "core/scene/projection.h"
#include "core/scene/scene.h"
#include "tests/support/fixtures.h"
#include "tests/support/programs.h"
#include "tests/support/registry.h"

namespace plml::test {

class ExplanationTest : public QObject {
    Q_OBJECT

    /// With categories and missing cells.
    static Project penguins(const Settings& settings) {
        return with_settings(sample("penguins.csv"), settings);
    }

private slots:
    static void contributions_add_up_to_the_squared_distance() {
        for (const Settings& settings :
             {Settings(), Settings{.scale = Scaling::uniform}, Settings{.scale = Scaling::unit, .pca = 5},
              Settings{.method = Method::euclidean, .pca = 4}}) {
            const Snapshot snapshot = trained_snapshot(penguins(settings));
            const PlacedRows& placed = *snapshot.placed;
            const TrainingSet& set = *snapshot.fit()->model().training_set;
            const std::vector<Column> columns = columns_of(placed.schema);
            QVERIFY(columns.size() == 7 && placed.schema.features.size() > 7);
            for (Index row = 0; row < placed.size(); ++row) {
                const Explanation explanation = explain_row(*snapshot.fit(), placed, row);
                for (const Neighbour& other : {explanation.winner, explanation.rival.value_or(Neighbour())}) {
                    const Vector parts =
                        contributions(set.space, explanation.metric, placed.values(row),
                                      placed.training_table->values.row(set.rows[other.point]));
                    QVERIFY(close_to(sums_by_column(columns, parts).sum(), other.squared_distance, 1e-9));
                }
            }
        }
    }

    static void a_column_that_does_not_differ_contributes_nothing() {
        const Snapshot snapshot = trained_snapshot(sample("wine.csv"));
        const Vector from = snapshot.placed->values(0);
        Vector to = from;
        to[3] += 2;
        const Matrix metric = snapshot.fit()->classifier.metric_at(snapshot.placed->points.row(0));
        const Vector parts = contributions(snapshot.placed->space, metric, from, to);
        QVERIFY(parts[3] > 0 && parts.cwiseAbs().sum() == parts[3]);
    }

    static void the_answer_winner_and_rival_are_those_of_brute_force() {
        for (const int k : {1, 4, 9}) {
            Project project = with_holdout(project_of(blobs(240, 5, 3, k), "clouds"), usual_holdout);
            project.settings.k = k;
            const Snapshot snapshot = trained_snapshot(project);
            const Fit& fit = *snapshot.fit();
            const TrainingSet& set = *fit.model().training_set;
            std::vector<int> answers = left_out_classes(fit.classifier);
            answers.insert(answers.end(), fit.predicted.begin(), fit.predicted.end());
            for (Index row = 0; row < snapshot.placed->size(); ++row) {
                const Explanation explanation = explain_row(fit, *snapshot.placed, row);
                QCOMPARE(explanation.learned.vote.winner, answers[row]);
                Neighbour winner;
                Neighbour rival;
                for (int point = 0; point < set.size(); ++point) {
                    Neighbour& best = set.labels()[point] == answers[row] ? winner : rival;
                    if (point != row)
                        best = std::min(best, {squared_length(explanation.metric,
                                                              set.points().row(point) - explanation.position),
                                               point});
                }
                QVERIFY(explanation.winner.point == winner.point &&
                        explanation.rival.value_or(winner).point == rival.point);
            }
        }
    }

    static void the_close_ups_distances_are_the_models() {
        const Snapshot snapshot = trained_snapshot(sample("wine.csv"));
        const Fit& fit = *snapshot.fit();
        const TrainingSet& set = *fit.model().training_set;
        for (Index row = 0; row < snapshot.placed->size(); ++row) {
            const Explanation explanation = explain_row(fit, *snapshot.placed, row);
            const CloseUp close_up = close_up_of(explanation, set);
            const auto plane = make_close_up(*snapshot.placed, fit, row, explanation);
            const Matrix within = plane->restrict(explanation.metric);
            QVERIFY(close_up.learned != close_up.other);
            for (const int point : {close_up.learned, close_up.other}) {
                const Vector neighbour = set.points().row(point);
                const Vector place = plane->to_places(neighbour);
                QVERIFY(plane->to_queries(place).isApprox(neighbour, 1e-9));
                QVERIFY(close_to(place.norm(), (neighbour - explanation.position).norm(), 1e-9));
                QVERIFY(close_to(std::sqrt(squared_length(within, place)),
                                 local_distance(fit.classifier, explanation.position, neighbour), 1e-9));
            }
            const Drawing guides = plane->guides({});
            QVERIFY(close_to(guides.lines[0].places.row(7).squaredNorm(),
                             explanation.euclidean.nearest[0].squared_distance, 1e-9));
            QVERIFY(close_to(squared_length(within, guides.lines[1].places.row(7)),
                             explanation.learned.nearest[0].squared_distance, 1e-6));
        }
    }

    static void the_warp_makes_a_close_ups_ellipse_a_circle() {
        const Snapshot snapshot = trained_snapshot(sample("wine.csv"));
        const auto plane = make_close_up(*snapshot.placed, *snapshot.fit(), 5,
                                         explain_row(*snapshot.fit(), *snapshot.placed, 5));
        const MapGeometry map(plane, *snapshot.placed, {.warp = 1}, &snapshot.fit()->classifier, 300, 200);
        const Vector radii = (map.pixels_of_places(plane->guides({}).lines[1].places).rowwise() -
                              Vector(map.pixels_of_places(Matrix::Zero(1, 2))))
                                 .rowwise()
                                 .norm();
        QVERIFY(close_to(radii.maxCoeff() / radii.minCoeff(), 1, 1e-6));
    }

    static void three_points_on_a_line_still_get_a_plane() {
        Matrix values = Vector::LinSpaced(12, 0, 11).transpose().replicate(1, 4);
        const Snapshot snapshot =
            trained_snapshot(project_of(dataset_of(values, {0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1}), "line"));
        const Matrix basis = close_up_of(explain_row(*snapshot.fit(), *snapshot.placed, 2),
                                         *snapshot.fit()->model().training_set)
                                 .basis;
        QVERIFY(product(basis, basis.transpose()).isIdentity(1e-9));
    }

    static void a_lone_anchor_has_the_classes_of_the_data() {
        Project project = project_of(blobs(100, 4, 3, 1), "clouds");
        project.settings.anchors = 1;
        QVERIFY(summarise_anchor(train_project(project).model, 0)
                    .class_shares.isApprox(Vector{{0.34, 0.33, 0.33}}));
    }

    static void explain_agrees_with_predict_and_names_missing_cells() {
        const Sandbox sandbox;
        const QString file = QString::fromStdString(sample_path("penguins.csv"));
        QCOMPARE(sandbox.run("plml train " + file + " --holdout 0.5 --one-hot island --model m.plml").code,
                 0);
        const QStringList predicted = sandbox.run("plml predict m.plml " + file).out.split('\n');
        for (const int row : {4, 100, 344}) {
            const QJsonDocument json =
                sandbox.run(QString("plml explain m.plml %1 --row %2 --json").arg(file).arg(row)).json();
            QCOMPARE(json["predicted"].toString(), predicted[row].section(',', 1));
            QCOMPARE(json["missing"].toArray().contains("body_mass_g"), row == 4);
            const QJsonValue second = json["neighbours"][1];
            const QJsonObject parts = second["contributions"].toObject();
            double sum = 0;
            for (const auto& part : parts) sum += part.toDouble();
            QVERIFY(parts.contains("island") &&
                    close_to(sum, std::pow(second["distance"].toDouble(), 2), 1e-9));
        }
        QVERIFY(sandbox.run("plml explain m.plml " + file + " --row 4").out.contains(": missing here"));
        sandbox.run("plml train $IRIS --model i.plml");
        const QJsonDocument trained = sandbox.run("plml explain i.plml $IRIS --row 71 --json").json();
        QVERIFY(trained["neighbours"][0]["row"] == 71 &&
                trained["without_itself"]["neighbours"][0]["distance"].toDouble() > 0);
        const Outcome beyond = sandbox.run("plml explain m.plml " + file + " --row 345");
        QVERIFY(beyond.code == 2 && beyond.errors.contains("344 rows"));
    }
};

const bool explanation_test = registered<ExplanationTest>();

}  // namespace plml::test

#include "explanation_test.moc"
