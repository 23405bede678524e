#include "core/live/column_study.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"

namespace plml::test {

class ColumnRankingTest : public QObject {
    Q_OBJECT

    static Project table_of(const Matrix& values, const std::vector<int>& labels,
                            double holdout = usual_holdout) {
        return with_holdout(with_table_defaults(project_of(dataset_of(values, labels), "table"), {}),
                            holdout);
    }

    /// Column 0 parts two regions. Column 1 decides the class in the left one, and column 2 in the right one.
    static Project two_regions(int seed, double holdout = usual_holdout) {
        Random random = random_for(seed);
        Matrix values = normal_matrix(1200, 6, random);
        std::vector<int> labels;
        for (auto row : values.rowwise()) {
            row[0] += row[0] < 0 ? -3 : 3;
            labels.push_back(row[row[0] < 0 ? 1 : 2] > 0 ? 1 : 0);
        }
        return table_of(values, labels, holdout);
    }

    static std::vector<int> left_rows(const Project& project, bool only_training) {
        Rows rows = only_training ? project.training_rows() : project.data->all_rows();
        std::erase_if(rows, [&](int row) { return project.data->values(row, 0) > 0; });
        return gather(project.data->row_numbers, rows);
    }

private slots:
    static void each_region_gets_the_column_that_decides_there() {
        for (const auto& [seed, holdout, only_training] :
             {std::tuple{1, 0.25, false}, {2, 0.25, true}, {3, 0.0, false}}) {
            const Project project = two_regions(seed, holdout);
            const ColumnStudy study(trained_snapshot(project));
            const std::vector<ColumnRanking> sides = study.of_selection(left_rows(project, only_training));
            QCOMPARE(sides[0].needed(), std::vector{1});
            QCOMPARE(sides[1].needed(), std::vector{2});
            // Without its column, a region is left to guess.
            QVERIFY(close_to(sides[0].losses[1], 0.46, 0.08));
            for (const ColumnRanking& ranking : {study.of_all(), study.of_class(1)}) {
                const std::vector<int> needed = ranking.needed();
                QCOMPARE(std::set(needed.begin(), needed.end()), (std::set{0, 1, 2}));
            }
        }
    }

    static void noise_has_no_ranking() {
        for (int seed = 1; seed <= 8; ++seed) {
            Random random = random_for(seed);
            std::vector<int> labels(400);
            for (int& label : labels) label = random.below(2);
            const Project project = table_of(normal_matrix(400, 8, random), labels);
            const ColumnStudy study(trained_snapshot(project));
            for (const ColumnRanking& ranking :
                 {study.of_all(), study.of_class(0), study.of_selection(left_rows(project, false))[0]})
                QVERIFY(ranking.columns_tried == 8 && ranking.needed().empty());
        }
    }

    static void a_selection_of_all_rows_leaves_no_rest() {
        const Project project = two_regions(1);
        const ColumnRanking rest =
            ColumnStudy(trained_snapshot(project)).of_selection(project.data->row_numbers)[1];
        QVERIFY(rest.rows == 0 && rest.needed().empty());
    }
};

const bool column_ranking_test = registered<ColumnRankingTest>();

}  // namespace plml::test

#include "column_ranking_test.moc"
