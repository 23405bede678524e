#include "core/base/system.h"
#include "core/base/text.h"
#include "core/tables/formats/readers.h"
#include "core/tables/import/cell_values.h"

#include <fmt/format.h>

#include <QDate>
#include <QDir>
#include <QRegularExpression>
#include <QUrl>
#include <QXmlStreamReader>
#include <algorithm>
#include <cmath>

namespace plml {
namespace {

// The container of a workbook, by ECMA-376 part 2: XML parts in a zip archive, tied by relationships.

/// _xHHHH_ stands for a character that XML cannot hold.
QString unescaped(const QString& text) {
    if (!text.contains(u"_x")) return text;
    static const QRegularExpression escape("_x([0-9A-Fa-f]{4})_");
    QString plain;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : escape.globalMatch(text)) {
        plain +=
            text.mid(done, match.capturedStart() - done) + QChar(match.captured(1).toUShort(nullptr, 16));
        done = match.capturedEnd();
    }
    return plain + text.mid(done);
}

/// One XML member of the archive, read from start to end. A member that is absent reads as empty.
class XmlPart {
public:
    XmlPart(std::string_view archive, const std::string& name, const Control& control)
        : bytes_(read_zip_member(archive, name, control).value_or("<none/>")), control_(control) {
        rewind();
    }

    /// Moves to the next start tag inside the element `within`, or anywhere if that is empty.
    bool next(QStringView within = {}) {
        while (!reader_.atEnd()) {
            if (++tokens_ % 4096 == 0) {
                control_.check();
                control_.report("Reading", static_cast<double>(reader_.characterOffset()) /
                                               static_cast<double>(bytes_.size()));
            }
            const auto token = reader_.readNext();
            if (token == QXmlStreamReader::StartElement) return true;
            if (token == QXmlStreamReader::EndElement && reader_.name() == within) return false;
            // No workbook declares entities, and they can expand without bound.
            if (token == QXmlStreamReader::DTD) reader_.raiseError();
        }
        if (reader_.hasError()) throw InputError("The workbook is damaged: its XML cannot be read.");
        return false;
    }

    bool is(QStringView name) const { return reader_.name() == name; }

    QString attribute(QStringView name) const {
        for (const QXmlStreamAttribute& attribute : reader_.attributes()) {
            if (attribute.name() == name) return attribute.value().toString();
        }
        return {};
    }

    bool flag(QStringView name) const { return attribute(name) == u"1" || attribute(name) == u"true"; }

    struct Content {
        std::string text;  ///< Values and runs of text, without phonetic guides.
        bool has_formula = false;
    };

    /// What is inside the current element, whose name is `element`.
    Content content(QStringView element) {
        Content content;
        QString text;
        while (next(element)) {
            content.has_formula = content.has_formula || is(u"f");
            if (is(u"rPh")) reader_.skipCurrentElement();
            if (is(u"t") || is(u"v")) text += reader_.readElementText(QXmlStreamReader::SkipChildElements);
        }
        content.text = trimmed(unescaped(text).toStdString());
        return content;
    }

    /// A quick look, which may spare a whole pass.
    bool mentions(std::string_view word) const { return bytes_.find(word) != std::string::npos; }

    void rewind() {
        reader_.clear();
        reader_.addData(QByteArray::fromRawData(bytes_.data(), std::ssize(bytes_)));
    }

private:
    std::string bytes_;
    const Control& control_;
    QXmlStreamReader reader_;
    std::int64_t tokens_ = 0;
};

struct Relationship {
    QString id;
    QString type;  ///< The last word of its URI, which the strict and the transitional form share.
    std::string part;
};

/// The first part of this type, or else `usual`.
std::string related_part(const std::vector<Relationship>& relationships, QStringView type,
                         const std::string& usual) {
    const auto found = std::ranges::find(relationships, type.toString(), &Relationship::type);
    return found == relationships.end() ? usual : found->part;
}

/// ECMA-376, 18.8.30. The numbers from 27 to 36 and from 50 are East Asian and Thai.
NumberStyle built_in_style(int id) {
    const auto within = [id](int first, int last) { return id >= first && id <= last; };
    if ((id >= 45 && id <= 47) || (id >= 78 && id <= 80)) return NumberStyle::duration;
    if (within(18, 21) || within(32, 33) || within(45, 47) || within(75, 76) || id == 78 || id == 80)
        return NumberStyle::time;
    // Of the others, some are dates in one language and times in the next.
    if (id == 22 || within(34, 35) || within(52, 56) || id == 77) return NumberStyle::date_and_time;
    if (within(14, 17) || within(27, 36) || within(50, 58) || within(71, 81)) return NumberStyle::date;
    return NumberStyle::number;
}

int column_of(const QString& reference, int line) {
    int column = 0;
    for (const QChar letter : reference) {
        if (letter < u'A' || letter > u'Z') break;
        column = column * 26 + letter.unicode() - u'A' + 1;
        if (column > limits::columns) refuse_column_count(line);
    }
    return column - 1;
}

/// A merged range keeps its value in its first cell alone, and shows it for all.
class MergedCells {
public:
    explicit MergedCells(XmlPart& sheet) {
        static const QRegularExpression range(R"(^([A-Z]{1,3})(\d+):([A-Z]{1,3})(\d+)$)");
        if (!sheet.mentions("mergeCells")) return;
        while (sheet.next()) {
            if (!sheet.is(u"mergeCell")) continue;
            const QRegularExpressionMatch match = range.match(sheet.attribute(u"ref"));
            const int line = match.captured(2).toInt();
            ranges_[{line, column_of(match.captured(1), line)}] = {match.captured(4).toInt(),
                                                                   column_of(match.captured(3), line)};
        }
        sheet.rewind();
    }

