#include "core/tables/import/columns.h"

#include "core/base/parallel.h"
#include "core/base/system.h"
#include "core/base/text.h"
#include "core/data/random.h"
#include "core/tables/import/cell_values.h"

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

double tally_cell(const Table& table, int row, int index, ColumnProfile& column) {
    const ColumnSource& source = table.sources[index];
    const double value = source.holds_numbers()
                             ? source.numbers[row] + 0.0
                             : cell_number(table.at(row, index), column.decimal).value_or(HUGE_VAL);
    if (std::isfinite(value)) {
        ++column.numbers;
        column.whole = column.whole && (std::abs(value) > 1e15 ||
                                        value == static_cast<double>(static_cast<std::int64_t>(value)));
        return value;
    }
    if (is_missing_number(table.at(row, index))) {
        ++column.missing;
    } else if (column.texts++ == 0) {
        column.first_text_row = row;
    }
    return std::nan("");
}

void parse_numbers(const Table& table, TableProfile& profile, const Control& control) {
    require_memory(8.0 * table.rows() * table.columns(), "Holding the table");
    profile.values.resize(table.rows(), table.columns());
    const std::vector<ColumnProfile> blank = profile.columns;
    std::mutex merging;
    parallel_blocks(
        table.rows(), std::max(16, 32'768 / table.columns()), control, "Reading numbers",
        [&](Index begin, Index end) {
            std::vector<ColumnProfile> part = blank;
            for (int row = static_cast<int>(begin); row < end; ++row) {
                for (int column = 0; column < table.columns(); ++column)
                    profile.values(row, column) = tally_cell(table, row, column, part[column]);
            }
            const std::scoped_lock lock(merging);
            for (int column = 0; column < table.columns(); ++column) {
                ColumnProfile& total = profile.columns[column];
                const ColumnProfile& more = part[column];
                if (more.texts > 0 && (total.texts == 0 || more.first_text_row < total.first_text_row))
                    total.first_text_row = more.first_text_row;
                total.numbers += more.numbers;
                total.missing += more.missing;
                total.texts += more.texts;
                total.whole = total.whole && more.whole;
            }
        });
}

/// How a column's rows are spread over its values.
struct Tally {
    int rows = 0;
    int filled = 0;
    int distinct = 0;
    int commonest = 0;
};

/// Over a sample of `most_rows`, counting no further than just past `most_values`.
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

    if (has_word(table.names[column], "comment comments note notes remark remarks description"))
        return ColumnKind::free_text;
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
        case Declared::metadata: return ColumnKind::identifier;
        case Declared::text: return kind_of_texts(table, profile, column);
        default: return (found.mostly_numbers() ? kind_of_numbers : kind_of_texts)(table, profile, column);
    }
}

// Which column holds the classes? Each one gets points for its name, for being text, for having few values
// and no gaps, and for standing last or first. All that evidence is weighed here.
namespace points {
constexpr double declared = 40;
constexpr double label_name = 18;
constexpr double telling_name = 12;
constexpr double suggestive_name = 3;
constexpr double descriptive_name = -5;
/// Text gets these twice, the second time shared among all columns of text.
constexpr double text = 3;
/// Shared among all columns of numbers that have two values.
constexpr double two_numbers = 2;
constexpr double last = 5;
constexpr double first = 2.5;
constexpr double all_missing = -18;
constexpr double thinly_spread = -3;
constexpr double nearly_constant = -3;
constexpr double clear_lead = 2;
}  // namespace points

