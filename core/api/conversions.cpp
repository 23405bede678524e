#include "core/api/conversions.h"

#include "core/api/flags.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/io/formats/encoding.h"

#include <fmt/format.h>

#include <numeric>
#include <set>

namespace plml {
namespace {

void require_no_infinity(const Matrix& values) {
    for (Index i = 0; i < values.rows(); ++i) {
        if (values.row(i).array().isInf().any())
            throw Error(fmt::format("Row {} has an infinite value.", i + 1));
    }
}

void require_at_most(Index count, Index limit, std::string_view things) {
    if (count > limit) throw Error(fmt::format("There are more than the limit of {} {}.", limit, things));
}

/// A project file could not keep others apart.
void require_distinct_names(const std::vector<std::string>& names, std::string_view what) {
    if (!std::ranges::all_of(names, is_utf8)) throw Error(fmt::format("{} must be UTF-8 text.", what));
    if (std::set(names.begin(), names.end()).size() < names.size())
        throw Error(fmt::format("{} must all differ.", what));
}

std::vector<Feature> features_of(const std::vector<Predictor::Source>& sources, Index count) {
    if (!sources.empty() && std::ssize(sources) != count)
        throw Error(fmt::format("There are {} features but {} sources.", count, sources.size()));
    std::vector<Feature> features(count);
    std::vector<std::string> names;
    for (Index j = 0; j < count; ++j) {
        features[j].column = sources.empty() ? fmt::format("column {}", j + 1) : sources[j].column;
        if (!sources.empty() && sources[j].is_level) features[j].level = sources[j].level;
        names.push_back(features[j].name());
    }
    require_distinct_names(names, "The features' names");
    return features;
}

void parse_options(CLI::App& app, const Predictor::Options& options) {
    app.set_help_flag();
    std::vector<std::string> words;
    for (const auto& [name, value] : options) {
        std::string flag = "--" + name;
        std::ranges::replace(flag, '_', '-');
        if (!app.get_option_no_throw(flag)) throw Error("There is no option " + in_quotes(name) + ".");
        // An empty value would make the flag take the next word.
        if (!value.empty()) words.push_back(flag.append("=").append(value));
    }
    try {
        app.parse(words);
    } catch (const CLI::ParseError& error) {
        throw Error(printable(error.what()) + ".");
    }
}

}  // namespace

Matrix matrix_of(const std::vector<Predictor::Row>& rows, Index features) {
    Matrix values(std::ssize(rows), features);
    for (Index i = 0; i < values.rows(); ++i) {
        if (std::ssize(rows[i]) != features)
            throw Error(
                fmt::format("Row {} has {} values, and {} are needed.", i + 1, rows[i].size(), features));
        values.row(i) = Vector::Map(rows[i].data(), features);
    }
    require_no_infinity(values);
    return values;
}

Matrix matrix_of(const MatrixView& view, Index features) {
    if (std::cmp_not_equal(view.columns, features))
        throw Error(fmt::format("The rows have {} values, and {} are needed.", view.columns, features));
    require_memory(8.0 * static_cast<double>(view.rows) * static_cast<double>(features), "Taking the rows");
    Matrix values(view.rows, features);
    for (Index i = 0; i < values.rows(); ++i) {
        for (Index j = 0; j < features; ++j)
            values(i, j) = view.values[i * view.row_step + j * view.column_step];
    }
    require_no_infinity(values);
    return values;
}

std::vector<Predictor::Row> rows_of(const Matrix& values) {
    std::vector<Predictor::Row> rows;
    for (const auto& row : values.rowwise()) rows.emplace_back(row.begin(), row.end());
    return rows;
}

Array array_of(const Matrix& values) {
    return {static_cast<std::size_t>(values.rows()),
            static_cast<std::size_t>(values.cols()),
            {values.data(), values.data() + values.size()}};
}

Dataset labelled_rows(const MatrixView& rows, const Predictor::Labels& labels,
                      const std::vector<Predictor::Source>& sources) {
    const auto features = static_cast<Index>(rows.columns);
    if (rows.rows == 0 || features == 0) throw Error("There are no rows, or no features, to train on.");
    if (rows.rows != labels.of_rows.size())
        throw Error(fmt::format("There are {} rows but {} labels.", rows.rows, labels.of_rows.size()));
    require_at_most(std::ssize(labels.of_rows), limits::rows, "rows");
    require_at_most(features, limits::columns, "features");
    require_at_most(std::ssize(labels.classes), limits::classes, "classes");
    require_distinct_names(labels.classes, "Labels");
    if (std::ranges::min(labels.of_rows) < 0 ||
        std::ranges::max(labels.of_rows) >= std::ssize(labels.classes))
        throw Error("A label is not the position of a class.");

    Dataset data{.schema = {.features = features_of(sources, features),
                            .label = "label",
                            .classes = labels.classes,
                            .has_header = !sources.empty()},
                 .values = matrix_of(rows, features),
                 .labels = labels.of_rows,
                 .row_numbers = std::vector<int>(rows.rows)};
    std::iota(data.row_numbers.begin(), data.row_numbers.end(), 1);
    return data;
}

OpenRequest request_of(const std::string& path, const Predictor::Options& options) {
    OpenRequest request{.path = path};
    int threads = 0;
    CLI::App app;
    add_data_flags(app, request);
    add_setting_flags(app, request, threads);
    app.remove_option(app.get_option("--threads"));
    parse_options(app, options);
    return request;
}

FormatOptions format_of(const Predictor::Options& options) {
    FormatOptions format;
    CLI::App app;
    add_format_flags(app, format);
    parse_options(app, options);
    return format;
}

}  // namespace plml
