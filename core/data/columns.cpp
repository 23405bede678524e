#include "core/data/columns.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace plml {

std::optional<int> Column::level_in(const Vector& values) const {
    const auto found = std::ranges::find(features, 1.0, [&](int feature) { return values[feature]; });
    return found == features.end() ? std::nullopt : std::optional(static_cast<int>(found - features.begin()));
}

double Column::code_in(const Matrix& values, Index row) const {
    const double first = values(row, features.front());
    if (!is_category || std::isnan(first)) return first;
    return *std::ranges::max_element(features, {}, [&](int feature) { return values(row, feature); });
}

std::string Column::cell_text(const Schema& schema, const Vector& values) const {
    const double first = values[features.front()];
    if (std::isnan(first)) return "missing";
    const std::vector<std::string>& grades = schema.features[features.front()].grades;
    if (first >= 0 && first < static_cast<double>(grades.size()) && first == std::floor(first))
        return printable(grades[static_cast<std::size_t>(first)]);
    if (!is_category) return fmt::format("{:.6g}", first);
    const std::optional<int> level = level_in(values);
    return level ? printable(schema.features[features[*level]].level.value_or(""))
                 : "none of the known values";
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
