#include "core/tables/formats/xlsx.h"

#include "core/base/text.h"
#include "core/tables/formats/archives.h"
#include "core/tables/formats/unsupported.h"
#include "core/tables/formats/xlsx_sheet.h"

#include <fmt/format.h>

#include <algorithm>

namespace plml {

namespace {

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
        const std::string main =
            related_part(relationships_of(archive_, "", control_), u"officeDocument", "xl/workbook.xml");
        if (main.ends_with(".bin")) refuse_format("an .xlsb workbook");
        const std::vector<Relationship> parts = relationships_of(archive_, main, control_);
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
        read_sheet(part, shared_, table);
        return table;
    }

private:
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

bool is_workbook(std::string_view zip) {
    return std::ranges::any_of(zip_members(zip), [](const std::string& path) {
        return path == "[Content_Types].xml" || path.ends_with(".rels");
    });
}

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