    /// Text spreads only downwards: across, it is a title or a heading over other headings.
    void fill(int line, std::vector<std::string>& row) {
        for (auto entry = ranges_.lower_bound({line, 0});
             entry != ranges_.end() && entry->first.first == line; ++entry) {
            const int first = entry->first.second;
            if (first >= std::ssize(row) || row[first].empty()) continue;
            const int last = parse_number(row[first]) ? entry->second.last_column : first;
            for (int column = first; column <= last; ++column)
                open_[column] = {entry->second.last_line, row[first]};
        }
        std::erase_if(open_, [line](const auto& entry) { return entry.second.last_line < line; });
        for (const auto& [column, merged] : open_) {
            if (column >= std::ssize(row)) row.resize(column + 1);
            row[column] = merged.text;
        }
    }

private:
    struct End {
        int last_line;
        int last_column;
    };
    struct Open {
        int last_line;
        std::string text;
    };

    /// By their first line and column.
    std::map<std::pair<int, int>, End> ranges_;
    std::map<int, Open> open_;
};

/// What the cells of every sheet refer to.
struct SharedParts {
    std::vector<std::string> strings;
    std::vector<NumberStyle> styles;
    bool dates_from_1904 = false;
};

/// Fills `table.cells` with what a reader of the sheet sees, and warns of what they would not see.
class SheetReader {
public:
    SheetReader(XmlPart& sheet, const SharedParts& shared, Table& table)
        : sheet_(sheet), shared_(shared), table_(table), merged_(sheet) {}

    void read() {
        while (sheet_.next()) {
            if (!sheet_.is(u"row")) continue;
            line_ = std::clamp(sheet_.attribute(u"r").toInt(), line_ + 1, std::max(line_ + 1, 1 << 30));
            if (line_ > table_.format.skip_lines.value_or(0)) read_row();
        }
        table_.warn_of(hidden_, counted(std::ssize(hidden_), "row is", "rows are") +
                                    " hidden or filtered out in the sheet, and read like the others:");
        // Some programs store 0 for every formula, and leave the work to the spreadsheet.
        if (zero_results_.size() > 1 && !has_other_results_ && uncalculated_.empty()) {
            table_.likely_fault =
                fmt::format("Every formula has the result 0, as if never calculated: {}. {}",
                            line_list(zero_results_), remedy);
        } else if (!uncalculated_.empty()) {
            table_.likely_fault = fmt::format("Formulas that were never calculated count as empty: {}. {}",
                                              line_list(uncalculated_), remedy);
        }
        if (!table_.likely_fault.empty()) table_.warnings.emplace_back(table_.likely_fault);
    }

private:
    static constexpr const char* remedy = "Open the workbook in a spreadsheet, and save it.";

    void read_row() {
        const bool hidden = sheet_.flag(u"hidden");
        row_.clear();
        for (int column = -1; sheet_.next(u"row");) {
            if (!sheet_.is(u"c")) continue;
            column = std::max(column + 1, column_of(sheet_.attribute(u"r"), line_));
            std::string text = cell_text();
            if (text.empty()) continue;
            if (column >= limits::columns) refuse_column_count(line_);
            row_.resize(column + 1);
            row_[column] = std::move(text);
        }
        if (row_.empty()) return;
        if (hidden) hidden_.push_back(line_);
        merged_.fill(line_, row_);
        for (const std::string& cell : row_) table_.cells.add_cell(cell, line_);
        table_.cells.end_record(line_);
    }

    void note_formula(const std::string& result, bool gives_text) {
        const auto note = [this](std::vector<int>& lines) {
            if (lines.empty() || lines.back() != line_) lines.push_back(line_);
        };
        if (result.empty() && !gives_text) {
            note(uncalculated_);
        } else if (result == "0") {
            note(zero_results_);
        } else {
            has_other_results_ = true;
        }
    }

