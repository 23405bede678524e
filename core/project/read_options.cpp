#include "core/project/read_options.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/learn/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace plml {

namespace {

constexpr std::array<std::pair<char, std::string_view>, 6> named_marks{
    {{',', "comma"}, {';', "semicolon"}, {'\t', "tab"}, {' ', "space"}, {'|', "bar"}, {'.', "point"}}};

template <class Value>
Value parsed(const Option& option, const std::string& text) {
    const std::string flag = "--" + option.name;
    if constexpr (std::is_same_v<Value, char>) {
        return separator_named(text);
    } else if constexpr (std::is_same_v<Value, bool>) {
        if (option.kind.empty()) return ascii_lower(text) != "false" && text != "no" && text != "0";
        const std::vector<std::string> words = split(option.kind, '|');
        return SettingSpec{.name = flag, .choices = {words[0], words[1]}}.parse(text) == 1;
    } else if constexpr (std::is_arithmetic_v<Value>) {
        return static_cast<Value>(
            SettingSpec{.name = flag, .whole = std::is_integral_v<Value>, .allowed = option.allowed}.parse(
                text));
    } else {
        if (text.empty()) throw InputError(flag + " needs a value that is not empty.");
        if constexpr (std::is_same_v<Value, Path>)
            return path_named(text);
        else
            return text;
    }
}

template <class Value>
std::string spelled(const Option& option, const Value& value) {
    if constexpr (std::is_same_v<Value, char>)
        return separator_name(value);
    else if constexpr (std::is_same_v<Value, bool>)
        return option.kind.empty() ? "" : split(option.kind, '|')[value];
    else if constexpr (std::is_same_v<Value, Path>)
        return path_text(value);
    else
        return fmt::format("{}", value);
}

template <class... Cases>
struct Overloads : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloads(Cases...) -> Overloads<Cases...>;

using Action = std::function<void(const std::string&)>;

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

std::string separator_name(char separator) {
    for (const auto& [mark, name] : named_marks) {
        if (mark == separator) return std::string(name);
    }
    return std::string(1, separator);
}

char separator_named(std::string_view text) {
    for (const auto& [mark, name] : named_marks) {
        if (name == text) return mark;
    }
    if (text == "\\t") return '\t';
    if (text.size() == 1 && (text[0] & 0x80) == 0 && text.find_first_of("\"\r\n") == std::string_view::npos)
        return text[0];
    throw InputError(fmt::format("A separator is comma, semicolon, tab, space, bar or one character, not {}.",
                                 in_quotes(text)));
}

void Option::take(const std::string& text) const {
    std::visit(
        Overloads{[&](const Action& action) { action(text); },
                  // A name may have a comma in it, so a list of names is split only where they are looked up.
                  [&](std::vector<std::string>* list) { list->push_back(text); },
                  [&](std::vector<double>* list) {
                      for (const std::string& item : split(text, ','))
                          list->push_back(parsed<double>(*this, item));
                  },
                  [&]<class Value>(std::optional<Value>* value) { *value = parsed<Value>(*this, text); },
                  [&]<class Value>(Value* value) { *value = parsed<Value>(*this, text); }},
        field);
}

std::vector<std::string> Option::texts() const {
    std::vector<std::string> all;
    std::visit(Overloads{[](const Action&) {},
                         [&]<class Value>(std::vector<Value>* list) {
                             for (const Value& item : *list) all.push_back(spelled(*this, item));
                         },
                         [&]<class Value>(std::optional<Value>* value) {
                             if (*value) all.push_back(spelled(*this, **value));
                         },
                         [&]<class Value>(Value* value) {
                             if (*value != Value()) all.push_back(spelled(*this, *value));
                         }},
               field);
    return all;
}

bool Option::is_guessed() const {
    return std::visit(
        Overloads{[](std::string*) { return true; }, []<class Value>(std::optional<Value>*) { return true; },
                  [](const auto&) { return false; }},
        field);
}

void Option::clear() const {
    std::visit(Overloads{[](const Action&) {}, []<class Value>(Value* value) { *value = Value(); }}, field);
}

bool FormatOptions::vouches_for(std::string_view cell) const {
    const auto matches = [&](const std::string& item) {
        return item == cell || (parse_number(item) && parse_number(item) == parse_number(cell));
    };
    return std::ranges::any_of(
        not_missing, [&](const std::string& list) { return std::ranges::any_of(split(list, ','), matches); });
}

std::vector<Option> options_of(FormatOptions& format) {
    return {
        {.name = "separator",
         .kind = "SEPARATOR",
         .help = "comma, semicolon, tab, space, bar or any one character",
         .field = &format.separator,
         .title = "Separator",
         .proposals = {"comma", "semicolon", "tab", "space", "bar", ":"}},
        {.name = "decimal",
         .kind = "point|comma",
         .help = "The decimal mark",
         .field = &format.decimal,
         .title = "Decimal mark",
         .proposals = {"point", "comma"}},
        {.name = "header",
         .kind = "no|yes",
         .help = "Whether the first row names the columns",
         .field = &format.header,
         .title = "Header",
         .proposals = {"yes", "no"}},
        {"skip-lines", "N", "Lines above the table", &format.skip_lines, {0, limits::rows}, "Lines to skip"},
        {.name = "encoding",
         .kind = "NAME",
         .help = "Such as utf-8, utf-16 or windows-1252",
         .field = &format.encoding,
         .title = "Encoding",
         .proposals = {"UTF-8", "UTF-16LE", "UTF-16BE", "Windows-1252", "Windows-1250", "Windows-1251",
                       "Macintosh", "Shift_JIS", "GB18030", "EUC-KR"}},
        {"sheet", "SHEET", "A workbook's sheet, by name or number", &format.sheet, {}, "Sheet"},
        {.name = "not-missing",
         .kind = "A,B,...",
         .help = "Texts such as NA, or numbers such as -999, that are real values here",
         .field = &format.not_missing,
         .title = "&Not missing",
         .proposals = {"such as NA"}}};
}

std::vector<Option> options_of(ColumnOptions& columns) {
    return {
        {"label", "COLUMN", "The column of classes", &columns.label},
        {"features", "A,B,...", "Use just these columns", &columns.features},
        {"include", "A,B,...", "Use these columns too, though they look like identifiers", &columns.include},
        {"ignore", "A,B,...", "Leave these columns out", &columns.ignore},
        {"one-hot", "A,B,...", "Use these columns as categories, with a feature for each value",
         &columns.one_hot},
        {.name = "categories",
         .kind = "leave|use",
         .help = "Whether text columns with few values are features too. Default: use.",
         .field = &columns.use_categories,
         .key = "use_categories"},
        {.name = "id",
         .kind = "A,B,...",
         .help = "Carry these columns along to name the rows, and never learn from them",
         .field = &columns.ids,
         .key = "ids"},
        {"group", "COLUMN", "Keep rows with the same value here on one side of every split", &columns.group},
        {.name = "missing",
         .kind = "impute|drop",
         .help = "Fill missing cells with the training mean (default), or drop their rows",
         .field = &columns.drop_missing,
         .title = "&Drop rows with missing cells, instead of filling them",
         .key = "drop_missing"},
        {.name = "missing-values",
         .kind = "A,B,...",
         .help = "Numbers that stand for no value, as in -999 or age=999",
         .field = &columns.missing_values,
         .title = "&Missing numbers",
         .proposals = {"such as -999, age=0"}},
        {.name = "bins",
         .kind = "N",
         .help = "Cut a label of numbers into so many classes of about equal size",
         .field = &columns.bins,
         .allowed = {2, limits::classes},
         .title = "Cu&t a label of numbers",
         .proposals = {" classes"}},
        {.name = "cuts",
         .kind = "A,B,...",
         .help = "Or cut it at these values",
         .field = &columns.cuts,
         .title = "or &at",
         .proposals = {"such as 18, 65"}},
        {.name = "keep-case",
         .help = "Keep labels apart that differ only in case or zeros",
         .field = &columns.keep_case,
         .title = "&Keep labels apart that differ only in case or zeros"}};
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
