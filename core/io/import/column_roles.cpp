#include "core/io/import/column_roles.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/io/import/header_finder.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace plml {
namespace {

bool hints_at_label(const Table& table, int column) {
    const std::string lower = ascii_lower(table.names[column]);
    // Beside an x, y is more likely a coordinate.
    if (lower == "y") return std::ranges::count(table.names, "x", ascii_lower) == 0;
    return lower == "outcome" || lower == "diagnosis";
}

class LabelChooser {
public:
    LabelChooser(const Table& table, const TableProfile& profile) : table_(table), profile_(profile) {}

    /// `spoken_for` are the columns that the options use for something else.
    int guess(const std::set<int>& spoken_for) const {
        std::vector<int> candidates;
        for (int column = table_.columns() - 1; column >= 0; --column) {
            if (!spoken_for.contains(column)) candidates.push_back(column);
        }
        if (candidates.empty()) throw InputError("No column is left to be the label. Choose one (--label).");
        const auto named_so = [&](int column) { return is_label_name(table_.names[column]); };
        const auto categorical = [&](int column) { return looks_categorical(column); };
        const std::initializer_list<std::function<bool(int)>> tests{
            [&](int column) { return named_so(column) && categorical(column); },
            named_so,
            [&](int column) {
                return std::ranges::any_of(name_words(table_.names[column]), is_label_name) &&
                       categorical(column);
            },
            [&](int column) { return hints_at_label(table_, column) && categorical(column); },
            categorical,
            [&](int column) { return profile_.columns[column].kind == ColumnKind::category; }};
        for (const auto& test : tests) {
            if (const auto found = std::ranges::find_if(candidates, test); found != candidates.end())
                return *found;
        }
        throw InputError(fmt::format(
            "No column looks like classes: the last one, {}, has {}. Add a class column, or choose "
            "one (--label).",
            in_quotes(table_.names[candidates.front()]), describe_values(candidates.front())));
    }

    void require_classes(int column) const {
        const ColumnProfile& found = profile_.columns[column];
        const int distinct = count_distinct(table_, profile_, column);
        const std::string name = in_quotes(table_.names[column]);
        const bool many = distinct > (found.whole ? std::max(10, table_.rows() / 2) : 2);
        if (found.mostly_numbers() && many && !looks_categorical(column)) {
            throw InputError(
                fmt::format("The label {} is continuous: it has {}. Classes are needed, so group its values "
                            "or choose another column (--label).",
                            name, describe_values(column)));
        }
        if (distinct > limits::classes)
            throw InputError(fmt::format("The label {} has more than the limit of {} classes.", name,
                                         grouped(limits::classes)));
    }

private:
    bool looks_categorical(int column) const {
        const ColumnProfile& found = profile_.columns[column];
        const bool coded = found.mostly_numbers() &&
                           (found.kind == ColumnKind::numeric || found.kind == ColumnKind::identifier);
        if (found.kind != ColumnKind::category && !coded) return false;
        const int distinct = count_distinct(table_, profile_, column);
        if (distinct < 2 || found.missing * 2 > table_.rows()) return false;
        if (!coded) return true;
        if (!found.whole) return distinct <= std::min(10, table_.rows() / 4);
        return distinct <= std::max(2, table_.rows() / 2) &&
               distinct <= std::max(5.0, 1.5 * std::sqrt(table_.rows()));
    }

    std::string describe_values(int column) const {
        const int distinct = count_distinct(table_, profile_, column);
        if (distinct > limits::classes)
            return fmt::format("more than {} different values", grouped(limits::classes));
        return fmt::format("{} in {}", counted(distinct, "different value"), counted(table_.rows(), "row"));
    }

