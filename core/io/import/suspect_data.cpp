#include "core/io/import/suspect_data.h"

#include "core/base/text.h"
#include "core/data/bulk.h"
#include "core/data/columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>

namespace plml {

namespace {

bool is_summary_name(const std::string& name) {
    static const std::set<std::string> words{"total",   "totals", "subtotal", "sum",  "mean",
                                             "average", "avg",    "median",   "std",  "stdev",
                                             "summe",   "gesamt", "totale",   "合計", "合计"};
    return std::ranges::any_of(name_words(name),
                               [](const std::string& word) { return words.contains(word); });
}

/// The sums of some rows, in the columns of numbers.
class RunningSums {
public:
    explicit RunningSums(const Schema& schema)
        : schema_(schema), sums_(Vector::Zero(std::ssize(schema.features))) {}

    void add(const Vector& row) {
        sums_ += row.array().isNaN().select(0, row).matrix();
        ++rows_;
    }
    void clear() {
        sums_.setZero();
        rows_ = 0;
    }

    /// Within the rounding of what a spreadsheet shows.
    bool are_in(const Vector& row) const {
        bool any = false;
        for (Index j = 0; j < row.size(); ++j) {
            if (std::isnan(row[j]) || schema_.features[j].level) continue;
            if (std::abs(row[j] - sums_[j]) > 0.005 * std::abs(sums_[j])) return false;
            any = any || row[j] != 0;
        }
        return any && rows_ >= 3;
    }

private:
    const Schema& schema_;
    Vector sums_;
    int rows_ = 0;
};

/// 99, −999, 9999.9 and so on.
bool is_all_nines(double value) {
    const std::string digits = number_text(std::abs(value));
    return digits.starts_with("99") && digits.find_first_not_of("9.") == std::string::npos;
}

/// Leaves out a code at either end, however many rows have it, if it lies well apart.
Interval without_codes(const Dataset& data, Index column, Interval range) {
    if (!is_all_nines(range.low) && !is_all_nines(range.high)) return range;
    Interval rest{HUGE_VAL, -HUGE_VAL};
    for (const double value : data.values.col(column)) {
        const bool is_code = (value == range.low || value == range.high) && is_all_nines(value);
        if (range.holds(value) && !is_code) rest = {std::min(rest.low, value), std::max(rest.high, value)};
    }
    if (rest.length() <= 0) return range;
    const bool low_apart = rest.low - range.low > 2 * rest.length() || (range.low < 0 && rest.low >= 0);
    const bool high_apart = range.high - rest.high > 2 * rest.length();
    return {low_apart ? rest.low : range.low, high_apart ? rest.high : range.high};
}

struct Sightings {
    std::vector<std::string> columns;
    std::set<int> rows;
};

std::string describe(double value, const Sightings& seen) {
    std::vector<std::string> rows;
    rows.reserve(seen.rows.size());
    for (const int row : seen.rows) rows.push_back(std::to_string(row));
    return fmt::format("{} in {} ({} {})", number_text(value), listed_in_quotes(seen.columns, 2),
                       rows.size() == 1 ? "row" : "rows", listed(rows, 4));
}

/// A few slips are allowed: one in a hundred of the rows outside the commonest class.
bool gives_label_away(const Dataset& data, const Column& column, Index minority_rows) {
    const Index most_values = std::min(data.size() / 5, 2 * std::ssize(data.schema.classes) + 20);
    std::unordered_map<double, int> class_of;
    std::set<int> classes;
    Index filled = 0;
    Index slips = 0;
    for (Index row = 0; row < data.size(); ++row) {
        const double value = column.code_in(data.values, row);
        if (std::isnan(value)) continue;
        ++filled;
        const auto [entry, is_new] = class_of.try_emplace(value, data.labels[row]);
        if (is_new) classes.insert(data.labels[row]);
        slips += entry->second != data.labels[row];
        if (slips > minority_rows / 100 || std::ssize(class_of) > most_values) return false;
    }
    return classes.size() > 1 && 2 * filled > data.size();
}

}  // namespace

std::vector<bool> summary_rows(const Dataset& data) {
    const std::vector<int> sizes = data.class_sizes();
    std::vector<bool> named(sizes.size());
    std::vector<bool> suspect(sizes.size());
    for (std::size_t label = 0; label < sizes.size(); ++label) {
        named[label] = is_summary_name(data.schema.classes[label]);
        suspect[label] = named[label] || sizes[label] == 1;
    }
    std::vector<bool> found(data.size());
    if (std::ranges::count(suspect, true) == 0) return found;

    RunningSums all(data.schema);
    RunningSums block(data.schema);
    std::vector<int> summing(sizes.size());
    for (Index row = 0; row < data.size(); ++row) {
        const int label = data.labels[row];
        if (label == no_label) continue;
        const Vector values = data.values.row(row);
        if (suspect[label] && (all.are_in(values) || block.are_in(values))) {
            ++summing[label];
            block.clear();
        } else {
            all.add(values);
            block.add(values);
        }
    }
    for (Index row = 0; row < data.size(); ++row) {
        const int label = data.labels[row];
        // A class may well be called "average", but then it has more than one row.
        found[row] = label != no_label &&
                     (summing[label] == sizes[label] ||
                      (named[label] && (summing[label] > 0 || (sizes[label] == 1 && data.size() > 8))));
    }
    return found;
}

void doubt_far_values(Imported& imported) {
    const Dataset& data = imported.data;
    const Rows rows = data.all_rows();
    const std::vector<FeatureSummary> summaries = summarise_features(data.values, rows);
    const std::vector<Interval> bulks = bulk_of_features(data.values, rows, summaries);
    std::map<double, Sightings> far;
    Offer offer{.cure = Offer::Cure::treat_as_missing};
    for (Index j = 0; j < data.dimensions(); ++j) {
        const Interval usual = without_codes(data, j, bulks[j]);
        if (usual.holds(summaries[j].low) && usual.holds(summaries[j].high)) continue;
        const std::string& name = data.schema.features[j].column;
        for (const int row : rows) {
            const double value = data.values(row, j);
            if (std::isnan(value) || usual.holds(value)) continue;
            Sightings& seen = far[value];
            seen.rows.insert(data.row_numbers[row]);
            if (!seen.columns.empty() && seen.columns.back() == name) continue;
            seen.columns.push_back(name);
            offer.subjects.push_back(name + "=" + number_text(value));
        }
    }
    if (far.empty()) return;
    std::vector<std::string> texts;
    texts.reserve(far.size());
    for (const auto& [value, seen] : far) texts.push_back(describe(value, seen));
    offer.doubt =
        fmt::format("Far from all other values, as a code or a slip would be: {}.", listed(texts, 3));
    imported.doubt(std::move(offer), "Such a value can be treated as missing (--missing-values).");
}

void doubt_give_aways(Imported& imported) {
    const Dataset& data = imported.data;
    const Index minority_rows = data.size() - std::ranges::max(data.class_sizes());
    std::vector<std::string> names;
    for (const Column& column : columns_of(data.schema)) {
        if (gives_label_away(data, column, minority_rows)) names.push_back(column.name);
    }
    if (names.empty()) return;
    imported.doubt(
        {fmt::format("{} {} the label away: each value belongs to one class, so scores will flatter.",
                     listed_in_quotes(names, 3), names.size() == 1 ? "gives" : "give"),
         Offer::Cure::leave_out, names},
        "Such a column can be left out (--ignore).");
}

}  // namespace plml