    std::string cell_text() {
        const QString type = sheet_.attribute(u"t");
        const std::size_t style = sheet_.attribute(u"s").toUInt();
        auto [text, has_formula] = sheet_.content(u"c");
        if (has_formula) note_formula(text, type == u"str");
        if (text.empty()) return text;
        const auto number = parse_number(text);
        if (type == u"e") return is_missing_name(text) ? text : "#N/A";
        if (type == u"b") return text == "1" || text == "true" ? "TRUE" : "FALSE";
        if (type == u"s") {
            if (!number || *number < 0 || *number >= static_cast<double>(shared_.strings.size()))
                throw InputError("The workbook is damaged: a cell's text is absent.");
            return shared_.strings[static_cast<std::size_t>(*number)];
        }
        if (!number || !(type.isEmpty() || type == u"n")) return text;
        if (style < shared_.styles.size() && shared_.styles[style] != NumberStyle::number &&
            std::abs(*number) < 3e6)
            return calendar_text(*number, shared_.styles[style], shared_.dates_from_1904);
        // A true number must not be taken for thousands, whatever mark the cells of text around it use.
        text = number_text(*number);
        if (text.size() > 4 && text[text.size() - 4] == '.' && text.find('e') == std::string::npos)
            text += '0';
        return text;
    }

    XmlPart& sheet_;
    const SharedParts& shared_;
    Table& table_;
    MergedCells merged_;
    int line_ = 0;
    std::vector<std::string> row_;
    std::vector<int> hidden_;
    std::vector<int> uncalculated_;
    std::vector<int> zero_results_;
    bool has_other_results_ = false;
};

struct Sheet {
    std::string name;
    std::string part;
    bool hidden;
};

std::vector<std::string> names_of(const std::vector<Sheet>& sheets) {
    std::vector<std::string> names(sheets.size());
    std::ranges::transform(sheets, names.begin(), &Sheet::name);
    return names;
}

class Workbook {
public:
    Workbook(std::string_view bytes, const Control& control) : archive_(bytes), control_(control) {
        const std::string main = related_part(relationships_of(""), u"officeDocument", "xl/workbook.xml");
        if (main.ends_with(".bin")) refuse_format("an .xlsb workbook");
        const std::vector<Relationship> parts = relationships_of(main);
        read_sheet_list(main, parts);
        for (XmlPart part(archive_, related_part(parts, u"sharedStrings", "xl/sharedStrings.xml"), control_);
             part.next();) {
            if (part.is(u"si")) shared_.strings.push_back(part.content(u"si").text);
        }
        read_styles(related_part(parts, u"styles", "xl/styles.xml"));
    }

    const std::vector<Sheet>& sheets() const { return sheets_; }

    Table read(const Sheet& sheet, const FormatOptions& options) {
        Table table{.kind = FileKind::xlsx, .format = options, .sheets = names_of(sheets_)};
        table.format.sheet = sheet.name;
        XmlPart part(archive_, sheet.part, control_);
        SheetReader(part, shared_, table).read();
        lay_out_table(table);
        return table;
    }

private:
    /// Those of a part or, for an empty name, of the package.
    std::vector<Relationship> relationships_of(const std::string& part) const {
        const std::string folder = part.substr(0, part.rfind('/') + 1);
        std::vector<Relationship> found;
        for (XmlPart list(archive_, folder + "_rels/" + part.substr(folder.size()) + ".rels", control_);
             list.next();) {
            if (!list.is(u"Relationship")) continue;
            const QString target = QUrl::fromPercentEncoding(list.attribute(u"Target").toUtf8());
            const QString path =
                target.startsWith('/') ? target.mid(1) : QString::fromStdString(folder) + target;
            found.push_back({list.attribute(u"Id"), list.attribute(u"Type").section('/', -1),
                             QDir::cleanPath(path).toStdString()});
        }
        return found;
    }

    void read_sheet_list(const std::string& main, const std::vector<Relationship>& parts) {
        for (XmlPart part(archive_, main, control_); part.next();) {
            // Excel's extension has an element of the same name, without this attribute.
            if (part.is(u"workbookPr") && part.flag(u"date1904")) shared_.dates_from_1904 = true;
            if (!part.is(u"sheet")) continue;
            const auto found = std::ranges::find(parts, part.attribute(u"id"), &Relationship::id);
            sheets_.push_back({part.attribute(u"name").toStdString(), found == parts.end() ? "" : found->part,
                               part.attribute(u"state").contains(u"hidden", Qt::CaseInsensitive)});
        }
        if (sheets_.empty()) refuse_format("a document without sheets");
    }