    const Table& table_;
    const TableProfile& profile_;
};

/// With more values than this, a category is more like a name, and each value would say little.
bool is_usable_category(const Table& table, const TableProfile& profile, int column) {
    if (profile.columns[column].kind != ColumnKind::category) return false;
    const int distinct = count_distinct(table, profile, column);
    return distinct >= 2 && distinct <= std::clamp(table.rows() / 8, 6, 50);
}

bool names_the_rows(const Table& table, const TableProfile& profile, int column) {
    const ColumnKind kind = profile.columns[column].kind;
    if (kind == ColumnKind::identifier || kind == ColumnKind::row_number) return true;
    return kind != ColumnKind::numeric && std::ranges::count(name_words(table.names[column]), "name") > 0;
}

}  // namespace

int require_column(const Table& table, std::string_view name) {
    if (const auto column = find_column(table, name)) return *column;
    throw InputError(fmt::format("There is no column {}. The columns are {}.", in_quotes(name),
                                 listed_in_quotes(table.names, 20)));
}

std::set<int> columns_named(const Table& table, const std::vector<std::string>& lists) {
    std::set<int> columns;
    for (const std::string& list : lists) {
        if (const auto whole = find_column(table, list)) {
            columns.insert(*whole);
            continue;
        }
        for (const std::string& name : split(list, ',')) columns.insert(require_column(table, name));
    }
    return columns;
}

std::vector<Role> choose_roles(const Table& table, const TableProfile& profile,
                               const ColumnOptions& options) {
    const std::set<int> features = columns_named(table, options.features);
    const std::set<int> ignore = columns_named(table, options.ignore);
    const std::set<int> one_hot = columns_named(table, options.one_hot);
    std::vector<Role> roles(table.columns(), Role::ignored);
    for (const int column : features) {
        const ColumnProfile& found = profile.columns[column];
        roles[column] = found.mostly_numbers() || found.texts == 0 ? Role::feature : Role::one_hot;
    }
    for (const int column : one_hot) roles[column] = Role::one_hot;
    for (const int column : ignore) roles[column] = Role::ignored;
    const std::set<int> ids = columns_named(table, options.ids);
    for (const int column : ids) roles[column] = Role::id;

    std::set<int> spoken_for = ignore;
    spoken_for.insert(features.begin(), features.end());
    spoken_for.insert(one_hot.begin(), one_hot.end());
    spoken_for.insert(ids.begin(), ids.end());
    if (!options.group.empty()) {
        const int group = require_column(table, options.group);
        roles[group] = Role::group;
        spoken_for.insert(group);
    }
    const LabelChooser chooser(table, profile);
    const int label =
        options.label.empty() ? chooser.guess(spoken_for) : require_column(table, options.label);
    if (spoken_for.contains(label))
        throw InputError(
            fmt::format("{} is the label, so it cannot also be a feature, a group, an id or ignored.",
                        in_quotes(table.names[label])));
    chooser.require_classes(label);
    roles[label] = Role::label;

    const auto has_features = [&] {
        return std::ranges::any_of(roles,
                                   [](Role role) { return role == Role::feature || role == Role::one_hot; });
    };
    const auto assign = [&](Role role, const std::function<bool(int column)>& suits) {
        for (int column = 0; column < table.columns(); ++column) {
            if (roles[column] == Role::ignored && !ignore.contains(column) && suits(column))
                roles[column] = role;
        }
    };
    if (features.empty()) {
        assign(Role::feature,
               [&](int column) { return profile.columns[column].kind == ColumnKind::numeric; });
        if (options.use_categories == true)
            assign(Role::one_hot, [&](int column) { return is_usable_category(table, profile, column); });
        if (!has_features())
            assign(Role::one_hot,
                   [&](int column) { return profile.columns[column].kind == ColumnKind::category; });
    }
    if (options.guess_ids)
        assign(Role::id, [&](int column) { return names_the_rows(table, profile, column); });
    if (!has_features()) {
        throw InputError(
            fmt::format("Beside the label {}, no column can be a feature. Choose some (--features), or "
                        "check the decimal mark (--decimal).",
                        in_quotes(table.names[label])));
    }
    return roles;
}

}  // namespace plml
