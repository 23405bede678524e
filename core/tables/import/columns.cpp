#include "core/tables/import/columns.h"

#include "core/base/parallel.h"
#include "core/base/system.h"
#include "core/base/text.h"
#include "core/data/random.h"
#include "core/tables/import/cell_values.h"
#include "core/tables/import/label_guess.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <unordered_map>

namespace plml {
namespace {

/// Counts the cells that are numbers under only one of the two decimal marks.
struct MarkEvidence {
    int point = 0;
    int comma = 0;
    std::string_view ambiguous;  ///< A cell such as 1,234, which reads under both.

    void see(std::string_view cell) {
        if (cell.find('.') == std::string_view::npos && cell.find(',') == std::string_view::npos) return;
        const bool with_point = cell_number(cell, '.').has_value();
        const bool with_comma = cell_number(cell, ',').has_value();
        point += with_point && !with_comma;
        comma += with_comma && !with_point;
        if (with_point && with_comma) ambiguous = cell;
    }

    char mark(char otherwise) const {
        if (point == comma) return otherwise;
        return comma > point ? ',' : '.';
    }
};

void choose_decimal_marks(const Table& table, std::optional<char> likely, TableProfile& profile) {
    if (const char mark = table.format.decimal.value_or('.'); mark != '.' && mark != ',')
        throw InputError({"The decimal mark must be point or comma.", {"decimal"}});
    std::vector<MarkEvidence> evidence(table.columns());
    const int stride = static_cast<int>(std::max<Index>(1, Index{table.rows()} * table.columns() / 100'000));
    for (int row = 0; row < table.rows() && !table.format.decimal; row += stride) {
        for (int column = 0; column < table.columns(); ++column) evidence[column].see(table.at(row, column));
    }
    MarkEvidence all;
    for (const MarkEvidence& column : evidence) {
        all.point += column.point;
        all.comma += column.comma;
        if (all.ambiguous.find(',') == std::string_view::npos && !column.ambiguous.empty())
            all.ambiguous = column.ambiguous;
    }
    const bool doubtful_comma = all.ambiguous.find(',') != std::string_view::npos;
    const char usual = doubtful_comma && table.format.separator != ',' ? ',' : '.';
    profile.decimal = table.format.decimal.value_or(all.mark(likely.value_or(usual)));
    const bool continental = table.format.separator == ';' || likely == ',';
    if (all.point == all.comma && (doubtful_comma || (continental && !all.ambiguous.empty()))) {
        profile.warnings.push_back(
            {fmt::format("The mark in {} could be for decimals or for thousands. It was read as {}; the "
                         "decimal mark can be set.",
                         in_quotes(all.ambiguous),
                         number_text(cell_number(all.ambiguous, profile.decimal).value_or(0))),
             {"decimal"}});
    }
    for (int column = 0; column < table.columns(); ++column)
        profile.columns[column].decimal = evidence[column].mark(profile.decimal);
}

bool is_whole(double value) {
    return !(std::abs(value) < 1e15) || value == static_cast<double>(static_cast<std::int64_t>(value));
}

double tally_cell(std::string_view cell, int row, ColumnProfile& column) {
    if (const auto value = cell_number(cell, column.decimal)) {
        column.whole = column.whole && is_whole(*value);
        return *value;
    }
    if (is_missing_number(cell)) {
        ++column.missing;
    } else if (column.texts++ == 0) {
        column.first_text_row = row;
    }
    return std::nan("");
}

/// So many columns that are read at once: one of text, or numbers that lie evenly spaced within a row.
struct ColumnRun {
    int first = 0;
    int count = 1;
    std::ptrdiff_t apart = 0;
    /// Whether any of them has had only whole numbers so far.
    bool may_be_whole = true;
};

std::vector<ColumnRun> column_runs(const Table& table) {
    std::vector<ColumnRun> runs{{0}};
    for (int column = 1; column < table.columns(); ++column) {
        const Numbers& own = table.sources[column].numbers;
        const Numbers& before = table.sources[column - 1].numbers;
        const bool alike = table.sources[column].holds_numbers() &&
                           table.sources[column - 1].holds_numbers() && own.owner == before.owner &&
                           own.read == before.read && own.step == before.step &&
                           table.sources[column].vector == table.sources[column - 1].vector;
        const auto apart = static_cast<std::ptrdiff_t>(std::bit_cast<std::uintptr_t>(own.first) -
                                                       std::bit_cast<std::uintptr_t>(before.first));
        if (alike && (runs.back().count == 1 || runs.back().apart == apart)) {
            runs.back() = {runs.back().first, runs.back().count + 1, apart};
        } else {
            runs.push_back({column});
        }
    }
    return runs;
}

/// Does not count the numbers, which are the cells that remain.
void read_run(const Table& table, ColumnRun& run, int row, double* values,
              std::vector<ColumnProfile>& columns) {
    const ColumnSource& source = table.sources[run.first];
    if (!source.holds_numbers()) {
        *values = tally_cell(table.at(row, run.first), row, columns[run.first]);
        return;
    }
    source.numbers.read(source.numbers.first + row * source.numbers.step, run.apart, run.count, values);
    if (!run.may_be_whole && std::isfinite(Vector::Map(values, run.count).sum())) return;
    run.may_be_whole = false;
    for (int j = 0; j < run.count; ++j) {
        ColumnProfile& column = columns[run.first + j];
        column.whole = column.whole && is_whole(values[j]);
        run.may_be_whole = run.may_be_whole || column.whole;
        if (std::isfinite(values[j])) continue;
        values[j] = std::nan("");
        ++column.missing;
    }
}

void parse_numbers(const Table& table, TableProfile& profile, const Control& control) {
    require_memory(8.0 * table.rows() * table.columns(), "Holding the table");
    profile.values.resize(table.rows(), table.columns());
    prefer_huge_pages(profile.values.data(), 8 * profile.values.size());
    const std::vector<ColumnProfile> blank = profile.columns;
    const std::vector<ColumnRun> runs = column_runs(table);
    std::mutex merging;
    parallel_blocks(
        table.rows(), std::max(16, 131'072 / table.columns()), control, "Reading numbers",
        [&](Index begin, Index end) {
            std::vector<ColumnProfile> part = blank;
            std::vector<ColumnRun> own_runs = runs;
            for (int row = static_cast<int>(begin); row < end; ++row) {
                for (ColumnRun& run : own_runs)
                    read_run(table, run, row, &profile.values(row, run.first), part);
            }
            const std::scoped_lock lock(merging);
            for (int column = 0; column < table.columns(); ++column) {
                ColumnProfile& total = profile.columns[column];
                const ColumnProfile& more = part[column];
                if (more.texts > 0 && (total.texts == 0 || more.first_text_row < total.first_text_row))
                    total.first_text_row = more.first_text_row;
                total.numbers += static_cast<int>(end - begin) - more.missing - more.texts;
                total.missing += more.missing;
                total.texts += more.texts;
                total.whole = total.whole && more.whole;
            }
        });
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
}

bool is_identifier_name(std::string_view name) {
    const std::vector<std::string> words = name_words(name);
    if (words.empty()) return name == "#";
    const auto is_counted_thing = [](std::string_view word) {
        return is_among(word, {"sample", "row", "case", "record", "serial", "subject", "patient", "line",
                               "obs", "sr", "s", "user", "customer", "student", "passenger", "employee",
                               "instance", "item", "account"});
    };
    const std::string& first = words.front();
    if (is_among(words.back(), {"id", "uuid", "guid", "identifier"}) ||
        is_among(first, {"id", "idnumber", "idno", "unnamed"}))
        return true;
    if (words.size() == 1)
        return first.size() > 3 && first.ends_with("id") &&
               is_counted_thing(first.substr(0, first.size() - 2));
    return is_among(words.back(), {"number", "no", "nr", "num"}) && is_counted_thing(first);
}

/// Whole numbers that hardly ever repeat, under a name such as "code" or, if they are long, before all else
/// in a file without names.
bool looks_like_keys(const Table& table, const TableProfile& profile, int column) {
    const bool leads = column == 0 && table.format.header != true && table.columns() > 3 &&
                       (profile.values.col(0).array() >= 10'000).count() * 10 > Index{table.rows()} * 7;
    if (table.rows() < 20 || !(leads || has_word(table.names[column], "id code key accession serial")))
        return false;
    return count_distinct(table, profile, column) * Index{10} >=
           std::min<Index>(table.rows(), limits::classes) * 9;
}

/// Counting up by one in every row, or at least never repeating under a name that says what it is.
bool numbers_the_rows(const Table& table, const TableProfile& profile, int column) {
    if (table.rows() < 4 || profile.columns[column].numbers < table.rows()) return false;
    const bool named_so = (column == 0 && table.format.header == true && table.sources[0].unnamed) ||
                          is_among(ascii_lower(table.names[column]),
                                   {"index", "idx", "row", "no", "no.", "nr", "nr.", "obs", "rownames"});
    if (named_so)
        return count_distinct(table, profile, column) >= std::min<Index>(table.rows(), limits::classes);
    if (table.columns() <= 2) return false;
    for (int row = 1; row < table.rows(); ++row) {
        if (profile.values(row, column) != profile.values(row - 1, column) + 1) return false;
    }
    return profile.values(0, column) == 0 || profile.values(0, column) == 1;
}

ColumnKind kind_of_numbers(const Table& table, const TableProfile& profile, int column) {
    if (!profile.columns[column].whole) return ColumnKind::numeric;
    if (numbers_the_rows(table, profile, column)) return ColumnKind::row_number;
    if (is_identifier_name(table.names[column]) || looks_like_keys(table, profile, column))
        return ColumnKind::identifier;

    return has_word(table.names[column], "date timestamp datetime") ? ColumnKind::date : ColumnKind::numeric;
}

bool is_comment_name(std::string_view name) {
    return has_word(name, "comment comments note notes remark remarks description");
}

ColumnKind kind_of_texts(const Table& table, const TableProfile& profile, int column) {
    int seen = 0;
    int dates = 0;
    int phrases = 0;
    for (int row = 0; row < table.rows() && seen < 50; ++row) {
        if (table.is_blank(row, column)) continue;
        const std::string_view cell = table.at(row, column);
        ++seen;
        dates += looks_like_date(cell);
        phrases += cell.find(' ') != std::string_view::npos;
    }
    if (dates * 2 > seen) return ColumnKind::date;
    if (is_identifier_name(table.names[column])) return ColumnKind::identifier;

    if (is_comment_name(table.names[column])) return ColumnKind::free_text;
    const int distinct = count_distinct(table, profile, column);
    int present = 0;
    for (int row = 0; row < table.rows(); ++row) present += !table.is_blank(row, column);
    if (distinct <= limits::classes && distinct <= std::max(present / 2, std::min(table.rows() - 1, 3)))
        return ColumnKind::category;
    return phrases * 2 > seen ? ColumnKind::free_text : ColumnKind::identifier;
}

ColumnKind kind_of(const Table& table, const TableProfile& profile, int column) {
    const ColumnProfile& found = profile.columns[column];
    if (table.declared(column) == Declared::feature) return ColumnKind::numeric;
    if (table.declared(column) == Declared::date) return ColumnKind::date;
    // Words such as "none" mean "no value" only among numbers.
    if (found.numbers + found.texts == 0 && count_distinct(table, profile, column) < 2)
        return ColumnKind::empty;
    switch (table.declared(column)) {
        case Declared::category:
        case Declared::grades: return ColumnKind::category;

        case Declared::text: return kind_of_texts(table, profile, column);
        default: return (found.mostly_numbers() ? kind_of_numbers : kind_of_texts)(table, profile, column);
    }
}

/// With more values than this, a category is more like a name, and each value would say little.
bool is_usable_category(const Table& table, const TableProfile& profile, int column) {
    if (profile.columns[column].kind != ColumnKind::category) return false;
    const int distinct = count_distinct(table, profile, column);
    const int most = table.sources[column].declares_levels() ? std::max(6, table.rows() / 2)
                                                             : std::clamp(table.rows() / 8, 6, 50);
    return distinct >= 2 && distinct <= most;
}

}  // namespace

Tally tally(const Table& table, const TableProfile& profile, int column, int most_rows, int most_values) {
    const Random random(0, Stream::sampling);
    std::unordered_map<double, int> numbers;
    std::unordered_map<std::string_view, int> texts;
    Tally found;
    for (; found.rows < std::min(table.rows(), most_rows) && found.distinct <= most_values; ++found.rows) {
        const int row = table.rows() <= most_rows
                            ? found.rows
                            : static_cast<int>(random.for_key(found.rows) * table.rows());
        const double value = profile.values(row, column);
        if (std::isnan(value) && table.is_blank(row, column)) continue;
        const int count = ++(std::isnan(value) ? texts[table.at(row, column)] : numbers[value]);
        ++found.filled;
        found.distinct += count == 1;
        found.commonest = std::max(found.commonest, count);
    }
    return found;
}

int count_distinct(const Table& table, const TableProfile& profile, int column) {
    return tally(table, profile, column, table.rows(), limits::classes).distinct;
}

std::string_view kind_name(ColumnKind kind) {
    constexpr std::array names{"numbers",     "text",  "empty",    "row numbers",
                               "identifiers", "dates", "free text"};
    return names.at(static_cast<std::size_t>(kind));
}

TableProfile profile_table(const Table& table, const Control& control, std::optional<char> likely_decimal) {
    TableProfile profile{.columns = std::vector<ColumnProfile>(table.columns())};
    choose_decimal_marks(table, likely_decimal, profile);
    parse_numbers(table, profile, control);
    for (int column = 0; column < table.columns(); ++column) {
        control.check();
        profile.columns[column].kind = kind_of(table, profile, column);
    }
    return profile;
}

bool names_the_rows(const Table& table, const TableProfile& profile, int column) {
    const ColumnKind kind = profile.columns[column].kind;
    if (kind == ColumnKind::identifier || kind == ColumnKind::row_number) return true;
    // Beside vectors, even a comment may be the text that they were made of.
    const auto has_vectors = [&] {
        return std::ranges::count(table.sources, Declared::feature, &ColumnSource::declared) > 0;
    };
    if (kind == ColumnKind::free_text && (!is_comment_name(table.names[column]) || has_vectors()))
        return true;
    return kind != ColumnKind::numeric && has_word(table.names[column], "name");
}

namespace {

/// The roles that the options give. The columns that they name are added to `spoken_for`.
std::vector<Role> given_roles(const Table& table, const TableProfile& profile, const ColumnOptions& options,
                              std::set<int>& spoken_for) {
    std::vector<Role> roles(table.columns(), Role::ignored);
    const auto give = [&](int column, Role role) {
        roles[column] = role;
        spoken_for.insert(column);
    };
    std::set<int> wanted = columns_named(table, options.features);
    wanted.merge(columns_named(table, options.include));
    for (const int column : wanted) {
        const ColumnProfile& found = profile.columns[column];
        const bool counts = table.sources[column].declares_levels()
                                ? table.declared(column) == Declared::grades
                                : found.mostly_numbers() || found.texts == 0;
        give(column, counts ? Role::feature : Role::one_hot);
    }
    for (const int column : columns_named(table, options.one_hot)) give(column, Role::one_hot);
    for (const int column : columns_named(table, options.ignore)) give(column, Role::ignored);
    for (const int column : columns_named(table, options.ids)) give(column, Role::id);
    if (!options.group.empty()) give(require_column(table, options.group), Role::group);
    return roles;
}

}  // namespace

ColumnRoles choose_roles(const Table& table, const TableProfile& profile, const ColumnOptions& options) {
    const std::set<int> features = columns_named(table, options.features);
    std::set<int> ignore = columns_named(table, options.ignore);
    std::set<int> spoken_for;
    ColumnRoles chosen{given_roles(table, profile, options, spoken_for)};
    std::vector<Role>& roles = chosen.roles;
    for (int column = 0; column < table.columns(); ++column) {
        if (!table.sources[column].fault.empty() && !ignore.contains(column) && features.empty())
            throw InputError({table.sources[column].fault, {"ignore"}});
    }
    chosen.label = choose_label(table, profile, options, spoken_for);
    for (const int label : chosen.label.columns) {
        if (spoken_for.contains(label))
            throw InputError(
                fmt::format("{} is the label, so it cannot also be a feature, a group, an id or ignored.",
                            in_quotes(table.names[label])));
        roles[label] = Role::label;
    }
    ignore.insert(chosen.label.companions.begin(), chosen.label.companions.end());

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
    assign(Role::id, [&](int column) {
        return table.sources[column].purpose == Purpose::about &&
               profile.columns[column].kind != ColumnKind::empty;
    });
    if (features.empty()) {
        assign(Role::feature, [&](int column) {
            const ColumnKind kind = profile.columns[column].kind;
            return kind ==
                   (table.declared(column) == Declared::grades ? ColumnKind::category : ColumnKind::numeric);
        });
        if (options.use_categories != false)
            assign(Role::one_hot, [&](int column) { return is_usable_category(table, profile, column); });
        if (!has_features())
            assign(Role::one_hot,
                   [&](int column) { return profile.columns[column].kind == ColumnKind::category; });
    }
    assign(Role::id, [&](int column) { return names_the_rows(table, profile, column); });
    if (!has_features()) {
        throw InputError(
            {fmt::format(
                 "Beside the label {}, no column can be a feature. Choose some, or check the decimal mark.",
                 in_quotes(table.names[chosen.label.columns.front()])),
             {"features", "decimal"}});
    }
    return chosen;
}

}  // namespace plml
