#include "core/evaluate/comparison.h"
#include "core/learn/pair_loss.h"
#include "core/project/analysis.h"
#include "tests/support/fixtures.h"
#include "tests/support/programs.h"
#include "tests/support/registry.h"

#include <Eigen/Dense>

#include <QJsonObject>

namespace plml::test {

class RivalsTest : public QObject {
    Q_OBJECT

    static Matrix learned(Project project, Settings settings) {
        settings.scale = Scaling::none;
        project.settings = settings;
        return basis_metric(train_project(project).model.basis, 0);
    }

    static Matrix all_distances(const Matrix& points, const Matrix& metric) {
        Matrix distances(points.rows(), points.rows());
        for (Index i = 0; i < points.rows(); ++i) {
            const Matrix deltas = points.rowwise() - points.row(i);
            distances.row(i) = product(deltas, metric).cwiseProduct(deltas).rowwise().sum();
        }
        return distances;
    }

    static double lmnn_objective(const Dataset& data, const Matrix& metric) {
        const Matrix plain = all_distances(data.values, Matrix::Identity(metric.rows(), metric.rows()));
        const Matrix distances = all_distances(data.values, metric);
        double sum = 0;
        for (int i = 0; i < distances.rows(); ++i) {
            Rows own;
            Rows others;
            for (int j = 0; j < distances.rows(); ++j) {
                if (j != i) (data.labels[j] == data.labels[i] ? own : others).push_back(j);
            }
            std::ranges::stable_sort(own, {}, [&](int j) { return plain(i, j); });
            for (const int j : std::span(own).first(3)) {
                sum += distances(i, j);
                for (const int k : others) sum += std::max(0.0, 1 + distances(i, j) - distances(i, k));
            }
        }
        return sum / 2;
    }

    static double expected_right(const Dataset& data, const Matrix& metric) {
        Matrix distances = all_distances(data.values, metric);
        distances.diagonal().setConstant(1e300);
        double sum = 0;
        for (Index i = 0; i < distances.rows(); ++i) {
            const Vector chances = (distances.row(i).minCoeff() - distances.row(i).array()).exp();
            for (Index j = 0; j < chances.size(); ++j)
                sum += data.labels[j] == data.labels[i] ? chances[j] / chances.sum() : 0;
        }
        return sum / static_cast<double>(distances.rows());
    }

    static void check_gradient(PairLoss& loss, const Matrix& map) {
        loss.refresh(map, {});
        Matrix gradient;
        Matrix unused;
        loss.evaluate(map, gradient);
        QVERIFY(gradient.norm() > 1);
        for (Index entry = 0; entry < map.size(); ++entry) {
            Matrix step = Matrix::Zero(map.rows(), map.cols());
            step(entry) = 1e-6;
            const double slope =
                (loss.evaluate(map + step, unused).minimised - loss.evaluate(map - step, unused).minimised) /
                2e-6;
            QVERIFY(std::abs(slope - gradient(entry)) < 1e-4 * gradient.norm());
        }
    }

