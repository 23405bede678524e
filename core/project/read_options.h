#pragma once

#include <optional>
#include <string>
#include <vector>

namespace plml {

/// How a file is laid out. Whatever is left empty is guessed.
struct FormatOptions {
    std::optional<char> separator;  ///< A space stands for any run of spaces and tabs.
    std::optional<char> decimal;
    std::optional<bool> header;
    std::optional<int> skip_lines;  ///< Lines above the header, or above the first row.
    std::string encoding;
    std::string sheet;  ///< A name, or a number from 1.
    /// Texts such as NA, or numbers such as −999, that are real values here, and no sign for "no value".
    std::vector<std::string> not_missing;
    /// As for rows to predict from a single feature. It follows from the model, and is no option of the
    /// user's.
    bool one_column_suffices = false;

    bool operator==(const FormatOptions&) const = default;
};

/// What a table's columns mean. A column is named, or numbered from 1.
struct ColumnOptions {
    std::string label;
    /// If not empty, just these. Text columns among them are one-hot encoded.
    std::vector<std::string> features;
    std::vector<std::string> ignore;
    std::vector<std::string> one_hot;
    bool drop_missing = false;
    bool keep_case = false;
    std::string group;
    /// Carried along with the rows, and never features. So are the unused columns that look like ids or
    /// names.
    std::vector<std::string> ids;
    /// Whether text columns with few values are features too, each scaled as one numeric column is.
    /// They are unless this is false. If it is true, even one that recodes the label is.
    std::optional<bool> use_categories;

    /// Features beside those that are guessed, whatever they look like.
    std::vector<std::string> include;
    /// Numbers that stand for "no value": VALUE in any feature, or COLUMN=VALUE in one.
    std::vector<std::string> missing_values;
    /// If not 0, a numeric label is cut into so many classes of about equal size.
    int bins = 0;
    /// If not empty, it is cut at these values instead.
    std::vector<double> cuts;

    bool cuts_label() const { return bins > 0 || !cuts.empty(); }
    /// Only what gives no column a role.
    ColumnOptions without_roles() const {
        ColumnOptions rest = *this;
        rest.label = rest.group = "";
        rest.features = rest.ignore = rest.one_hot = rest.ids = rest.include = {};
        return rest;
    }

    bool operator==(const ColumnOptions&) const = default;
};

struct ReadOptions {
    FormatOptions format;
    ColumnOptions columns;

    bool operator==(const ReadOptions&) const = default;
};

/// "comma", "tab" and so on, or the character itself.
std::string separator_name(char separator);
/// The inverse. Throws InputError.
char separator_named(std::string_view text);

}  // namespace plml
