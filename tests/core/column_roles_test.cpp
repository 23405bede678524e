#include "core/base/text.h"
#include "core/tables/import/open_project.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"

#include <fmt/format.h>

namespace plml::test {

class ColumnRolesTest : public QObject {
    Q_OBJECT

    using Line = std::function<std::string(int row, double noise)>;

    static std::string table(const std::string& header, const Line& line, int rows = 60) {
        Random random = random_for(3);
        std::string text = header.empty() ? "" : header + "\n";
        for (int row = 0; row < rows; ++row)
            text += line(row, std::round(1000 * random.normal()) / 100 + 0.005) + "\n";
        return text;
    }

    static Imported read(const std::string& bytes, const ReadOptions& options = {}) {
        return import_table(read_table(bytes, options.format), options.columns);
    }

    static std::string tree(int row) { return std::array{"oak", "ash", "elm"}.at(row % 3); }

    /// Reads the text again as its only offer proposes.
    static Imported remedied(const std::string& text, Remedy remedy) {
        const std::vector<Ambiguity> ambiguities = read(text).ambiguities;
        if (ambiguities.size() != 1 || ambiguities.front().remedy != remedy)
            qFatal("Not the one offer: %zu", ambiguities.size());
        return read(text, with_remedy({}, ambiguities.front()));
    }

private slots:
    static void the_label_is_weighed_by_name_kind_values_and_place() {
        const auto label = [](const std::string& header, const Line& line) {
            return read(table(header, line)).data.schema.label;
        };
        const Line text_then_counts = [](int row, double x) {
            return fmt::format("{},{},{}", x, tree(row), row % 7);
        };
        QCOMPARE(label("a,b,c", text_then_counts), "b");
        QCOMPARE(label("a,b,outcome", text_then_counts), "outcome");
        QCOMPARE(label("a,sex,c", text_then_counts), "c");
        QCOMPARE(label("a,b,c,d,e",
                       [](int row, double x) {
                           return fmt::format("{},{},{},{},{}", tree(row), x, tree(row / 2), tree(row / 5),
                                              row % 2);
                       }),
                 "e");
        QCOMPARE(label("", [](int row, double x) { return fmt::format("{},{},{}", row % 3, x, 2 * x); }),
                 "column 1");
        QCOMPARE(label("a,b,c",
                       [](int row, double x) {
                           return fmt::format("{},{},{}", x, row % 2, row % 5 < 3 ? "" : tree(row));
                       }),
                 "b");
        QCOMPARE(
            label("label,a,b", [](int row, double x) { return fmt::format("n{},{},{}", row, x, tree(row)); }),
            "b");
        QCOMPARE(
            label("a,b,c,id",
                  [](int row, double x) { return fmt::format("{},{},{},k{}", x, row % 2, row % 3, row); }),
            "c");
    }

    static void a_close_second_is_named_and_can_be_taken() {
        const std::string text =
            table("a,b,c", [](int row, double x) { return fmt::format("{},{},{}", x, tree(row), row % 2); });
        QVERIFY(mentions(read(text).warnings, "'c' was taken as the label, but it could as well be 'b'"));
        const Imported other = remedied(text, Remedy::take_as_label);
        QVERIFY(other.data.schema.label == "b" && other.ambiguities.empty());
        QCOMPARE(other.label_choices, (std::vector<std::string>{"c", "b"}));
    }

    static void na_is_a_class_if_it_is_quoted_or_asked_for() {
        const auto regions = [](const char* name) {
            return table("a,class", [=](int row, double x) {
                return fmt::format("{},{}", x, row % 2 == 0 ? name : "EU");
            });
        };
        QCOMPARE(read(regions("\"NA\"")).data.size(), 60);
        QCOMPARE(read(regions("\"?\"")).data.size(), 30);
        QCOMPARE(read(regions("#WERT!")).data.size(), 30);
        const Imported kept = remedied(regions("NA"), Remedy::keep_as_value);
        QCOMPARE(kept.data.class_sizes(), (std::vector{30, 30}));
        QCOMPARE(
            import_like(read_table(regions("NA"), {}), kept.data.schema, {}, LabelNeed::required).data.labels,
            kept.data.labels);
    }

    static void a_numeric_label_is_cut_alike_in_a_second_file() {
        const std::string text =
            table("a,price", [](int row, double x) { return fmt::format("{},{}", x, 0.25 + row * 1.5); });
        QVERIFY(refusal_of([&] { read(text); }).contains("bins"));
        const Dataset thirds = read(text, {.columns = {.bins = 3}}).data;
        QCOMPARE(thirds.schema.classes,
                 (std::vector<std::string>{"below 30", "30 to under 60", "60 and above"}));
        QCOMPARE(thirds.class_sizes(), (std::vector{20, 20, 20}));
        const Table second = read_table("a,price\n1.5,60\n2.5,29.9\n0.5,30\n", {});
        QCOMPARE(
            import_like(second, thirds.schema, {.columns = {.bins = 3}}, LabelNeed::required).data.labels,
            (std::vector{2, 0, 1}));
        const std::string counts =
            table("a,target", [](int row, double x) { return fmt::format("{},{}", x, row / 2); });
        QCOMPARE(remedied(counts, Remedy::cut_in_three).data.schema.classes.back(), "20 and above");
        QCOMPARE(read(text, {.columns = {.cuts = {15.25}}}).data.class_sizes(), (std::vector{10, 50}));
    }