double name_evidence(const Table& table, int column) {
    constexpr std::string_view telling =
        "outcome diagnosis survived survival died death deceased churn churned exited attrition fraud spam "
        "defaulted approved malignant variety cultivar genus decision verdict klasse classe clase especie "
        "espèce";
    constexpr std::string_view suggestive =
        "type kind category group status result response grade quality disease condition activity default "
        "digit letter";
    constexpr std::string_view descriptive =
        "sex gender race age year month day weekday hour city country state count number fold split set";
    const std::string& name = table.names[column];
    if (table.declared(column) == Declared::label) return points::declared;
    if (is_label_name(name)) return points::label_name;
    // Beside an x, y is more likely a coordinate.
    if (ascii_lower(name) == "y")
        return std::ranges::count(table.names, "x", ascii_lower) == 0 ? points::telling_name : 0;
    if (std::ranges::any_of(name_words(name), is_label_name)) return points::telling_name;
    if (has_word(name, descriptive)) return points::descriptive_name;
    if (has_word(name, telling)) return points::telling_name;
    return has_word(name, suggestive) ? points::suggestive_name : 0;
}

int most_classes_in(const ColumnProfile& column) {
    return column.whole || !column.mostly_numbers() ? limits::classes : 10;
}

bool holds_classes(const ColumnProfile& column, int distinct, int rows) {
    if (distinct < 2) return false;
    if (column.kind == ColumnKind::category) return true;
    if (!column.mostly_numbers() ||
        (column.kind != ColumnKind::numeric && column.kind != ColumnKind::identifier))
        return false;
    if (!column.whole) return distinct <= std::min(10, rows / 4);
    return distinct <= std::max(2, rows / 2) && distinct <= std::max(5.0, 1.5 * std::sqrt(rows));
}

/// Numbers are more often counts than classes, the more values they have.
double value_evidence(const Tally& found, bool is_text) {
    const double many =
        is_text ? 2 * std::max(0.0, std::log2(found.distinct / 30.0)) : std::log2(found.distinct / 2.0) / 2;
    return points::all_missing * (found.rows - found.filled) / found.rows - many +
           (found.filled < 3 * found.distinct ? points::thinly_spread : 0) +
           (found.commonest > 0.99 * found.filled ? points::nearly_constant : 0);
}

/// The first and the last column that hold data, and not ids, dates or notes.
std::pair<int, int> edge_columns(const TableProfile& profile, const std::set<int>& spoken_for) {
    std::pair edges{-1, -1};
    for (int column = 0; column < std::ssize(profile.columns); ++column) {
        const ColumnKind kind = profile.columns[column].kind;
        if (spoken_for.contains(column) || (kind != ColumnKind::numeric && kind != ColumnKind::category))
            continue;
        edges = {edges.first < 0 ? column : edges.first, column};
    }
    return edges;
}

std::string describe_values(const Table& table, const TableProfile& profile, int column) {
    const int distinct = count_distinct(table, profile, column);
    if (distinct > limits::classes)
        return fmt::format("more than {} different values", grouped(limits::classes));
    return fmt::format("{} in {}", counted(distinct, "different value"), counted(table.rows(), "row"));
}

/// A target of numbers, or of one class, is better refused than passed over. Text that never repeats names
/// the rows.
double evidence_of_name_alone(const ColumnProfile& found, const Tally& values, double name) {
    const bool names_rows = !found.mostly_numbers() && values.distinct > 1;
    return names_rows ? 0 : name - points::clear_lead;
}

double place_evidence(int column, int first, int last) {
    return column == last ? points::last : points::first * (column == first);
}

struct LabelCandidate {
    int column = 0;
    double evidence = 0;
    /// If not, it is a candidate by its name alone.
    bool holds_classes = true;
};

