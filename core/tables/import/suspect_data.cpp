#include "core/tables/import/suspect_data.h"

#include "core/base/text.h"
#include "core/data/columns.h"
#include "core/data/inlier_range.h"
#include "core/tables/import/cell_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace plml {

namespace {

constexpr std::string_view summary_words =
    "total totals subtotal sum mean average avg median std stdev summe gesamt totale 合計 合计";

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

/// Far values, by what is done about them.
struct Outliers {
    struct Sightings {
        std::vector<std::string> columns;
        std::set<int> rows;
    };

    std::map<double, Sightings> seen;
    /// Each as COLUMN=VALUE.
    std::vector<std::string> subjects;

    void add(const std::string& column, double value, const std::set<int>& rows) {
        seen[value].columns.push_back(column);
        seen[value].rows.insert(rows.begin(), rows.end());
        subjects.push_back(column + "=" + number_text(value));
    }

    std::string text() const {
        std::vector<std::string> texts;
        for (const auto& [value, found] : seen) {
            const std::vector<int> rows(found.rows.begin(), found.rows.end());
            texts.push_back(fmt::format("{} in {} ({})", number_text(value),
                                        listed_in_quotes(found.columns, 2), numbered_list("row", rows, 4)));
        }
        return listed(texts, 3);
    }
};

/// For each feature, its far values with the numbers of their rows.
std::vector<std::map<double, std::set<int>>> outliers_of(const Dataset& data) {
    const Rows rows = data.all_rows();
    const std::vector<FeatureSummary> summaries = summarise_features(data.values, rows);
    const std::vector<Interval> inliers = inlier_ranges(data.values, rows, summaries);
    std::vector<std::map<double, std::set<int>>> far(data.dimensions());
    for (Index j = 0; j < data.dimensions(); ++j) {
        const Interval usual = without_codes(data, j, inliers[j]);
        if (usual.holds(summaries[j].low) && usual.holds(summaries[j].high)) continue;
        for (const int row : rows) {
            const double value = data.values(row, j);
            if (!std::isnan(value) && !usual.holds(value)) far[j][value].insert(data.row_numbers[row]);
        }
    }
    return far;
}

enum class GiveAway {
    none,
    /// Each value belongs to one class, which a real measurement may also do.
    partly,
    /// And each class has one value.
    recoding
};

/// A few slips are allowed: one in a hundred of the rows outside the commonest class.
GiveAway give_away_of(const Dataset& data, const Column& column, Index minority_rows) {
    const Index most_values = std::min(data.size() / 5, 2 * std::ssize(data.schema.classes) + 20);
    std::map<double, std::map<int, int>> counts;
    Index filled = 0;
    for (Index row = 0; row < data.size(); ++row) {
        const double value = column.code_in(data.values, row);
        if (std::isnan(value)) continue;
        ++filled;
        ++counts[value][data.labels[row]];
        if (std::ssize(counts) > most_values) return GiveAway::none;
    }
    std::set<int> classes;
    Index slips = filled;
    // The logarithm of the number of columns that would be expected to fit as well by chance.
    double chance = std::log(static_cast<double>(data.dimensions())) - std::lgamma(filled + 1);
    for (const auto& [value, by_class] : counts) {
        const auto [label, rows] =
            *std::ranges::max_element(by_class, {}, &std::pair<const int, int>::second);
        classes.insert(label);
        slips -= rows;
        chance += std::lgamma(rows + 1);
    }
    if (slips > minority_rows / 100 || classes.size() < 2 || 2 * filled <= data.size()) return GiveAway::none;
    const bool one_to_one = counts.size() == classes.size() && classes.size() == data.schema.classes.size();
    return one_to_one && chance < std::log(0.01) ? GiveAway::recoding : GiveAway::partly;
}

}  // namespace

std::vector<bool> summary_rows(const Dataset& data) {
    const std::vector<int> sizes = data.class_sizes();
    std::vector<bool> named(sizes.size());
    std::vector<bool> suspect(sizes.size());
    for (std::size_t label = 0; label < sizes.size(); ++label) {
        named[label] = has_word(data.schema.classes[label], summary_words);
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

void handle_outliers(Imported& imported, const FormatOptions& format, bool finds_codes) {
    Dataset& data = imported.data;
    const auto far = outliers_of(data);
    std::map<double, std::size_t> cells;
    for (const auto& of_feature : far) {
        for (const auto& [value, rows] : of_feature) cells[value] += rows.size();
    }
    Outliers codes;
    Outliers others;
    for (Index j = 0; j < data.dimensions(); ++j) {
        Feature& feature = data.schema.features[j];
        for (const auto& [value, rows] : far[j]) {
            if (format.vouches_for(number_text(value))) continue;
            // Among other far values, one that repeats may just be a round number.
            const bool is_code =
                finds_codes && cells[value] > 1 && (far[j].size() == 1 || is_all_nines(value));
            (is_code ? codes : others).add(feature.column, value, rows);
            if (is_code) feature.codes.push_back(value);
        }
    }
    blank_codes(data.schema, data.values);
    if (!codes.seen.empty()) {
        std::vector<std::string> values;
        values.reserve(codes.seen.size());
        for (const auto& [value, seen] : codes.seen) values.push_back(number_text(value));
        imported.note(
            Remedy::keep_as_value, values,
            fmt::format("Taken as a code for a missing value, being repeated and far from all others: {}.",
                        codes.text()),
            "It can be kept.");
    }
    if (!others.seen.empty())
        imported.note(
            Remedy::treat_as_missing, others.subjects,
            fmt::format("Far from all other values, as a code or a slip would be: {}.", others.text()),
            "Such a value can be treated as missing.");
}

void handle_give_aways(Imported& imported, const std::set<std::string>& asked_for) {
    Dataset& data = imported.data;
    const Index minority_rows = data.size() - std::ranges::max(data.class_sizes());
    std::vector<std::string> recodings;
    std::vector<std::string> others;
    std::vector<int> kept;
    for (const Column& column : columns_of(data.schema)) {
        const GiveAway found = give_away_of(data, column, minority_rows);
        if (found == GiveAway::recoding && !asked_for.contains(column.name)) {
            recodings.push_back(column.name);
            continue;
        }
        if (found != GiveAway::none) others.push_back(column.name);
        kept.insert(kept.end(), column.features.begin(), column.features.end());
    }
    // With nothing else to learn from, they are what the table is about.
    if (kept.empty()) others = std::exchange(recodings, {});
    if (!recodings.empty()) {
        data = data.narrowed(kept);
        imported.note(
            Remedy::use_as_feature, recodings,
            fmt::format("Left out, being only the label in other words: {}.", listed_in_quotes(recodings, 3)),
            "Such a column can be a feature.");
    }
    if (!others.empty())
        imported.note(Remedy::leave_out, others,
                      fmt::format("{} {} the label away: each value belongs to one class.",
                                  listed_in_quotes(others, 3), others.size() == 1 ? "gives" : "give"),
                      "If it was made from the label, leave it out.");
}

}  // namespace plml