    static void identifiers_are_left_out_until_they_are_asked_for() {
        const Line line = [](int row, double x) {
            return fmt::format("{},{},{},{}", 84'000 + row * 37 % 61, x, x * x, tree(row));
        };
        for (const char* name : {"IDNumber", "patientid", "Sample code number", "user_id", "Accession"})
            QCOMPARE(read(table(std::string(name) + ",a,b,class", line)).data.dimensions(), 2);
        for (const char* name : {"income", "lipid", "Valid"})
            QCOMPARE(read(table(std::string(name) + ",a,b,class", line)).data.dimensions(), 3);
        QCOMPARE(remedied(table("", line), Remedy::use_as_feature).data.dimensions(), 3);
    }

    static void a_copy_of_the_label_is_left_out_until_it_is_asked_for() {
        const std::string text = table("code,a,class", [](int row, double x) {
            return fmt::format("{},{},{}", 10 * (row % 3), x, tree(row));
        });
        QVERIFY(mentions(read(text).warnings, "in other words: 'code'") && read(text).data.dimensions() == 1);
        QCOMPARE(remedied(text, Remedy::use_as_feature).data.dimensions(), 2);
        const std::string words = table(
            "kind,a,class", [](int row, double x) { return fmt::format("{0}s,{1},{0}", tree(row), x); });
        QCOMPARE(read(words).data.dimensions(), 1);
        const std::string grid = table(
            "step,a,class", [](int row, double x) { return fmt::format("{},{},{}", row % 6, x, tree(row)); });
        QVERIFY(mentions(read(grid).warnings, "'step' gives the label away") &&
                read(grid).data.dimensions() == 2);
        QCOMPARE(remedied(grid, Remedy::leave_out).data.dimensions(), 1);
    }

    static void a_code_is_missing_however_many_rows_have_it() {
        const std::string text = table("a,b,class", [](int row, double x) {
            return fmt::format("{},{},{}", row % 4 == 1 ? 99 : row % 5, 99 + x, tree(row));
        });
        QVERIFY(mentions(read(text).warnings, "99 in 'a' (rows 2, 6, 10, 14 and 11 more)"));
        const Dataset data = read(text).data;
        QCOMPARE(data.values.array().isNaN().count(), 15);
        QVERIFY(!remedied(text, Remedy::keep_as_value).data.values.hasNaN());
        QCOMPARE(read(text, {.columns = {.drop_missing = true}}).data.size(), 45);
        const Matrix second =
            import_like(read_table("a,b\n99,99\n1,2\n", {}), data.schema, {}, LabelNeed::optional)
                .data.values;
        QVERIFY(std::isnan(second(0, 0)) && second(0, 1) == 99);
        QVERIFY(refusal_of([&] {
                    read(text, {.columns = {.missing_values = {"c=1"}}});
                }).contains("no column 'c'"));
    }

    static void totals_are_skipped_in_any_language_but_a_class_may_be_called_average() {
        const std::string block = "oak,1.5,2\nash,2.5,7\noak,3.5,1\nash,0.5,4\n";
        const std::string top = "class,a,b\n";
        QCOMPARE(read(top + block + block + "Итого,16,28\n").data.size(), 8);
        QCOMPARE(read(top + block + "Subtotal,8,14\n" + block + "Subtotal,8,14\nMean,2,3.5\n").data.size(),
                 8);
        QCOMPARE(read(top + block + block + "average,2,3.5\naverage,1,3\nelm,16,2\n").data.size(), 11);
    }

    static void a_header_that_is_one_name_short_is_kept() {
        const auto names = [](const std::string& header, const Line& line) {
            return read(table(header, line)).data.schema.source_columns;
        };
        QCOMPARE(names("a,b", [](int row, double x) { return fmt::format("{},{},{}", x, x * x, tree(row)); }),
                 (std::vector<std::string>{"a", "b", "column 3"}));
        QCOMPARE(names("a,b", [](int row, double x) { return fmt::format("{},{},{}", tree(row), x, x * x); }),
                 (std::vector<std::string>{"column 1", "a", "b"}));
    }

    static void orange_declares_the_label_and_what_is_no_feature() {
        const Imported imported =
            read(table("a\tb\tc\td\nc\td\tcontinuous\td\n\tclass\tmeta\t", [](int row, double x) {
                return fmt::format("{}\t{}\t{}\t{}", x, tree(row), x * x, row % 2);
            }));
        QVERIFY(imported.data.size() == 60 && imported.data.schema.label == "b");
        QVERIFY(imported.data.schema.features == (std::vector<Feature>{{"a"}, {"d", "0"}, {"d", "1"}}));
    }

    static void a_test_file_keeps_to_the_limit_of_classes() {
        const Schema schema = read(table("a,class", [](int row, double x) {
                                  return fmt::format("{},{}", x, tree(row));
                              })).data.schema;
        const Table many = read_table(
            table("a,class", [](int row, double x) { return fmt::format("{},c{}", x, row); }, 998), {});
        QVERIFY(refusal_of([&] {
                    import_like(many, schema, {}, LabelNeed::required);
                }).contains("1,000 classes"));
    }
};

const bool column_roles_test = registered<ColumnRolesTest>();

}  // namespace plml::test

#include "column_roles_test.moc"