    /// As the paper writes it, but for W^−½ (W^−½ B W^−½ + I) W^−½ = W⁻¹ B W⁻¹ + W⁻¹.
    static Matrix plain_dann(const TrainingSet& set, const Vector& query) {
        const Eigen::VectorXd distances = (set.points().rowwise() - query).rowwise().norm();
        std::vector<double> sorted(distances.begin(), distances.end());
        std::ranges::sort(sorted);
        Eigen::VectorXd weights =
            (1 - (distances.array() / sorted[std::max<Index>(50, set.size() / 5) - 1]).cube()).max(0).cube();
        weights /= weights.sum();
        const Vector mean = product(weights.transpose(), set.points());
        Matrix within = Matrix::Zero(query.size(), query.size());
        Matrix between = within;
        for (int label = 0; label < set.classes; ++label) {
            Eigen::VectorXd own = weights;
            for (Index i = 0; i < set.size(); ++i) own[i] *= set.labels()[i] == label;
            if (own.sum() == 0) continue;
            const Vector centre = product(own.transpose(), set.points()) / own.sum();
            const Matrix deltas = set.points().rowwise() - centre;
            within += product(deltas.transpose(), own.asDiagonal() * deltas);
            between += own.sum() * product((centre - mean).transpose(), centre - mean);
        }
        const Matrix inverse = within.inverse();
        return product(product(inverse, between), inverse) + inverse;
    }

private slots:
    static void they_reach_the_references() {
        for (const std::string name : {"lanes-2d", "shells-3d", "blobs-6d"}) {
            QFile file(QString::fromStdString(data_path("reference/" + name + "/rivals.json")));
            QVERIFY(file.open(QIODevice::ReadOnly));
            const QJsonDocument wanted = QJsonDocument::fromJson(file.readAll());
            const Project project =
                open_project({.path = data_path("reference/" + name + "/points.csv")}).project;
            const Matrix lmnn =
                learned(project, {.method = Method::lmnn, .tol = 1e-6, .max_iterations = 100'000});
            QVERIFY(
                close_to(lmnn_objective(*project.data, lmnn), wanted["lmnn"]["objective"].toDouble(), 2e-3));
            const Matrix lda = learned(project, {.method = Method::lda});
            for (int entry = 0; entry < lda.size(); ++entry)
                QVERIFY(close_to(lda(entry) / lda.trace(), wanted["lda"]["metric"][entry].toDouble(), 1e-4));
            QVERIFY(expected_right(*project.data, learned(project, {.method = Method::nca})) >
                    wanted["nca"]["expected_right"].toDouble(2) - 0.03);
        }
    }

    static void the_losses_and_their_gradients_match_plain_sums_and_finite_differences() {
        Random random = random_for(3);
        for (const Index rows : {Index{70}, NcaLoss::most_for_all_pairs + 30}) {
            const Dataset data = blobs(rows, 5, 3, rows);
            Project project = project_of(data, "losses");
            project.settings = {.method = Method::euclidean, .scale = Scaling::none};
            const auto set = train_project(project).model.training_set;
            const Matrix map = Matrix::Identity(5, 5) + 0.3 * normal_matrix(5, 5, random);
            NcaLoss nca(*set);
            LmnnLoss lmnn(*set, 3, 0.01, {});
            check_gradient(nca, map);
            check_gradient(lmnn, map);
            Matrix gradient;
            const Matrix metric = product(map.transpose(), map);
            const LossValue value = lmnn.evaluate(map, gradient);
            QVERIFY(close_to(value.terms[lmnn_pull] + value.terms[lmnn_margins], lmnn_objective(data, metric),
                             1e-9));
            QVERIFY(close_to(1 - nca.evaluate(map, gradient).minimised / static_cast<double>(rows),
                             expected_right(data, metric), rows == 70 ? 1e-7 : 0.02));
        }
    }

    static void dann_matches_a_plain_version() {
        Random random = random_for(4);
        for (const auto& [rows, dimensions] : {std::pair(120, 2), {400, 3}, {400, 6}}) {
            Project project = project_of(blobs(rows, dimensions, 3, rows), "dann");
            project.settings.method = Method::dann;
            const Classifier classifier(train_project(project).model);
            const Matrix queries = 0.4 * normal_matrix(20, dimensions, random);
            for (const Vector query : queries.rowwise())
                QVERIFY(classifier.metric_at(query).isApprox(
                    plain_dann(*classifier.model().training_set, query), 1e-6));
        }
    }

    static void a_verdict_among_many_allows_for_their_number() {
        const Sandbox sandbox;
        const QJsonDocument usual = sandbox.run("plml compare $IRIS --folds 3 --json").json();
        const QJsonDocument all = sandbox.run("plml compare $IRIS --folds 3 --methods all --json").json();
        QVERIFY(usual["methods"].toObject().size() == 4 && all["methods"].toObject().size() == 8);
        QVERIFY(close_to(all["confidence"].toDouble(), 1 - 0.05 / 7, 1e-12));
        QCOMPARE(all["plml_versus"]["global"]["difference"], usual["plml_versus"]["global"]["difference"]);
        QVERIFY(all["plml_versus"]["global"]["high"].toDouble() >
                usual["plml_versus"]["global"]["high"].toDouble());
        for (const QJsonValue one : all["methods"].toObject()) {
            int better = 0;
            for (const QJsonValue other : all["methods"].toObject())
                better += other["accuracy"].toDouble() > one["accuracy"].toDouble();
            QCOMPARE(one["rank"].toInt(), better + 1);
        }
        QCOMPARE(sandbox.run("plml compare $IRIS --methods best").code, 2);
    }
};

const bool rivals_test = registered<RivalsTest>();

}  // namespace plml::test

#include "rivals_test.moc"
