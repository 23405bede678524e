#include "core/base/text.h"
#include "core/tables/formats/readers.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

namespace plml::test {

class SpecificationsTest : public QObject {
    Q_OBJECT

    using Members = std::vector<std::pair<std::string, std::string>>;

    static std::string zipped(const Members& members) {
        std::string bytes(1 << 16, '\0');
        std::size_t used = 0;
        archive* zip = archive_write_new();
        archive_write_set_format_zip(zip);
        archive_write_open_memory(zip, bytes.data(), bytes.size(), &used);
        for (const auto& [path, content] : members) {
            archive_entry* entry = archive_entry_new();
            archive_entry_set_pathname(entry, path.c_str());
            archive_entry_set_filetype(entry, AE_IFREG);
            archive_write_header(zip, entry);
            archive_write_data(zip, content.data(), content.size());
            archive_entry_free(entry);
        }
        archive_write_free(zip);
        return bytes.substr(0, used);
    }

    static std::string links(const Members& targets) {
        std::string xml;
        for (const auto& [type, target] : targets)
            xml += fmt::format(R"(<Relationship Id="{0}" Type="kinds/{0}" Target="{1}"/>)", type, target);
        return "<Relationships>" + xml + "</Relationships>";
    }

    /// No part has its usual name. Style 1 is a date.
    static Table workbook(const std::string& rows, const std::string& properties = "") {
        return read_table(
            zipped(
                {{"_rels/.rels", links({{"officeDocument", "/a/book.xml"}})},
                 {"a/_rels/book.xml.rels", links({{"worksheet", "../b/my%20sheet.xml"},
                                                  {"sharedStrings", "t.xml"},
                                                  {"styles", "s.xml"}})},
                 {"a/book.xml", "<workbook>" + properties + R"(<sheet name="S" id="worksheet"/></workbook>)"},
                 {"a/t.xml",
                  "<sst><si><t>a</t></si><si><t>class</t></si><si><t>x_x0041__x005F_x0042_</t></si></sst>"},
                 {"a/s.xml",
                  R"(<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>)"},
                 {"b/my sheet.xml", R"(<worksheet><row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>)" +
                                        rows + "</worksheet>"}}),
            {});
    }

    static std::vector<std::string> column(const Table& table, int which) {
        std::vector<std::string> cells(table.rows());
        for (int row = 0; row < table.rows(); ++row)
            cells[row] = table.is_blank(row, which) ? "(blank)" : table.at(row, which);
        return cells;
    }

private slots:
    static void parts_are_found_by_relationship_and_escapes_are_undone() {
        const Table table = workbook(R"(<row><c><v>1.5</v></c><c t="s"><v>2</v></c></row>)");
        QCOMPARE(table.names, (std::vector<std::string>{"a", "class"}));
        QCOMPARE(table.at(0, 1), "xA_x0042_");
    }

    static void the_1904_system_outlasts_the_extension_element() {
        const std::string row = R"(<row><c><v>1.5</v></c><c s="1"><v>366</v></c></row>)";
        QCOMPARE(workbook(row).at(0, 1), "1900-12-31");
        QCOMPARE(
            workbook(row, R"(<workbookPr date1904="1"/><ext><workbookPr chartTrackingRefBase="1"/></ext>)")
                .at(0, 1),
            "1905-01-01");
    }

    static void a_format_tells_dates_times_and_durations_from_numbers() {
        const auto text = [](int id, const char* code) {
            const NumberStyle style = number_style(id, code);
            return style == NumberStyle::number ? "number" : calendar_text(61.75, style, false);
        };
        for (const int id : {14, 27, 31, 36, 57, 58, 71, 81}) QCOMPARE(text(id, ""), "1900-03-01");
        for (const int id : {18, 21, 32}) QCOMPARE(text(id, ""), "18:00:00");
        for (const int id : {45, 46, 47}) QCOMPARE(text(id, ""), "5335200");
        for (const int id : {0, 4, 9, 11, 37, 49, 59}) QCOMPARE(text(id, ""), "number");
        QCOMPARE(text(22, ""), "1900-03-01 18:00:00");
        for (const char* code : {"[h]:mm", "mm:ss.00"}) QCOMPARE(text(164, code), "5335200");
        QCOMPARE(text(164, "[$-409]h:mm AM/PM"), "18:00:00");
        for (const char* code : {"General", "0.0\" days\"", "[Red]0.00E+00", "#,##0\\ \\h"})
            QCOMPARE(text(164, code), "number");
        QCOMPARE(calendar_text(1, NumberStyle::date, false), "1900-01-01");
    }

