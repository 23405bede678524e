#pragma once

#include "core/base/interval.h"
#include "core/base/system.h"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace plml {

/// One option, bound to the value that it sets. Its flag, its word in a command, its key in a project file
/// and its control in a dialog all come from this.
struct Option {
    using Field = std::variant<std::string*, Path*, std::vector<std::string>*, std::vector<double>*, bool*,
                               int*, double*, std::optional<bool>*, std::optional<char>*, std::optional<int>*,
                               std::optional<double>*, std::function<void(const std::string&)>>;

    std::string name;
    /// What to give, for the help. Two words around a bar stand for false and true. A switch has none.
    std::string kind;
    std::string help;
    Field field;
    Interval allowed{-1e308, 1e308};
    /// In the import dialog, if it is there, with the values that are proposed.
    std::string title;
    std::vector<std::string> proposals;
    /// In a project file, if that is not the name with underscores.
    std::string key;

    /// A list grows by it. Throws InputError.
    void take(const std::string& text) const;
    /// What `take` needs to give the value again: nothing if it is not set, and for a switch an empty text.
    std::vector<std::string> texts() const;
    void clear() const;
    /// Whether it is a single value that has no default, and is guessed unless it is given.
    bool is_guessed() const;
};

/// "comma", "tab" and so on, or the character itself.
std::string separator_name(char separator);
/// The inverse. Throws InputError.
char separator_named(std::string_view text);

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

    /// Whether `not_missing` has this text, or this number in any spelling.
    bool vouches_for(std::string_view cell) const;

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

/// The table of read options, in its two parts.
std::vector<Option> options_of(FormatOptions& format);
std::vector<Option> options_of(ColumnOptions& columns);

enum class Remedy { take_as_label, cut_in_three, leave_out, use_as_feature, treat_as_missing, keep_as_value };

/// A place where a table could be read in another way.
struct Ambiguity {
    std::string text;
    Remedy remedy = Remedy::take_as_label;
    /// The columns or the values that it is about.
    std::vector<std::string> subjects;
};

/// The name of the read option that a remedy sets.
std::string_view option_for(Remedy remedy);
ReadOptions with_remedy(ReadOptions options, const Ambiguity& ambiguity);

}  // namespace plml
