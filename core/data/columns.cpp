#include "core/data/columns.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace plml {

std::optional<int> Column::level_in(const RowValues& values) const {
    const auto found = std::ranges::find(features, 1.0, [&](int feature) { return values[feature]; });
    return found == features.end() ? std::nullopt : std::optional(static_cast<int>(found - features.begin()));
}

double Column::code_in(const Matrix& values, Index row) const {
    const double first = values(row, features.front());
    if (!is_category || std::isnan(first)) return first;
    return *std::ranges::max_element(features, {}, [&](int feature) { return values(row, feature); });
}

std::optional<std::string> Column::word_in(const Schema& schema, const RowValues& values) const {
    const double first = values[features.front()];
    const std::vector<std::string>& grades = schema.features[features.front()].grades;
    if (first >= 0 && first < static_cast<double>(grades.size()) && first == std::floor(first))
        return grades[static_cast<std::size_t>(first)];
    const std::optional<int> level = is_category ? level_in(values) : std::nullopt;
    return level ? schema.features[features[*level]].level : std::nullopt;
}

std::string Column::cell_text(const Schema& schema, const RowValues& values) const {
    if (const auto word = word_in(schema, values)) return printable(*word);
    const double value = values[features.front()];
    if (std::isnan(value)) return "missing";
    if (is_category) return "none of the known values";
    const std::string exact = number_text(value);
    return exact.size() > 13 && value != std::floor(value) ? fmt::format("{:.6g}", value) : exact;
}

std::vector<Column> columns_of(const Schema& schema) {
    std::vector<Column> columns;
    for (int j = 0; j < std::ssize(schema.features); ++j) {
        const Feature& feature = schema.features[j];
        const bool continues = feature.level && !columns.empty() && columns.back().is_category &&
                               columns.back().name == feature.column;
        if (!continues) columns.push_back({.name = feature.column, .is_category = feature.level.has_value()});
        columns.back().features.push_back(j);
    }
    return columns;
}

Vector sums_by_column(const std::vector<Column>& columns, const Vector& by_feature) {
    Vector sums(std::ssize(columns));
    for (Index j = 0; j < sums.size(); ++j) sums[j] = by_feature(columns[j].features).sum();
    return sums;
}

}  // namespace plml
