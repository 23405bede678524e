#include "core/tables/import/open_project.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"

namespace plml::test {

class SecondFileTest : public QObject {
    Q_OBJECT

    static Imported read_after(const std::string& first, const std::string& second,
                               const ReadOptions& options = {}, LabelNeed need = LabelNeed::optional) {
        const Schema schema = import_table(read_table(first, options.format), options.columns).data.schema;
        return import_like(read_table_like(second, {}, schema), schema, options, need);
    }

    static constexpr const char* trees = "a,b,class\n1.5,2,oak\n2.5,3,ash\n3.5,1,oak\n4,5,ash\n";

private slots:
    static void columns_are_matched_by_name() {
        const Imported other =
            read_after(trees, "class;b;extra;a\nOAK;7;0;8\nyew;9;0;1\n", {}, LabelNeed::required);
        QVERIFY(other.data.values == (Matrix{{8, 7}, {1, 9}}));
        QCOMPARE(gather(other.data.schema.classes, other.data.labels),
                 (std::vector<std::string>{"oak", "yew"}));
        QVERIFY(refusal_of([] { read_after(trees, "a,c\n1,2\n3,4\n"); }).contains("'b' is absent"));
    }

    static void a_name_may_be_spelled_as_another_program_would() {
        const std::string first =
            "leaf_size,leaf.size,age in years,class\n1.5,2,3,oak\n2.5,3,1,ash\n3.5,1,7,oak\n4,5,2,ash\n";
        QVERIFY(same_matrix(read_after(first, "Age.In.Years,leaf.size,leaf_size\n3,2,1\n6,5,4\n").data.values,
                            Matrix{{1, 2, 3}, {4, 5, 6}}));
        QVERIFY(refusal_of([&] {
                    read_after(first, "age in years,leaf.size\n3,2\n6,5\n");
                }).contains("'leaf_size' is absent"));
    }

    static void a_doubtful_mark_is_read_as_in_the_first_file() {
        QVERIFY(same_matrix(read_after("400;410;class\n1.007;0,47;a\n2.500;0,5;b\n1.100;1,5;a\n3.000;2;b\n",
                                       "400;410\n4.200;0\n1.000;1\n")
                                .data.values,
                            Matrix{{4200, 0}, {1000, 1}}));
        const std::string prices = "price;class\n5,039;dear\n1,200;cheap\n6,100;dear\n900;cheap\n";
        QCOMPARE(read_after(prices, prices, {{.decimal = '.'}}).data.values(0, 0), 5039);
    }

    static void a_guess_that_moves_rows_or_columns_is_told() {
        QVERIFY(read_after(trees, trees).warnings.empty());
        QVERIFY(mentions(read_after(trees, "1,2\n3,4\n").warnings, "by position"));
        QVERIFY(mentions(read_after(trees, "Trees\n\na,b\n1,2\n3,4\n").warnings, "2 lines above"));
    }

    static void a_first_row_with_a_gap_is_no_title() {
        const Dataset rows = read_after(trees, "4.1,\n0.1,0.2\n4.0,4.1\n").data;
        QVERIFY(rows.size() == 3 && rows.values(0, 0) == 4.1);
    }

    static void a_sparse_file_lacks_only_its_own_columns() {
        QVERIFY(same_matrix(read_after("0 1:1 3:2\n1 2:5\n", "0 1:4\n1 2:6\n").data.values,
                            Matrix{{4, 0, 0}, {0, 6, 0}}));
        QVERIFY(refusal_of([] { read_after(trees, "0 1:4\n1 2:6\n"); }).contains("'a' is absent"));
    }

    static void one_feature_needs_one_column() {
        const std::string first = "x,class\n0.5,a\n1.5,b\n0.7,a\n1.7,b\n";
        const Imported named = read_after(first, "x\n0.1\n4.2\n");
        QVERIFY(same_matrix(named.data.values, Matrix{{0.1, 4.2}}.transpose()) && named.warnings.empty());
        QCOMPARE(read_after(first, "0.1\n4.2\n").data.size(), 2);
    }

    static void a_category_that_training_never_saw_is_named() {
        const Imported other = read_after("a,hue,class\n1.5,red,x\n2.5,blue,y\n3.5,red,x\n0.5,blue,y\n",
                                          "a,hue\n1,green\n2,red\n", {.columns = {.one_hot = {"hue"}}});
        QVERIFY(same_matrix(other.data.values, Matrix{{1, 0, 0}, {2, 0, 1}}) &&
                mentions(other.warnings, "'green'"));
    }

    static void scoring_on_the_training_rows_is_pointed_out() {
        const std::string book = data_path("two-sheets.xlsx");
        const Source source =
            open_project({.path = book, .test_path = book, .test_sheet = "Leaves"}).project.source;
        QVERIFY(source.test_sheet == "Leaves" && mentions(source.all_warnings(), "are the training rows"));
    }
};

const bool second_file_test = registered<SecondFileTest>();

}  // namespace plml::test

#include "second_file_test.moc"
