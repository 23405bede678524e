// Tables with very many columns, values or rows take short cuts, which must keep the answers right.
#include "core/evaluate/scores.h"
#include "core/learn/pipeline.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"

namespace plml::test {

class LargeShapesTest : public QObject {
    Q_OBJECT

    static Classifier trained_on(const Dataset& data, const Rows& rows, Settings settings) {
        settings.k = 5;
        return Classifier(
            Pipeline(std::make_shared<Dataset>(data), rows).train({.settings = settings}).model);
    }

    static double accuracy_after(const Classifier& classifier, const Dataset& data, Index training_rows) {
        Rows rest = data.all_rows();
        rest.erase(rest.begin(), rest.begin() + training_rows);
        const Dataset unseen = data.subset(rest);
        return accuracy_of(unseen.labels, predict_dataset(classifier, unseen));
    }

private slots:
    static void the_span_of_few_rows_gives_the_neighbours_that_all_columns_give() {
        Random random = random_for(1);
        const Matrix values = normal_matrix(60, 150, random);
        std::vector<int> labels(values.rows());
        for (int& label : labels) label = random.below(2);
        const Dataset data = dataset_of(values, labels);
        const auto neighbours = [&](Scaling scale, Index dimensions) {
            const Classifier classifier =
                trained_on(data, index_range(40), {.method = Method::euclidean, .scale = scale});
            const NeighbourTable nearest = classifier.neighbours(
                classifier.model().training_set->space.to_model(values.bottomRows(20)), 5);
            Rows found;
            for (Index i = 0; i < nearest.size() && classifier.model().dimensions() == dimensions; ++i) {
                for (const Neighbour& neighbour : nearest.of(i)) found.push_back(neighbour.point);
            }
            return found;
        };
        const Rows in_span = neighbours(Scaling::automatic, 39);
        QCOMPARE(in_span.size(), 100U);
        QCOMPARE(in_span, neighbours(Scaling::standard, 150));
    }

    static void a_category_of_many_values_takes_few_dimensions_and_still_tells_the_class() {
        constexpr int towns = 200;
        Random random = random_for(2);
        Matrix values = Matrix::Zero(3000, 1 + towns);
        std::vector<int> labels;
        for (auto row : values.rowwise()) {
            const int town = random.below(towns);
            row[0] = random.normal();
            row[1 + town] = 1;
            labels.push_back(town % 3);
        }
        Dataset data = dataset_of(values, labels);
        for (int town = 0; town < towns; ++town)
            data.schema.features[1 + town] = {"town", std::to_string(town)};
        const Classifier classifier = trained_on(data, index_range(2500), table_defaults(data));
        const ModelSpace& space = classifier.model().training_set->space;
        QVERIFY(space.dimensions() == 7 && !space.cosine);
        QVERIFY(accuracy_after(classifier, data, 2500) > 0.85);
        const Matrix& anchors = classifier.model().anchors;
        QVERIFY(space.to_model(space.to_data(anchors)).isApprox(anchors, 1e-9));
    }

    static void the_default_rank_keeps_the_few_columns_that_decide() {
        Random random = random_for(3);
        const Matrix values = normal_matrix(1500, 70, random);
        std::vector<int> labels;
        for (const auto& row : values.rowwise()) labels.push_back(row[5] + row[60] > 0 ? 1 : 0);
        const Dataset data = dataset_of(values, labels);
        Settings settings = table_defaults(data);
        settings.scale = Scaling::standard;
        QCOMPARE(settings.rank, 32);
        const double limited = accuracy_after(trained_on(data, index_range(800), settings), data, 800);
        settings.rank = 0;
        QVERIFY(limited > accuracy_after(trained_on(data, index_range(800), settings), data, 800) - 0.02);
    }

    static void dann_among_many_points_finds_nearly_all_the_true_neighbours() {
        const Dataset data = blobs(5100, 6, 3, 4);
        const Classifier classifier = trained_on(data, index_range(5000), {.method = Method::dann});
        const TrainingSet& set = *classifier.model().training_set;
        const Matrix queries = set.space.to_model(data.values.bottomRows(100));
        const NeighbourTable found = classifier.neighbours(queries, 1);
        int exact = 0;
        for (Index i = 0; i < queries.rows(); ++i) {
            const Matrix metric = classifier.metric_at(queries.row(i));
            Vector lengths(set.size());
            for (Index j = 0; j < set.size(); ++j)
                lengths[j] = squared_length(metric, set.points().row(j) - queries.row(i));
            exact += found.of(i).front().point == order_by(lengths).front() ? 1 : 0;
        }
        QVERIFY2(exact >= 97, qPrintable(QString::number(exact)));
    }
};

const bool large_shapes_test = registered<LargeShapesTest>();

}  // namespace plml::test

#include "large_shapes_test.moc"
