#include "core/base/text.h"
#include "core/tables/export/csv.h"
#include "core/tables/import/cell_values.h"
#include "tests/support/fixtures.h"
#include "tests/support/programs.h"
#include "tests/support/registry.h"

#include <zlib.h>

#include <QRegularExpression>
#include <QStringEncoder>
#include <clocale>

namespace plml::test {

class ReaderTest : public QObject {
    Q_OBJECT

    static Imported read(const std::string& bytes, const ReadOptions& options = {}) {
        return import_table(read_table(bytes, options.format), options.columns);
    }

    static std::string gzipped(const std::string& text, int copies) {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("text.gz").toStdString();
        gzFile file = gzopen(path.c_str(), "wb");
        gzwrite(file, text.data(), static_cast<unsigned>(text.size()));
        gzclose(file);
        return QByteArray::fromStdString(read_file(path)).repeated(copies).toStdString();
    }

    /// The same table as some program or person might write it.
    static std::string written(const Dataset& data, Random& random, bool header) {
        const char separator = std::string_view(",;\t| ")[random.below(5)];
        const bool comma = random.below(2) == 0;
        const std::string line_end = std::array{"\n", "\r\n", "\r"}.at(random.below(3));
        const bool quote_all = random.below(3) == 0 || (comma && separator == ',');
        const bool trailing = random.below(4) == 0;
        const auto line = [&](const std::vector<std::string>& cells) {
            std::vector<std::string> quoted;
            for (const std::string& cell : cells) {
                const bool needs = quote_all || cell.empty() ||
                                   cell.find_first_of(std::string("\"\n") + separator) != std::string::npos;
                quoted.push_back(needs ? '"' + joined(split(cell, '"'), "\"\"") + '"' : cell);
            }
            return joined(quoted, std::string(1, separator)) + (trailing ? std::string(1, separator) : "") +
                   line_end + (random.below(9) == 0 ? line_end : "");
        };
        std::string text = header && random.below(3) == 0 ? "Survey" + line_end + line_end : "";
        if (header) text += line({"f1", "f2", "f3", "kind"});
        for (Index row = 0; row < data.size(); ++row) {
            std::vector<std::string> cells;
            for (const double value : data.values.row(row))
                cells.push_back(
                    std::isnan(value) ? "NA" : joined(split(number_text(value), '.'), comma ? "," : "."));
            cells.push_back(data.schema.classes[data.labels[row]]);
            text += line(cells);
        }
        return in_some_encoding(text, random);
    }

    static std::string in_some_encoding(const std::string& text, Random& random) {
        const QString wide = QString::fromStdString(text);
        const std::array<std::string, 4> encoded{
            text, "\xef\xbb\xbf" + text, wide.toLatin1().toStdString(),
            "\xff\xfe" + std::string(reinterpret_cast<const char*>(wide.utf16()), 2 * wide.size())};
        return random.below(5) == 0 ? gzipped(encoded.at(random.below(4)), 1) : encoded.at(random.below(4));
    }

    static bool same_rows(const Dataset& a, const Dataset& b) {
        const auto filled = [](const Matrix& values) {
            return Matrix(values.array().isNaN().select(-999, values));
        };
        return same_matrix(filled(a.values), filled(b.values)) &&
               gather(a.schema.classes, a.labels) == gather(b.schema.classes, b.labels);
    }

private slots:
    static void any_usual_dialect_reads_back_as_written() {
        for (int seed = 0; seed < 400; ++seed) {
            Random random = random_for(seed);
            Dataset data = blobs(12 + random.below(20), 3, 3, seed);
            data.values = (data.values.array() * 100).round() / 100;
            data.values(1 + random.below(10), random.below(3)) = std::nan("");
            data.schema.classes = {"chêne", "oak, \"red\"", seed % 2 == 0 ? "two\nlines" : "a;b|c"};
            const std::string bytes = written(data, random, seed % 4 != 0);
            QVERIFY2(same_rows(read(bytes).data, data), qPrintable(QString("seed %1").arg(seed)));
        }
    }

