#include "core/tables/import/label_guess.h"

#include "core/base/text.h"
#include "core/tables/import/cell_values.h"

#include <fmt/format.h>

#include <cmath>

namespace plml {
namespace {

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
    if (table.sources[column].purpose == Purpose::label) return points::declared;
    if (is_label_name(name)) return points::label_name;
    // Beside an x, y is more likely a coordinate.
    if (ascii_lower(name) == "y")
        return std::ranges::count(table.names, "x", ascii_lower) == 0 ? points::telling_name : 0;
    if (std::ranges::any_of(name_words(name), is_label_name) && !table.sources[column].unnamed)
        return points::telling_name;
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
std::pair<int, int> edge_columns(const Table& table, const TableProfile& profile,
                                 const std::set<int>& spoken_for) {
    std::pair edges{-1, -1};
    for (int column = 0; column < std::ssize(profile.columns); ++column) {
        const ColumnKind kind = profile.columns[column].kind;
        if (spoken_for.contains(column) ||
            column < (table.label_file_columns > 0 ? table.columns() - table.label_file_columns : 0) ||
            (kind != ColumnKind::numeric && kind != ColumnKind::category))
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
    return names_rows && name < points::declared ? 0 : name - points::clear_lead;
}

double place_evidence(int column, int first, int last) {
    return column == last ? points::last : points::first * (column == first);
}

struct LabelCandidate {
    int column = 0;
    double evidence = 0;
    /// If not, it is a candidate by its name alone.
    bool holds_classes = true;
    /// Two parts of the evidence.
    double name = 0;
    double place = 0;
};

/// A file of labels has them, and the inside of an array or of a vector has none.
bool may_be_label(const Table& table, int column) {
    if (table.label_file_columns > 0) return column >= table.columns() - table.label_file_columns;
    if (!table.without_labels.empty() || !table.sources[column].vector.empty()) return false;
    return table.declared(column) != Declared::feature || column == 0 || column == table.columns() - 1;
}

/// The likeliest first. `spoken_for` are the columns that have another use. With `to_cut`, the candidates are
/// columns of numbers.
std::vector<LabelCandidate> label_candidates(const Table& table, const TableProfile& profile,
                                             const std::set<int>& spoken_for, bool to_cut) {
    const auto [first, last] = edge_columns(table, profile, spoken_for);
    std::vector<LabelCandidate> candidates;
    std::vector<std::size_t> texts;
    std::vector<std::size_t> pairs;
    for (int column = table.columns() - 1; column >= 0; --column) {
        if (spoken_for.contains(column) || !may_be_label(table, column)) continue;
        const ColumnProfile& found = profile.columns[column];
        const double name = name_evidence(table, column);
        const double place = place_evidence(column, first, last);
        if (to_cut) {
            if (found.kind == ColumnKind::numeric) candidates.push_back({column, name + place, false});
            continue;
        }

        // A sample is enough for the thousands of pixels that nothing speaks for.
        const bool is_text = found.kind == ColumnKind::category;
        std::vector<std::size_t>& alike = is_text ? texts : pairs;
        const Tally values = tally(table, profile, column, name + place > 0 || is_text ? table.rows() : 300,
                                   most_classes_in(found));
        if (holds_classes(found, values.distinct, table.rows())) {
            if (is_text || values.distinct == 2) alike.push_back(candidates.size());
            candidates.push_back({column, name + place + value_evidence(values, is_text), true, name, place});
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

/// Columns of 0 and 1 of which no row has two set.
class ExclusiveRun {
public:
    ExclusiveRun(const Table& table, const TableProfile& profile)
        : table_(table), profile_(profile), open_(table.rows(), true) {}

    /// False, with nothing changed, if it does not fit.
    bool add(int column) {
        std::vector<bool> open = open_;
        double ones = 0;
        for (int row = 0, gaps = 0; row < table_.rows(); ++row) {
            const double flag = flag_in(table_, profile_, row, column);
            const bool is_gap = std::isnan(flag) && std::isnan(profile_.values(row, column));
            gaps += is_gap ? 1 : 0;
            if (gaps > table_.rows() / 10 || (std::isnan(flag) && !is_gap) || (flag == 1 && !open_[row]))
                return false;
            ones += flag == 1 ? 1 : 0;
            if (flag != 0) open[row] = false;
        }
        overlaps_by_chance += ones * (1 - open_share());
        open_ = open;
        columns.insert(std::ranges::upper_bound(columns, column), column);
        return true;
    }

    /// Of the rows that have only zeros.
    double open_share() const { return static_cast<double>(std::ranges::count(open_, true)) / table_.rows(); }

    std::vector<int> columns;
    /// So many rows would have two set, were the columns independent.
    double overlaps_by_chance = 0;

private:
    const Table& table_;
    const TableProfile& profile_;
    std::vector<bool> open_;
};

/// The run of columns that the label in `column` is spread over, or else just that column. Where one class
/// has no column, the names must show what belongs together.
std::vector<int> spread_around(const Table& table, const TableProfile& profile, int column,
                               const std::set<int>& spoken_for) {
    const std::string& name = table.names[column];
    if (is_label_name(name) || table.sources[column].purpose == Purpose::label) return {column};
    const std::string prefix =
        table.sources[column].unnamed ? "" : name.substr(0, name.find_first_of("_=") + 1);
    for (const int attempt : {0, 1, 2}) {
        const int first_step = attempt == 0 ? -1 : 1;
        const std::string start = attempt == 2 ? prefix : "";
        ExclusiveRun run(table, profile);
        if (!run.add(column)) break;
        const auto may_join = [&](int next) {
            return next >= 0 && next < table.columns() && !spoken_for.contains(next) &&
                   table.names[next].starts_with(start) && run.open_share() > 0;
        };
        for (const int step : {first_step, -first_step}) {
            for (int next = column + step; may_join(next) && run.add(next);) next += step;
        }
        if (run.overlaps_by_chance >= 3 && (run.open_share() <= 0.02 || !start.empty())) return run.columns;
    }
    return {column};
}

/// Numbers that no name speaks for are believed only at an edge, and only if they count the classes off.
bool is_doubtful(const Table& table, const TableProfile& profile, const LabelCandidate& guess) {
    const ColumnProfile& found = profile.columns[guess.column];
    if (found.kind == ColumnKind::category || guess.name > 0) return false;
    const int distinct = count_distinct(table, profile, guess.column);
    const auto values = profile.values.col(guess.column);
    const bool has_gaps =
        values.maxCoeff<Eigen::PropagateNumbers>() - values.minCoeff<Eigen::PropagateNumbers>() >=
        1.25 * distinct;
    return !found.whole || guess.place == 0 || guess.name < 0 || (distinct > 2 && has_gaps);
}

/// With a file of labels, a name or a number means a column of that file.
std::vector<int> named_label(const Table& table, const std::string& name) {
    const int first = table.columns() - table.label_file_columns;
    for (int column = first; column < table.columns(); ++column) {
        if (name == std::to_string(column - first + 1) || table.names[column] == name + " (2)")
            return {column};
    }
    const std::set<int> columns = columns_named(table, {name});
    return {columns.begin(), columns.end()};
}

[[noreturn]] void refuse_guess(const Table& table, const TableProfile& profile,
                               const std::set<int>& spoken_for) {
    if (!table.without_labels.empty())
        throw InputError({table.without_labels +
                              " To train, open a file of labels with it. A model can predict it as it is.",
                          {"labels"}});
    for (int column = table.columns() - 1; column >= 0; --column) {
        if (spoken_for.contains(column)) continue;
        throw InputError(
            {fmt::format("No column looks like classes: the last one, {}, has {}. Choose one, open a file of "
                         "labels with it, or cut a column of numbers into classes.",
                         in_quotes(table.names[column]), describe_values(table, profile, column)),
             {"label", "labels", "bins"}});
    }
    throw InputError({"No column is left to be the label. Choose one.", {"label"}});
}

void guess_label(const Table& table, const TableProfile& profile, const std::vector<LabelCandidate>& free,
                 const std::set<int>& spoken_for, LabelChoice& label) {
    const LabelCandidate& best = free.front();
    label.columns = spread_around(table, profile, best.column, spoken_for);
    label.is_doubtful = label.columns.size() == 1 && best.holds_classes && is_doubtful(table, profile, best);
    const auto rival = std::ranges::find_if(free, [&](const LabelCandidate& other) {
        const bool is_close =
            best.evidence - other.evidence < points::clear_lead || other.name >= points::telling_name;
        return is_close && other.holds_classes && std::ranges::count(label.columns, other.column) == 0;
    });
    if (rival != free.end()) label.other = rival->column;
}

}  // namespace

double flag_in(const Table& table, const TableProfile& profile, int row, int column) {
    const double value = profile.values(row, column);
    if (!std::isnan(value)) return value == 0 || value == 1 ? value : std::nan("");
    const std::string word = ascii_lower(table.at(row, column));
    return word == "true" || word == "false" ? static_cast<double>(word == "true") : value;
}

LabelChoice choose_label(const Table& table, const TableProfile& profile, const ColumnOptions& options,
                         const std::set<int>& spoken_for) {
    constexpr std::size_t most_choices = 30;
    LabelChoice label;
    const std::vector<LabelCandidate> all = label_candidates(table, profile, {}, false);
    for (const LabelCandidate& candidate : all) {
        if (candidate.holds_classes && label.choices.size() < most_choices)
            label.choices.push_back(candidate.column);
    }
    if (options.label.empty()) {
        const std::vector<LabelCandidate> free =
            spoken_for.empty() && !options.cuts_label()
                ? all
                : label_candidates(table, profile, spoken_for, options.cuts_label());
        if (free.empty()) refuse_guess(table, profile, spoken_for);
        guess_label(table, profile, free, spoken_for, label);
    } else if (label.columns = named_label(table, options.label); label.columns.size() == 1) {
        label.companions = spread_around(table, profile, label.columns.front(), spoken_for);
        std::erase(label.companions, label.columns.front());
    }
    if (label.columns.size() == 1 && !options.cuts_label()) {
        require_classes(table, profile, label.columns.front());
        label.may_be_measurement = looks_like_measurement(table, profile, label.columns.front());
    }
    return label;
}

}  // namespace plml
