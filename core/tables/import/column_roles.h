#pragma once

#include "core/tables/import/column_profile.h"

namespace plml {

// Which column holds the classes? Each one gets points for its name, for being text, for having few values
// and no gaps, and for standing last or first. All that evidence is weighed here.

struct LabelCandidate {
    int column = 0;
    double evidence = 0;
    /// If not, it is a candidate by its name alone.
    bool holds_classes = true;
};

/// The likeliest first. `spoken_for` are the columns that have another use. With `to_cut`, the candidates are
/// columns of numbers.
std::vector<LabelCandidate> label_candidates(const Table& table, const TableProfile& profile,
                                             const std::set<int>& spoken_for, bool to_cut);

/// The second candidate, if the evidence hardly tells it from the first.
std::optional<int> close_second(const std::vector<LabelCandidate>& candidates);

/// Whether a column's name says that it holds the classes.
bool is_label_name(std::string_view name);

/// Whether it has numbers, and more different ones than classes usually are.
bool looks_like_measurement(const Table& table, const TableProfile& profile, int column);
/// Throws InputError if the column is a measurement, or has too many values.
void require_classes(const Table& table, const TableProfile& profile, int column);
[[noreturn]] void refuse_without_label(const Table& table, const TableProfile& profile, int last_column);

enum class Role { feature, one_hot, label, ignored, group, id };

struct ColumnRoles {
    std::vector<Role> roles;
    /// The columns that hold classes, the likeliest label first.
    std::vector<int> label_choices;
    /// If the label was guessed: a column that it could as well have been.
    std::optional<int> other_label;
    bool label_may_be_measurement = false;
};

/// What each column is used for: what the options say, and a guess for the rest. Throws InputError.
ColumnRoles choose_roles(const Table& table, const TableProfile& profile, const ColumnOptions& options);

/// Whether a column looks like ids, row numbers or names.
bool names_the_rows(const Table& table, const TableProfile& profile, int column);

/// The same as `find_column`, but throws InputError, listing the columns, if there is none.
int require_column(const Table& table, std::string_view name);
/// The same for lists of names between commas. A name with commas in it is taken whole if there is such a
/// column.
std::set<int> columns_named(const Table& table, const std::vector<std::string>& lists);

}  // namespace plml