    static void titles_comments_and_numeric_names_are_told_apart_data() {
        QTest::addColumn<QString>("top");
        QTest::addColumn<QString>("first_name");
        for (const auto& [top, name] : {std::pair{"400,410,type\n", "400"},
                                        {"0,1,y\n", "0"},
                                        {"# of rooms,b,y\n", "# of rooms"},
                                        {"2020,,\na,b,y\n", "a"},
                                        {"Iris data, from Fisher\n", "column 1"},
                                        {"# iris, data\n", "column 1"},
                                        {"Rows,60\nColumns,3\na,b,y\n", "a"},
                                        {"Study,Birds,\nYear,2020,\na,b,y\n", "a"},
                                        {"a,b,y\ncm,cm,\n", "a"}}) {
            QTest::newRow(qPrintable(QString(top).simplified())) << top << name;
        }
    }

    static void titles_comments_and_numeric_names_are_told_apart() {
        QFETCH(const QString, top);
        QFETCH(const QString, first_name);
        const Dataset data =
            read((top + QString("1.5,2.5,x\n3.5,0.5,z\n2.25,7.5,x\n").repeated(4)).toStdString()).data;
        QCOMPARE(data.size(), 12);
        QCOMPARE(data.schema.features.at(0).name(), first_name.toStdString());
    }

    static void spellings_of_one_word_are_one_class_unless_kept_apart() {
        const std::string text = "a,class\n1.5,oak\n2.5,oak\n3.5,OAK\n0.5,oak.\n4.5,ｏａｋ\n1,a\n2,A\n";
        QCOMPARE(read(text).data.schema.classes, (std::vector<std::string>{"A", "a", "oak"}));
        QCOMPARE(read(text, {.columns = {.keep_case = true}}).data.schema.classes.size(), 6);
    }

    static void codes_keep_their_zeros_and_never_merge_in_silence() {
        const std::string text =
            "a,class\n" + QByteArray("1.5,1.1\n2.5,1.1\n3.5,1.10\n0.5,007\n4.5,2.0\n1,2\n2,2.50\n")
                              .repeated(4)
                              .toStdString();
        const Imported merged = read(text, {.columns = {.label = "class"}});
        QCOMPARE(merged.data.schema.classes, (std::vector<std::string>{"1.1", "2", "2.50", "007"}));
        QVERIFY(mentions(merged.warnings, "1.10"));
        QCOMPARE(read(text, {.columns = {.label = "class", .keep_case = true}}).data.schema.classes,
                 (std::vector<std::string>{"1.1", "1.10", "2", "2.50", "007"}));
    }

    static void y_is_the_label_unless_it_is_a_coordinate() {
        const std::string rows = "0,0.5,1\n1,1.5,1\n0,2.5,2\n1,3.5,2\n0,4.5,1\n1,5.5,2\n";
        QCOMPARE(read("y,x1,x2\n" + rows).data.schema.label, "y");
        QCOMPARE(read("y,x,kind\n" + rows).data.schema.label, "kind");
    }

