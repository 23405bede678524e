#include "core/io/formats/xlsx.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/io/formats/archives.h"

#include <fmt/core.h>

#include <QDate>
#include <QRegularExpression>
#include <QXmlStreamReader>
#include <algorithm>
#include <map>

namespace plml {
namespace {

/// One XML member of the archive, read from start to end. A member that is absent reads as empty.
class XmlPart {
public:
    XmlPart(std::string_view archive, const std::string& name, const Control& control)
        : bytes_(read_zip_member(archive, name, control).value_or("<none/>")),
          control_(control),
          reader_(QByteArray::fromRawData(bytes_.data(), std::ssize(bytes_))) {}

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

    /// The values and runs of text inside the current element, without formulas and phonetic guides.
    std::string text(QStringView element) {
        QString text;
        while (next(element)) {
            if (is(u"rPh")) reader_.skipCurrentElement();
            if (is(u"t") || is(u"v")) text += reader_.readElementText(QXmlStreamReader::SkipChildElements);
        }
        return std::string(trimmed(text.replace("_x000D_", "\r").toStdString()));
    }

private:
    std::string bytes_;
    const Control& control_;
    QXmlStreamReader reader_;
    std::int64_t tokens_ = 0;
};

struct Sheet {
    std::string name;
    std::string part;
    bool hidden;
};

bool is_date_format(int id, QString code) {
    static const QRegularExpression literals(R"("[^"]*"|\[[^\]]*\]|[\\_*].)");
    static const QRegularExpression date_letters("[ydhs]|mm", QRegularExpression::CaseInsensitiveOption);
    if (code.isEmpty()) return (id >= 14 && id <= 22) || (id >= 45 && id <= 47);
    return code.remove(literals).contains(date_letters);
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

std::vector<std::string> names_of(const std::vector<Sheet>& sheets) {
    std::vector<std::string> names(sheets.size());
    std::ranges::transform(sheets, names.begin(), &Sheet::name);
    return names;
}

class Workbook {
public:
    Workbook(std::string_view bytes, const Control& control) : archive_(bytes), control_(control) {
        read_sheet_list();
        for (XmlPart part(archive_, "xl/sharedStrings.xml", control_); part.next();) {
            if (part.is(u"si")) shared_.push_back(part.text(u"si"));
        }
        read_styles();
    }

    const std::vector<Sheet>& sheets() const { return sheets_; }

    Table read(const Sheet& sheet, const FormatOptions& options) {
        Table table{.kind = FileKind::xlsx, .format = options, .sheets = names_of(sheets_)};
        table.format.sheet = sheet.name;
        int line = 0;
        for (XmlPart part(archive_, sheet.part, control_); part.next();) {
            if (!part.is(u"row")) continue;
            line = std::clamp(part.attribute(u"r").toInt(), line + 1, std::max(line + 1, 1 << 30));
            if (line > options.skip_lines.value_or(0)) read_row(part, line, table.cells);
        }

        return table;
    }

private:
    void read_sheet_list() {
        std::map<QString, std::string> parts;
        for (XmlPart part(archive_, "xl/_rels/workbook.xml.rels", control_); part.next();) {
            const std::string target = part.attribute(u"Target").toStdString();
            parts[part.attribute(u"Id")] = target.starts_with('/') ? target.substr(1) : "xl/" + target;
        }
        for (XmlPart part(archive_, "xl/workbook.xml", control_); part.next();) {
            if (part.is(u"workbookPr"))
                dates_from_1904_ =
                    part.attribute(u"date1904") == u"1" || part.attribute(u"date1904") == u"true";
            if (!part.is(u"sheet")) continue;
            sheets_.push_back({part.attribute(u"name").toStdString(), parts[part.attribute(u"id")],
                               part.attribute(u"state").contains(u"hidden", Qt::CaseInsensitive)});
        }
        if (sheets_.empty())
            throw InputError(
                "This is a zip archive but not an .xlsx workbook. Unpack it, or save it as .xlsx or CSV.");
    }

    void read_styles() {
        std::map<int, QString> codes;
        for (XmlPart part(archive_, "xl/styles.xml", control_); part.next();) {
            if (part.is(u"numFmt"))
                codes[part.attribute(u"numFmtId").toInt()] = part.attribute(u"formatCode");
            if (!part.is(u"cellXfs")) continue;
            while (part.next(u"cellXfs")) {
                const int id = part.attribute(u"numFmtId").toInt();
                if (part.is(u"xf")) date_styles_.push_back(is_date_format(id, codes[id]));
            }
        }
    }

    void read_row(XmlPart& part, int line, Cells& cells) const {
        for (int written = 0, column = -1; part.next(u"row");) {
            if (!part.is(u"c")) continue;
            column = std::max(column + 1, column_of(part.attribute(u"r"), line));
            const std::string text = cell_text(part);
            if (text.empty()) continue;
            for (; written < column; ++written) cells.add_cell("", line);
            cells.add_cell(text, line);
            ++written;
        }
        cells.end_record(line);
    }

    std::string cell_text(XmlPart& part) const {
        const QString type = part.attribute(u"t");
        const std::size_t style = part.attribute(u"s").toUInt();
        std::string text = part.text(u"c");
        const auto number = parse_number(text);
        if (type == u"b") return text == "1" ? "TRUE" : "FALSE";
        if (type == u"s" && !text.empty()) {
            if (!number || *number < 0 || *number >= static_cast<double>(shared_.size()))
                throw InputError("The workbook is damaged: a cell's text is absent.");
            return shared_[static_cast<std::size_t>(*number)];
        }
        if (!number || !(type.isEmpty() || type == u"n")) return text;
        if (style < date_styles_.size() && date_styles_[style] && std::abs(*number) < 3e6) {
            const QDate epoch = dates_from_1904_ ? QDate(1904, 1, 1) : QDate(1899, 12, 30);
            return epoch.addDays(static_cast<qint64>(*number)).toString(Qt::ISODate).toStdString();
        }
        // A true number must not be taken for thousands, whatever mark the cells of text around it use.
        text = number_text(*number);
        if (text.size() > 4 && text[text.size() - 4] == '.' && text.find('e') == std::string::npos)
            text += '0';
        return text;
    }

    std::string_view archive_;
    const Control& control_;
    std::vector<Sheet> sheets_;
    std::vector<std::string> shared_;
    std::vector<bool> date_styles_;
    bool dates_from_1904_ = false;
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

Table read_xlsx(std::string_view bytes, const FormatOptions& options,
                const std::function<void(Table&)>& lay_out, const Control& control) {
    Workbook workbook(bytes, control);
    const auto read = [&](const Sheet& sheet) {
        Table table = workbook.read(sheet, options);
        lay_out(table);
        return table;
    };
    if (!options.sheet.empty()) return read(named_sheet(workbook.sheets(), options.sheet));

    std::vector<Sheet> sheets = workbook.sheets();
    std::ranges::stable_sort(sheets, {}, &Sheet::hidden);
    // A cover sheet or a few lines of notes may come before the data.
    constexpr int rows_of_a_real_table = 8;
    std::optional<Table> best;
    std::string first_fault;
    for (const Sheet& sheet : sheets) {
        try {
            Table table = read(sheet);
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
