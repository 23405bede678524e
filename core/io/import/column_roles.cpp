#include "core/io/import/column_roles.h"

#include "core/base/text.h"
#include "core/io/import/label_choice.h"

#include <fmt/format.h>

#include <algorithm>

namespace plml {
namespace {

/// Returns the label, and notes the other candidates.
int choose_label(const Table& table, const TableProfile& profile, const ColumnOptions& options,
                 const std::set<int>& spoken_for, ColumnRoles& chosen) {
    constexpr std::size_t most_choices = 30;
    const std::vector<LabelCandidate> all = label_candidates(table, profile, {}, false);
    for (const LabelCandidate& candidate : all) {
        if (candidate.holds_classes && chosen.label_choices.size() < most_choices)
            chosen.label_choices.push_back(candidate.column);
    }
    if (!options.label.empty()) return require_column(table, options.label);
    const std::vector<LabelCandidate> free =
        spoken_for.empty() && !options.cuts_label()
            ? all
            : label_candidates(table, profile, spoken_for, options.cuts_label());
    chosen.other_label = close_second(free);
    if (!free.empty()) return free.front().column;
    for (int column = table.columns() - 1; column >= 0; --column) {
        if (!spoken_for.contains(column)) refuse_without_label(table, profile, column);
    }
    throw InputError("No column is left to be the label. Choose one (--label).");
}

/// With more values than this, a category is more like a name, and each value would say little.
bool is_usable_category(const Table& table, const TableProfile& profile, int column) {
    if (profile.columns[column].kind != ColumnKind::category) return false;
    const int distinct = count_distinct(table, profile, column);
    return distinct >= 2 && distinct <= std::clamp(table.rows() / 8, 6, 50);
}

}  // namespace

bool names_the_rows(const Table& table, const TableProfile& profile, int column) {
    const ColumnKind kind = profile.columns[column].kind;
    if (kind == ColumnKind::identifier || kind == ColumnKind::row_number) return true;
    return kind != ColumnKind::numeric && std::ranges::count(name_words(table.names[column]), "name") > 0;
}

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

ColumnRoles choose_roles(const Table& table, const TableProfile& profile, const ColumnOptions& options) {
    const std::set<int> features = columns_named(table, options.features);
    const std::set<int> ignore = columns_named(table, options.ignore);
    const std::set<int> one_hot = columns_named(table, options.one_hot);
    std::set<int> spoken_for = columns_named(table, options.include);
    spoken_for.insert(features.begin(), features.end());
    ColumnRoles chosen{std::vector<Role>(table.columns(), Role::ignored)};
    std::vector<Role>& roles = chosen.roles;
    for (const int column : spoken_for) {
        const ColumnProfile& found = profile.columns[column];
        roles[column] = found.mostly_numbers() || found.texts == 0 ? Role::feature : Role::one_hot;
    }
    for (const int column : one_hot) roles[column] = Role::one_hot;
    for (const int column : ignore) roles[column] = Role::ignored;
    const std::set<int> ids = columns_named(table, options.ids);
    for (const int column : ids) roles[column] = Role::id;

    spoken_for.insert(ignore.begin(), ignore.end());
    spoken_for.insert(one_hot.begin(), one_hot.end());
    spoken_for.insert(ids.begin(), ids.end());
    if (!options.group.empty()) {
        const int group = require_column(table, options.group);
        roles[group] = Role::group;
        spoken_for.insert(group);
    }
    const int label = choose_label(table, profile, options, spoken_for, chosen);
    if (spoken_for.contains(label))
        throw InputError(
            fmt::format("{} is the label, so it cannot also be a feature, a group, an id or ignored.",
                        in_quotes(table.names[label])));
    chosen.label_may_be_measurement = !options.cuts_label() && looks_like_measurement(table, profile, label);
    if (!options.cuts_label()) require_classes(table, profile, label);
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
        if (options.use_categories != false)
            assign(Role::one_hot, [&](int column) { return is_usable_category(table, profile, column); });
        if (!has_features())
            assign(Role::one_hot,
                   [&](int column) { return profile.columns[column].kind == ColumnKind::category; });
    }
    assign(Role::id, [&](int column) { return names_the_rows(table, profile, column); });
    if (!has_features()) {
        throw InputError(
            fmt::format("Beside the label {}, no column can be a feature. Choose some (--features), or "
                        "check the decimal mark (--decimal).",
                        in_quotes(table.names[label])));
    }
    return chosen;
}

}  // namespace plml