    static void text_is_decoded_by_its_mark_or_by_the_name_given() {
        const QString table = "длина,class\n1.5,дуб\n2.5,вяз\n3.5,дуб\n0.5,вяз";
        const Sandbox sandbox;
        const auto classes = [&](const QString& written_as, bool marked, const char* given) {
            sandbox.run("printf '" + (marked ? QChar(QChar::ByteOrderMark) + table : table) +
                        "' | iconv -f UTF-8 -t " + written_as + " > a");
            return read(read_file(sandbox.path("a").toStdString()), {{.encoding = given}})
                .data.schema.classes;
        };
        const std::vector<std::string> trees{"вяз", "дуб"};
        for (const char* name : {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"}) {
            QCOMPARE(classes(name, true, ""), trees);
            QCOMPARE(classes(name, true, name), trees);
        }
        for (const char* name : {"UTF-8", "UTF-16LE", "UTF-16BE"}) QCOMPARE(classes(name, false, ""), trees);
        for (const char* name : {"windows-1251", "cp1251", "KOI8-R", "Shift_JIS", "GB18030", "EUC-KR"})
            QCOMPARE(classes(name, false, name), trees);
        // Windows-1252 has the euro sign where Latin-1 has none, and leaves the next byte undefined.
        QCOMPARE(read("a,class\n1.5,\x80\n2.5,\xe9\x81\n").data.schema.classes,
                 (std::vector<std::string>{"é\u0081", "€"}));
    }

    static void code_pages_without_a_standard_name_are_read() {
        for (const char* name : {"CP949", "cp950", "windows-874", "TIS-620", "cp737"})
            QCOMPARE(read("a,class\n1.5,x\n2.5,y\n", {{.encoding = name}}).data.size(), 2);
    }

    static void the_end_of_file_mark_of_dos_is_no_part_of_a_label() {
        for (const char* name : {"", "CP850", "CP437", "Shift_JIS"})
            QCOMPARE(read("a,class\n1.5,x\n2.5,y\n3.5,y\x1a", {{.encoding = name}}).data.schema.classes,
                     (std::vector<std::string>{"x", "y"}));
    }

    static void a_letter_of_unmarked_utf16_may_hold_the_byte_of_a_line_end() {
        for (const auto order : {QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
            const QByteArray bytes = QStringEncoder(order)(u"a,class\n1.5,č\n2.5,上");
            QCOMPARE(read(bytes.toStdString()).data.schema.classes, (std::vector<std::string>{"č", "上"}));
        }
    }

    static void text_that_does_not_fit_its_encoding_is_refused() {
        const auto refusal = [](const std::string& bytes, const char* given) {
            return refusal_of([&] { read(bytes, {{.encoding = given}}); });
        };
        QVERIFY(refusal("a,class\n1,\xe9\n2,b\n", "utf-8").contains("not valid utf-8"));
        QVERIFY(refusal("\ufeff"
                        "a,class\n1,b\n2,\xc3",
                        "")
                    .contains("not valid UTF-8"));
        QVERIFY(refusal("a,class\n1,\x81\n2,b\n", "Shift_JIS").contains("not valid Shift_JIS"));
        QVERIFY(refusal({"\xff\xfex\0,\0y", 7}, "").contains("not valid UTF-16LE"));
        QVERIFY(refusal({"\xff\xfe\0\0x\0\0\0y\0", 10}, "").contains("not valid UTF-32LE"));
        QVERIFY(refusal("a,class\n1,a\n2,b\n", "klingon").contains("'klingon' is unknown"));
    }

    static void zero_has_no_sign() {
        for (const char* cell : {"-0,0", "(0)", "-0%"})
            QVERIFY(!std::signbit(cell_number(cell, ',').value_or(-1)));
    }

    static void full_width_digits_are_numbers() {
        QCOMPARE(cell_number("－１２．５", '.'), -12.5);
        QCOMPARE(cell_number("１，２３４", '.'), 1234);
        QVERIFY(!cell_number("１０²", '.'));
    }

    static void a_row_is_never_taken_for_a_comment_in_silence() {
        const Imported named = read("name,a,class\ns1,1.5,x\n# 2,2.5,y\n# a note\ns3,3.5,x\n# 4,0.5,y\n");
        QCOMPARE(named.data.size(), 4);
        const Imported commented = read("a,b,class\n1,1.5,x\n# 7,2.5,y\n3,3.5,x\n2,0.5,y\n");
        QVERIFY(commented.data.size() == 3 && mentions(commented.warnings, "#: line 3"));
    }

    static void exported_data_reads_back_whole_and_runs_no_formula() {
        Dataset data = blobs(40, 2, 8, 1);
        data.schema.classes = {"=1+1", "-1", "<b>x</b>", "'=quoted", "@home", "+x;=2", "'tis", "-"};
        data.schema.features[0].column = "=cmd()";
        data.values(3, 1) = std::nan("");
        std::string text;
        write_dataset(data, [&](std::string_view part) { text += part; });
        QVERIFY(!QString::fromStdString(text).contains(
            QRegularExpression("(^|,)\"?[=+@]", QRegularExpression::MultilineOption)));
        QVERIFY(text.find(",-1\n") != std::string::npos && text.find(",-\n") != std::string::npos);
        const Dataset again = read(text).data;
        QVERIFY(same_rows(again, data));
        QCOMPARE(again.schema.features[0].column, "=cmd()");
    }

    static void exported_data_has_the_columns_of_the_file() {
        const std::string typed =
            "mass,colour,class\n1.5,red,a\n,blue,b\n2.25,,a\n3,green,b\n4.5,red,b\n0.5,blue,a\n";
        const Dataset data = read(typed).data;
        QCOMPARE(data.dimensions(), 4);
        std::string text;
        write_dataset(data, [&](std::string_view part) { text += part; });
        QCOMPARE(text, typed);
    }

    static void numbers_are_read_as_people_write_them() {
        const std::vector<std::tuple<const char*, char, double>> cases{
            {"1,234.5", '.', 1234.5}, {"1.234,5", ',', 1234.5}, {"1 234,5", ',', 1234.5}, {"−2", '.', -2},
            {"$1,200", '.', 1200},    {"(3.5)", '.', -3.5},     {"12%", '.', 0.12},       {"+1E3", '.', 1000},
            {"1,5e-2", ',', 0.015},   {".5", '.', 0.5}};
        for (const auto& [text, mark, value] : cases) QCOMPARE(cell_number(text, mark).value_or(-99), value);
        for (const char* text : {"1,23", "1.2.3", "12abc", "0x10", "1e999", "--1", "<5", "1-2", "nan"})
            QVERIFY2(!cell_number(text, '.'), text);
    }

    static void an_unreadable_cell_is_missing_and_named() {
        const Imported imported = read("a,b,class\n1.5,2,x\noops,3,y\n2.5,1,x\n3.5,5,y\n4.5,7,\n");
        QVERIFY(std::isnan(imported.data.values(1, 0)));
        QVERIFY(mentions(imported.warnings, "'oops' on line 3") &&
                mentions(imported.warnings, "without a label: line 6"));
        QCOMPARE(read("a,b,class\n1.5,2,x\n,3,y\n2.5,1,x\n3.5,5,y\n", {.columns = {.drop_missing = true}})
                     .data.row_numbers,
                 (std::vector{1, 3, 4}));
    }

    static void categories_are_used_and_other_text_is_left_out() {
        const std::string mixed =
            "when,size,colour,note,class\n2020-01-01,1.5,red,a b,x\n2020-01-02,2.5,blue,c "
            "d,y\n2020-01-03,3.5,red,e f,x\n2020-01-04,4,blue,g h,y\n";
        const Imported plain = read(mixed);
        QCOMPARE(plain.data.dimensions(), 3);
        QCOMPARE(read(mixed, {.columns = {.use_categories = false}}).data.dimensions(), 1);
        QVERIFY(mentions(plain.warnings, "'when' (dates)") && mentions(plain.warnings, "'note' (free text)"));
        QVERIFY(read(mixed, {.columns = {.one_hot = {"colour"}}}).data.values.row(0) ==
                (Vector{{1.5, 0, 1}}));
        QCOMPARE(read(mixed, {.columns = {.ignore = {"size"}}}).data.schema.features.at(0).name(),
                 "colour=blue");
    }

    static void a_damaged_archive_is_never_read_as_other_numbers() {
        std::string text;
        write_dataset(blobs(12, 2, 2, 1), [&](std::string_view part) { text += part; });
        const std::string two_members = gzipped(text.substr(0, 200), 1) + gzipped(text.substr(200), 1);
        QVERIFY(same_rows(read(two_members + std::string(512, '\0')).data, read(text).data));
        for (const std::string& whole : {two_members, read_file(data_path("inputs/workbook.xlsx"))}) {
            const Dataset expected = read(whole).data;
            int refusals = 0;
            for (std::size_t at = 4; at < whole.size(); ++at) {
                std::string damaged = whole;
                damaged[at] ^= 0x04;
                Dataset found;
                const bool refused = !refusal_of([&] { found = read(damaged).data; }).isEmpty();
                QVERIFY2(refused || same_matrix(found.values, expected.values),
                         qPrintable(QString::number(at)));
                refusals += refused;
            }
            QVERIFY(refusals > 100);
        }
    }

    static void a_gzip_file_that_breaks_off_between_members_loses_no_rows_in_silence() {
        const std::string first = gzipped("a,class\n1.5,x\n2.5,y\n", 1);
        const std::string second = gzipped("3.5,x\n", 1);
        QCOMPARE(read(first + second + gzipped("", 1)).data.size(), 3);
        for (std::size_t kept = 1; kept < second.size(); ++kept)
            QVERIFY(refusal_of([&] { read(first + second.substr(0, kept)); }).contains("damaged"));
        std::string reserved_flag = second;
        reserved_flag[3] = '\x80';
        QVERIFY(refusal_of([&] { read(first + reserved_flag); }).contains("damaged"));
    }

    static void a_workbook_may_be_padded() {
        const std::string workbook = read_file(data_path("inputs/workbook.xlsx"));
        QVERIFY(same_rows(read(workbook + std::string(20'000, '\0')).data, read(workbook).data));
    }

    static void each_limit_is_named() {
        const auto refusal = [](const std::string& bytes) { return refusal_of([&] { read(bytes); }); };
        QVERIFY(refusal("a,class\n1," + std::string((1 << 20) + 1, 'x') + "\n2,y\n").contains("1 MiB"));
        QVERIFY(refusal(QByteArray("1,").repeated(20'001).toStdString() + "\n").contains("20,000 columns"));
        QVERIFY(refusal("0 1:1 999999999:1\n1 2:1\n").contains("20,000 columns"));
        QVERIFY(refusal(gzipped(QByteArray("1,2,a\n").repeated(500'000).toStdString(), 3000))
                    .contains("5,000,000 rows"));
        QVERIFY(refusal(gzipped(std::string(1 << 24, 'x'), 1000)).contains("1 MiB"));
        std::string many = "a,class\n";
        for (int row = 0; row < 3000; ++row) many += "0.5,c" + std::to_string(row % 1001) + "\n";
        QVERIFY(refusal(many).contains("1,000 classes"));
    }

    static void a_workbook_has_sheets_dates_and_shared_text() {
        const std::string bytes = read_file(data_path("two-sheets.xlsx"));
        const Imported guessed = read(bytes);
        QVERIFY(mentions(guessed.notes, "sheet 'Leaves' of 2") &&
                mentions(guessed.warnings, "'picked' (dates)"));
        QVERIFY(guessed.data.values.row(0) == (Vector{{1.125, 20}}));
        QCOMPARE(guessed.data.schema.classes, (std::vector<std::string>{"ash", "oak & elm"}));
        QVERIFY(refusal_of([&] { read(bytes, {{.sheet = "Absent"}}); }).contains("'Notes' and 'Leaves'"));
    }

    static void an_arff_comment_may_follow_a_row() {
        const Dataset data = read(
                                 "@relation r\n@attribute a numeric\n@attribute c {x}\n@data\n1,x % it's "
                                 "one\n2,'5 % off' %two\n3,x\n4,9%\n")
                                 .data;
        QCOMPARE(data.schema.classes, (std::vector<std::string>{"9", "5 % off", "x"}));
    }

    static void sparse_arff_rows_are_filled_in() {
        const Dataset data = read(
                                 "@relation r\n@attribute a numeric\n@attribute b numeric\n@attribute c "
                                 "{no,'y, es'}\n@data\n{0 1.5}\n{1 2.5, 2 'y, es'}\n?,3,no,{2}\n")
                                 .data;
        QVERIFY(data.values.topRows(2) == (Matrix{{1.5, 0}, {0, 2.5}}) && std::isnan(data.values(2, 0)));
        QCOMPARE(gather(data.schema.classes, data.labels), (std::vector<std::string>{"no", "y, es", "no"}));
    }
};

const bool reader_test = registered<ReaderTest>();

}  // namespace plml::test

#include "reader_test.moc"
