#include "core/project/read_options.h"

#include "core/base/system.h"
#include "core/base/text.h"

#include <algorithm>

namespace plml {
namespace {

void forget_role(ColumnOptions& options, const std::string& column) {
    for (auto* lists :
         {&options.features, &options.ignore, &options.one_hot, &options.ids, &options.include}) {
        std::erase(*lists, column);
        for (std::string& list : *lists) {
            std::vector<std::string> names = split(list, ',');
            if (std::erase(names, column) > 0) list = joined(names, ",");
        }
    }
    if (options.group == column) options.group.clear();
}

}  // namespace

bool FormatOptions::vouches_for(std::string_view cell) const {
    const auto matches = [&](const std::string& item) {
        return item == cell || (parse_number(item) && parse_number(item) == parse_number(cell));
    };
    return std::ranges::any_of(
        not_missing, [&](const std::string& list) { return std::ranges::any_of(split(list, ','), matches); });
}

std::vector<Option> options_of(FormatOptions& format) {
    return {
        {"separator",
         "SEPARATOR",
         "comma, semicolon, tab, space, bar or any one character",
         &format.separator,
         {},
         "Separator",
         {"comma", "semicolon", "tab", "space", "bar", ":"}},
        {"decimal",
         "point|comma",
         "The decimal mark",
         &format.decimal,
         {},
         "Decimal mark",
         {"point", "comma"}},
        {"header",
         "no|yes",
         "Whether the first row names the columns",
         &format.header,
         {},
         "Header",
         {"yes", "no"}},
        {"skip-lines", "N", "Lines above the table", &format.skip_lines, {0, limits::rows}, "Lines to skip"},
        {"encoding",
         "NAME",
         "Such as utf-8, utf-16 or windows-1252",
         &format.encoding,
         {},
         "Encoding",
         {"UTF-8", "UTF-16LE", "UTF-16BE", "Windows-1252", "Windows-1250", "Windows-1251", "Macintosh",
          "Shift_JIS", "GB18030", "EUC-KR"}},
        {"sheet", "SHEET", "A workbook's sheet, by name or number", &format.sheet, {}, "Sheet"},
        {"not-missing",
         "A,B,...",
         "Texts such as NA, or numbers such as -999, that are real values here",
         &format.not_missing,
         {},
         "&Not missing",
         {"such as NA"}}};
}

std::vector<Option> options_of(ColumnOptions& columns) {
    return {
        {"label", "COLUMN", "The column of classes", &columns.label},
        {"features", "A,B,...", "Use just these columns", &columns.features},
        {"include", "A,B,...", "Use these columns too, though they look like identifiers", &columns.include},
        {"ignore", "A,B,...", "Leave these columns out", &columns.ignore},
        {"one-hot", "A,B,...", "Use these columns as categories, with a feature for each value",
         &columns.one_hot},
        {"categories",
         "leave|use",
         "Whether text columns with few values are features too. Default: use.",
         &columns.use_categories,
         {},
         {},
         {},
         "use_categories"},
        {"id",
         "A,B,...",
         "Carry these columns along to name the rows, and never learn from them",
         &columns.ids,
         {},
         {},
         {},
         "ids"},
        {"group", "COLUMN", "Keep rows with the same value here on one side of every split", &columns.group},
        {"missing",
         "impute|drop",
         "Fill missing cells with the training mean (default), or drop their rows",
         &columns.drop_missing,
         {},
         "&Drop rows with missing cells, instead of filling them",
         {},
         "drop_missing"},
        {"missing-values",
         "A,B,...",
         "Numbers that stand for no value, as in -999 or age=999",
         &columns.missing_values,
         {},
         "&Missing numbers",
         {"such as -999, age=0"}},
        {"bins",
         "N",
         "Cut a label of numbers into so many classes of about equal size",
         &columns.bins,
         {2, limits::classes},
         "Cu&t a label of numbers",
         {" classes"}},
        {"cuts",
         "A,B,...",
         "Or cut it at these values",
         &columns.cuts,
         {-1e308, 1e308},
         "or &at",
         {"such as 18, 65"}},
        {"keep-case",
         "",
         "Keep labels apart that differ only in case or zeros",
         &columns.keep_case,
         {},
         "&Keep labels apart that differ only in case or zeros"}};
}

std::string_view option_for(Remedy remedy) {
    return std::array{"label", "bins", "ignore", "include", "missing-values", "not-missing"}.at(
        static_cast<std::size_t>(remedy));
}

ReadOptions with_remedy(ReadOptions options, const Ambiguity& ambiguity) {
    ColumnOptions& columns = options.columns;
    for (const std::string& subject : ambiguity.subjects) {
        switch (ambiguity.remedy) {
            case Remedy::take_as_label:
                forget_role(columns, subject);
                columns.label = subject;
                columns.bins = 0;
                columns.cuts.clear();
                break;
            case Remedy::cut_in_three: columns.bins = 3; break;
            case Remedy::leave_out:
                forget_role(columns, subject);
                columns.ignore.push_back(subject);
                break;
            case Remedy::use_as_feature:
                forget_role(columns, subject);
                columns.include.push_back(subject);
                break;
            case Remedy::treat_as_missing: columns.missing_values.push_back(subject); break;
            case Remedy::keep_as_value: options.format.not_missing.push_back(subject); break;
        }
    }
    return options;
}

}  // namespace plml
