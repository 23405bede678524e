#include "core/search/neighbour_search.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"

namespace plml::test {

class SearchTest : public QObject {
    Q_OBJECT

    static std::vector<Neighbour> brute_force(const Matrix& points, const Vector& query, const Matrix& metric,
                                              std::size_t count, const std::function<bool(int)>& wanted) {
        std::vector<Neighbour> all;
        for (int i = 0; i < points.rows(); ++i) {
            const Vector delta = points.row(i) - query;
            const double distance = metric.size() == 0
                                        ? squared_distance(row_data(points, i), query.data(), query.size())
                                        : product(delta, metric).row(0).dot(delta);
            if (wanted(i)) all.push_back({distance, i});
        }
        std::ranges::sort(all, std::less());
        all.resize(std::min(all.size(), count));
        return all;
    }

    static std::shared_ptr<LabelledPoints> awkward_points(Index dimensions, const QString& kind) {
        const Dataset data = blobs(kind == "few" ? 5 : 220, dimensions, 3, dimensions);
        auto points = std::make_shared<LabelledPoints>(LabelledPoints{data.values, data.labels});
        if (kind == "ties") points->points = points->points.array().round();
        if (kind == "far from 0") points->points.array() += 1e7;
        if (kind == "tiny") points->points *= 1e-25;
        if (kind == "outlier") points->points.row(7).setConstant(1e9);
        if (kind == "wild outlier") points->points.row(7).setConstant(1e30);
        // Tight clumps, so that most balls can be passed over.
        for (Index i = 0; kind == "clumps" && i < data.size(); ++i)
            points->points.row(i) = 0.01 * data.values.row(i) + data.values.row(i % 4);
        return points;
    }

    /// Four metrics of nearly rank 1, as learned ones often are.
    static Matrix lenient_basis(Index dimensions, Random& random) {
        Matrix basis(4, dimensions * dimensions);
        for (auto row : basis.rowwise()) {
            const Matrix direction = normal_matrix(1, dimensions, random);
            row =
                (product(direction.transpose(), direction) + 1e-4 * Matrix::Identity(dimensions, dimensions))
                    .reshaped()
                    .transpose();
        }
        return basis;
    }

    static void add_cases() {
        QTest::addColumn<bool>("tree");
        QTest::addColumn<int>("dimensions");
        QTest::addColumn<QString>("kind");
        for (const char* kind :
             {"plain", "ties", "far from 0", "tiny", "outlier", "wild outlier", "clumps", "few"}) {
            for (const int dimensions : {1, 2, 3, 5})
                QTest::addRow("tree, %d, %s", dimensions, kind) << true << dimensions << kind;
            for (const int dimensions : {2, 7, 33})
                QTest::addRow("scan, %d, %s", dimensions, kind) << false << dimensions << kind;
        }
    }

private slots:
    static void euclidean_neighbours_equal_brute_force_data() { add_cases(); }

    static void euclidean_neighbours_equal_brute_force() {
        QFETCH(const bool, tree);
        QFETCH(const int, dimensions);
        QFETCH(const QString, kind);
        const auto source = awkward_points(dimensions, kind);
        const Matrix& points = source->points;
        const auto search = tree ? make_tree_search(*source) : make_scan_search(source);
        const SearchResult by_class =
            search->search({.queries = points, .count = 5, .same_class = 4, .queries_are_points = true});
        const SearchResult any = search->search({.queries = points, .count = 7});
        for (int i = 0; i < points.rows(); ++i) {
            const auto same = [&](int j) { return source->labels[j] == source->labels[i]; };
            QVERIFY(std::ranges::equal(
                by_class.same_class.of(i),
                brute_force(points, points.row(i), {}, 4, [&](int j) { return j != i && same(j); })));
            QVERIFY(std::ranges::equal(by_class.nearest.of(i),
                                       brute_force(points, points.row(i), {}, 5, std::not_fn(same))));
            QVERIFY(std::ranges::equal(any.nearest.of(i),
                                       brute_force(points, points.row(i), {}, 7, [](int) { return true; })));
        }
    }

    static void queries_in_runs_get_the_answers_of_lone_ones_data() { add_cases(); }

    static void queries_in_runs_get_the_answers_of_lone_ones() {
        QFETCH(const bool, tree);
        QFETCH(const int, dimensions);
        QFETCH(const QString, kind);
        const auto source = awkward_points(dimensions, kind);
        Random random = random_for(9);
        // Short steps from each point to the next, with repeats, as along a row of pixels.
        Matrix queries(300, dimensions);
        for (Index i = 0; i < queries.rows(); ++i) {
            const Index from = i / 75;
            const double share = std::floor(static_cast<double>(i % 75) / 1.2) / 64;
            queries.row(i) = (1 - share) * source->points.row(from) + share * source->points.row(from + 1);
        }
        const Matrix weights = simplex_rows(queries.rows(), 4, random);
        const auto plain = tree ? make_tree_search(*source) : make_scan_search(source);
        const auto local = plain->under(lenient_basis(dimensions, random), {});
        for (const NeighbourSearch* search : {plain.get(), local.get()}) {
            for (const int count : {1, 7, 40}) {
                const SearchResult together = search->search({queries, &weights, count});
                for (Index i = 0; i < queries.rows(); ++i) {
                    const Matrix own = weights.row(i);
                    const SearchResult alone = search->search({queries.row(i), &own, count});
                    QVERIFY(std::ranges::equal(together.nearest.of(i), alone.nearest.of(0)));
                }
            }
        }
    }

    static void neighbours_under_a_metric_equal_brute_force_data() { add_cases(); }

    static void neighbours_under_a_metric_equal_brute_force() {
        QFETCH(const bool, tree);
        QFETCH(const int, dimensions);
        QFETCH(const QString, kind);
        const auto source = awkward_points(dimensions, kind);
        Random random = random_for(5);
        const Matrix basis = lenient_basis(dimensions, random);
        const Index count = std::min<Index>(60, source->points.rows() - 1);
        const Matrix queries = 0.7 * source->points.topRows(count) + 0.3 * source->points.bottomRows(count);
        const Matrix weights = simplex_rows(count, 4, random);
        const auto search = (tree ? make_tree_search(*source) : make_scan_search(source))->under(basis, {});
        const NeighbourTable found =
            search->search({.queries = queries, .weights = &weights, .count = 4}).nearest;
        for (Index i = 0; i < count; ++i) {
            const auto expected = brute_force(source->points, queries.row(i),
                                              mix_metric(basis, weights.row(i)), 4, [](int) { return true; });
            QCOMPARE(found.of(i).size(), expected.size());
            for (std::size_t j = 0; j < expected.size(); ++j) {
                QVERIFY(std::abs(found.of(i)[j].squared_distance - expected[j].squared_distance) <=
                        1e-9 * expected[j].squared_distance);
                if (kind == "plain") QCOMPARE(found.of(i)[j].point, expected[j].point);
            }
        }
    }
};

const bool search_test = registered<SearchTest>();

}  // namespace plml::test

#include "search_test.moc"