    static void uncalculated_formulas_are_blamed_when_nothing_is_left() {
        const std::string rows =
            R"(<row><c><f>1+1</f></c><c t="b"><v>1</v></c></row><row><c><v>1</v></c><c><f>1+1</f></c></row>)";
        QVERIFY(mentions(workbook(rows).warnings, "never calculated count as empty: lines 2 and 3"));
        const std::string zeros = R"(<row><c><v>2.5</v></c><c><f>A2</f><v>0</v></c></row>)";
        QVERIFY(mentions(workbook(zeros + zeros).warnings, "as if never calculated"));
        QVERIFY(refusal_of([&] {
                    import_table(workbook(rows), {.label = "class", .ignore = {"a"}});
                }).contains("never calculated"));
    }

    static void a_zip_opens_if_it_leaves_no_choice() {
        const std::string text = "a,class\n1.5,x\n2.5,y\n";
        QCOMPARE(read_table(zipped({{"README.txt", "Trees"},
                                    {"d/t.data", text},
                                    {"d/t.names", "a"},
                                    {"__MACOSX/d/._t.data", "?"}}),
                            {})
                     .rows(),
                 2);
        const auto refusal = [](const Members& members) {
            return refusal_of([&] { read_table(zipped(members), {}); });
        };
        QVERIFY(refusal({{"train.csv", text}, {"test.csv", text}}).contains("'train.csv' and 'test.csv'"));
        QVERIFY(refusal({{"X.npy", "\x93NUMPY"}, {"y.npy", "\x93NUMPY"}}).contains("NumPy"));
        QVERIFY(refusal({{"mimetype", "ods"}, {"content.xml", "<a/>"}}).contains(".ods"));
    }

    static void arff_values_are_split_and_unescaped_as_weka_does() {
        const Table table = read_table(
            "@RELATION r\n@ATTRIBUTE 'a b'\tREAL % cm\n@attribute c{NA, x,\n null}\n@DATA\n"
            "1 NA\n2\t'it\\'s\\t5%'%c\n3 , New York\n4,?\n5,'?',{2}\n6,null\n{0 7,1 'a}'} {3}\n{0 "
            "8}\n9,'open\n",
            {});
        QCOMPARE(table.names.front(), "a b");
        QCOMPARE(column(table, 1), (std::vector<std::string>{"NA", "it's\t5%", "New York", "(blank)", "?",
                                                             "null", "a}", "NA"}));
        QVERIFY(mentions(table.warnings, "weight on lines 10 and 12") &&
                mentions(table.warnings, "unclosed quote: line 14"));
    }

    static void quotes_are_read_in_the_standard_way_first() {
        const Table table = read_table(
            "a,note,class\n1.5,\"C:\\\",x\n2.5,\"say \\\"hi\\\"\",y\n3.5,\"a \\\"\"b\\\"\", c\",x\n"
            "4.5,\"two\nlines, 2, 3\",y\n5.5,\"tall,x\n6.5,,y\n7.5,6 ft\",x\n",
            {});
        QCOMPARE(column(table, 1),
                 (std::vector<std::string>{"C:\\", "say \"hi\"", "a \\\"b\\\", c", "two\nlines, 2, 3",
                                           "\"tall", "(blank)", "6 ft\""}));
        QVERIFY(table.warnings.size() == 1 && mentions(table.warnings, "follow it: line 7"));
    }

    static void the_first_line_that_is_not_unicode_is_named() {
        const std::string text = "a,class\r\n1.5,é\r\n2.5,\xe9\r\n";
        QVERIFY(mentions(read_table(text, {}).warnings, "first on line 3"));
        QVERIFY(read_table(text, {.encoding = "windows-1252"}).warnings.empty());
        QVERIFY(refusal_of([&] { read_table(text, {.encoding = "utf-8"}); }).contains("first on line 3"));
    }
};

const bool specifications_test = registered<SpecificationsTest>();

}  // namespace plml::test

#include "specifications_test.moc"