/// The likeliest first. `spoken_for` are the columns that have another use. With `to_cut`, the candidates are
/// columns of numbers.
std::vector<LabelCandidate> label_candidates(const Table& table, const TableProfile& profile,
                                             const std::set<int>& spoken_for, bool to_cut) {
    const auto [first, last] = edge_columns(profile, spoken_for);
    std::vector<LabelCandidate> candidates;
    std::vector<std::size_t> texts;
    std::vector<std::size_t> pairs;
    for (int column = table.columns() - 1; column >= 0; --column) {
        if (spoken_for.contains(column)) continue;
        const ColumnProfile& found = profile.columns[column];
        const double name = name_evidence(table, column);
        const double place = place_evidence(column, first, last);
        if (to_cut) {
            if (found.kind == ColumnKind::numeric) candidates.push_back({column, name + place, false});
            continue;
        }

        // A sample is enough for the thousands of pixels that nothing speaks for.
        const bool is_text = found.kind == ColumnKind::category;
        const Tally values = tally(table, profile, column, name + place > 0 || is_text ? table.rows() : 300,
                                   most_classes_in(found));
        if (holds_classes(found, values.distinct, table.rows())) {
            if (is_text || values.distinct == 2) (is_text ? texts : pairs).push_back(candidates.size());
            candidates.push_back({column, name + place + value_evidence(values, is_text)});
        } else if (name >= points::label_name) {
            candidates.push_back({column, evidence_of_name_alone(found, values, name), false});
        } else if (is_text) {
            candidates.push_back({column, 2 * points::all_missing, false});
        }
    }
    for (const std::size_t i : texts)
        candidates[i].evidence += points::text + points::text / static_cast<double>(texts.size());
    for (const std::size_t i : pairs)
        candidates[i].evidence += points::two_numbers / static_cast<double>(pairs.size());
    std::ranges::stable_sort(candidates, std::greater(), &LabelCandidate::evidence);
    return candidates;
}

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
    if (free.size() > 1 && free[1].holds_classes && free[0].evidence - free[1].evidence < points::clear_lead)
        chosen.other_label = free[1].column;
    if (!free.empty()) return free.front().column;
    for (int column = table.columns() - 1; column >= 0; --column) {
        if (spoken_for.contains(column)) continue;
        throw InputError(
            {fmt::format("No column looks like classes: the last one, {}, has {}. Add a class column, choose "
                         "one, or cut a column of numbers into classes.",
                         in_quotes(table.names[column]), describe_values(table, profile, column)),
             {"label", "bins"}});
    }
    throw InputError({"No column is left to be the label. Choose one.", {"label"}});
}

/// With more values than this, a category is more like a name, and each value would say little.
bool is_usable_category(const Table& table, const TableProfile& profile, int column) {
    if (profile.columns[column].kind != ColumnKind::category) return false;
    const int distinct = count_distinct(table, profile, column);
    const int most = table.sources[column].declares_levels() ? std::max(6, table.rows() / 2)
                                                             : std::clamp(table.rows() / 8, 6, 50);
    return distinct >= 2 && distinct <= most;
}

/// Whether it has numbers, and more different ones than classes usually are.
bool looks_like_measurement(const Table& table, const TableProfile& profile, int column) {
    const int distinct = count_distinct(table, profile, column);
    return profile.columns[column].mostly_numbers() && distinct > 2 &&
           !holds_classes(profile.columns[column], distinct, table.rows());
}

/// Throws InputError if the column is a measurement, or has too many values.
void require_classes(const Table& table, const TableProfile& profile, int column) {
    const ColumnProfile& found = profile.columns[column];
    const int distinct = count_distinct(table, profile, column);
    const std::string name = in_quotes(table.names[column]);
    const bool many = distinct > (found.whole ? std::max(10, table.rows() / 2) : 2);
    if (many && looks_like_measurement(table, profile, column)) {
        throw InputError({fmt::format("The label {} is continuous: it has {}. Classes are needed, so cut it "
                                      "into some or choose another column.",
                                      name, describe_values(table, profile, column)),
                          {"bins", "label"}});
    }
    if (distinct > limits::classes)
        throw InputError(fmt::format("The label {} has more than the limit of {} classes.", name,
                                     grouped(limits::classes)));
}

}  // namespace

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
    return kind != ColumnKind::numeric && has_word(table.names[column], "name");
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
        const bool counts = table.sources[column].declares_levels()
                                ? table.declared(column) == Declared::grades
                                : found.mostly_numbers() || found.texts == 0;
        roles[column] = counts ? Role::feature : Role::one_hot;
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
                 in_quotes(table.names[label])),
             {"features", "decimal"}});
    }
    return chosen;
}

}  // namespace plml