    void read_styles(const std::string& name) {
        std::map<int, QString> codes;
        for (XmlPart part(archive_, name, control_); part.next();) {
            if (part.is(u"numFmt"))
                codes[part.attribute(u"numFmtId").toInt()] = part.attribute(u"formatCode");
            if (!part.is(u"cellXfs")) continue;
            while (part.next(u"cellXfs")) {
                const int id = part.attribute(u"numFmtId").toInt();
                if (part.is(u"xf")) shared_.styles.push_back(number_style(id, codes[id]));
            }
        }
    }

    std::string_view archive_;
    const Control& control_;
    std::vector<Sheet> sheets_;
    SharedParts shared_;
};

const Sheet& named_sheet(const std::vector<Sheet>& sheets, const std::string& wanted) {
    for (const Sheet& sheet : sheets) {
        if (ascii_lower(sheet.name) == ascii_lower(wanted)) return sheet;
    }
    const double number = parse_number(wanted).value_or(0);
    if (number >= 1 && number <= static_cast<double>(sheets.size()))
        return sheets[static_cast<std::size_t>(number) - 1];
    throw InputError(fmt::format("There is no sheet {}. The workbook has {}.", in_quotes(wanted),
                                 listed_in_quotes(names_of(sheets), 20)));
}

}  // namespace

NumberStyle number_style(int format_id, QString code) {
    static const QRegularExpression literals(R"("[^"]*"|[\\_*].|general|am/pm|a/p)");
    static const QRegularExpression elapsed(R"(\[(h+|m+|s+)\])");
    static const QRegularExpression colours_and_locales(R"(\[[^\]]*\])");
    if (code.isEmpty()) return built_in_style(format_id);
    code = code.toLower().remove(literals);
    if (code.contains(elapsed)) return NumberStyle::duration;
    code.remove(colours_and_locales);
    const bool has_time = code.contains('h') || code.contains('s');
    const bool has_date = code.contains('y') || code.contains('d') || (code.contains("mm") && !has_time);
    if (has_time && !has_date && !code.contains('h')) return NumberStyle::duration;
    if (has_time) return has_date ? NumberStyle::date_and_time : NumberStyle::time;
    return has_date ? NumberStyle::date : NumberStyle::number;
}

std::string calendar_text(double days, NumberStyle style, bool from_1904) {
    constexpr qint64 day = 86'400;
    const qint64 seconds = std::llround(std::abs(days) * day);
    const auto clock = [](qint64 time) {
        return fmt::format("{:02}:{:02}:{:02}", time / 3600, time / 60 % 60, time % 60);
    };
    if (style == NumberStyle::duration) return number_text(std::round(days * day * 1000) / 1000);
    if (style == NumberStyle::time || (style == NumberStyle::date_and_time && seconds < day))
        return clock(seconds % day);
    // The 1900 system counts a 29 February 1900, which never was.
    const QDate epoch = from_1904 ? QDate(1904, 1, 1) : QDate(1899, 12, days >= 0 && days < 60 ? 31 : 30);
    const std::string date =
        epoch.addDays((days < 0 ? -1 : 1) * (seconds / day)).toString(Qt::ISODate).toStdString();
    return style == NumberStyle::date || seconds % day == 0 ? date : date + " " + clock(seconds % day);
}

bool is_workbook(std::string_view zip) {
    return std::ranges::any_of(zip_members(zip), [](const std::string& path) {
        return path == "[Content_Types].xml" || path.ends_with(".rels");
    });
}

Table read_xlsx(std::string_view bytes, const FormatOptions& options, const Control& control) {
    Workbook workbook(bytes, control);
    if (!options.sheet.empty()) return workbook.read(named_sheet(workbook.sheets(), options.sheet), options);

    std::vector<Sheet> sheets = workbook.sheets();
    std::ranges::stable_sort(sheets, {}, &Sheet::hidden);
    // A cover sheet or a few lines of notes may come before the data.
    constexpr int rows_of_a_real_table = 8;
    std::optional<Table> best;
    std::string first_fault;
    for (const Sheet& sheet : sheets) {
        try {
            Table table = workbook.read(sheet, options);
            if (!best || table.rows() > best->rows()) best = std::move(table);
            if (best->rows() >= rows_of_a_real_table) break;
        } catch (const NoTable& error) {
            if (first_fault.empty())
                first_fault = fmt::format("Sheet {}: {}", in_quotes(sheet.name), error.what());
        }
    }
    if (!best) throw InputError(first_fault);
    return std::move(*best);
}

std::vector<std::string> sheet_names(std::string_view bytes, const Control& control) {
    return names_of(Workbook(bytes, control).sheets());
}

}  // namespace plml
