#include "core/api/options.h"
#include "core/api/trained_project.h"
#include "core/base/parallel.h"
#include "core/base/system.h"
#include "core/base/text.h"
#include "core/inspect/probe.h"
#include "core/storage/files.h"
#include "core/storage/project_file.h"
#include "core/tables/import/cell_values.h"
#include "core/tables/import/open_project.h"

#include <fmt/format.h>
#include <plml/plml.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

namespace plml {
namespace {

// Between the installed header's types and the core's. All of them throw Error or InputError.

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

/// The options are the command line's flags, so that both mean the same.
OpenRequest request_of(const std::string& path, const Predictor::Options& options) {
    OpenRequest request{.path = path_named(path)};

    std::vector<Option> known = data_options(request);
    append(known, options_of(request.options.format));
    append(known, setting_options(request));
    take_options(known, {options.begin(), options.end()});
    return request;
}

template <class Action>
auto with_public_errors(const Action& action) {
    try {
        return action();
    } catch (const Cancelled&) {
        throw Stopped("Stopped on request.");
    } catch (const std::runtime_error& error) {
        throw Error(with_options(failure_message(error)));
    }
}

/// `work` takes a Control.
template <class Work>
auto monitored(const Monitor& monitor, const Work& work) {
    Control control{monitor.should_stop};
    if (monitor.on_progress)
        control.on_progress = [&](std::string_view activity, double fraction) {
            monitor.on_progress(std::string(activity), fraction);
        };
    using Result = decltype(work(control));
    std::unique_ptr<Result> result;
    with_public_errors(
        [&] { with_threads(monitor.threads, [&] { result = std::make_unique<Result>(work(control)); }); });
    return std::move(*result);
}

}  // namespace

struct Predictor::State : TrainedProject {
    using TrainedProject::TrainedProject;

    template <class Given>
    Matrix values(const Given& rows) const {
        Matrix cells = matrix_of(rows, space().fill.size());
        blank_codes(schema(), cells);
        return cells;
    }

    template <class Given>
    Matrix points(const Given& rows, const Control& control = {}) const {
        return space().to_model(values(rows), control);
    }
};

Predictor::Predictor(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Predictor Predictor::train(const std::vector<Row>& rows, const std::vector<std::string>& labels,
                           const Options& options) {
    const std::set<std::string> classes(labels.begin(), labels.end());
    Labels numbered{{classes.begin(), classes.end()}};
    for (const std::string& label : labels)
        numbered.of_rows.push_back(
            static_cast<int>(std::ranges::lower_bound(numbered.classes, label) - numbered.classes.begin()));
    const Array values = array_of(matrix_of(rows, rows.empty() ? 0 : std::ssize(rows.front())));
    return train(values.view(), numbered, options);
}

Predictor Predictor::train(const MatrixView& rows, const Labels& labels, const Options& options,
                           const std::vector<Source>& sources, const Monitor& monitor) {
    return monitored(monitor, [&](const Control& control) {
        const Project project = with_table_defaults(
            project_of(labelled_rows(rows, labels, sources), "Untitled"), {options.begin(), options.end()});
        return Predictor(std::make_shared<State>(ProjectFile{project, first_view(project)}, control));
    });
}

Predictor Predictor::train_file(const std::string& path, const Options& options, const Monitor& monitor) {
    return monitored(monitor, [&](const Control& control) {
        return Predictor(std::make_shared<State>(open_project(request_of(path, options), control), control));
    });
}

Predictor Predictor::load(const std::string& path) {
    return with_public_errors(
        [&] { return Predictor(std::make_shared<State>(load_project(path_named(path)))); });
}

void Predictor::save(const std::string& path) const {
    with_public_errors([&] { save_project(state_->saved, path_named(path)); });
}

Predictor Predictor::from_bytes(const std::string& bytes) {
    return with_public_errors([&] { return Predictor(std::make_shared<State>(decode_project(bytes))); });
}

std::string Predictor::to_bytes() const {
    return with_public_errors([&] { return project_bytes(state_->saved); });
}

std::vector<std::string> Predictor::predict(const std::vector<Row>& rows) const {
    return gather(classes(), state_->classifier.predict(state_->points(rows)));
}

double Predictor::distance(const Row& from, const Row& to) const {
    return local_distance(state_->classifier, state_->points(std::vector<Row>{from}),
                          state_->points(std::vector<Row>{to}));
}

Array Predictor::read_rows(const std::string& path, const Options& options, const Monitor& monitor) const {
    return monitored(monitor, [&](const Control& control) {
        FormatOptions format;
        take_options(options_of(format), {options.begin(), options.end()});
        Array rows;
        const auto take = [&](const Table& table, const Imported& imported) {
            if (imported.data.size() < table.data_rows)
                throw InputError("Not every row can be read. " + text_of(imported.warnings));
            rows = array_of(imported.data.values);
        };
        read_unlabelled(path_named(path), format, state_->saved.project, control, take);
        return rows;
    });
}

std::vector<int> Predictor::predict(const MatrixView& rows, const Monitor& monitor) const {
    return monitored(monitor, [&](const Control& control) {
        return state_->classifier.predict(state_->points(rows, control), control);
    });
}

Array Predictor::probabilities(const MatrixView& rows, const Monitor& monitor) const {
    return monitored(monitor, [&](const Control& control) {
        return array_of(state_->classifier.answer(state_->points(rows, control), control).probabilities);
    });
}

Array Predictor::weights_at(const MatrixView& rows, const Monitor& monitor) const {
    return monitored(monitor, [&](const Control& control) {
        return array_of(state_->classifier.weights_at(state_->points(rows, control), control));
    });
}

Array Predictor::metrics_at(const MatrixView& rows, const Monitor& monitor) const {
    return monitored(monitor, [&](const Control& control) {
        return array_of(state_->metrics_at(state_->values(rows), control));
    });
}

Array Predictor::basis_metrics() const {
    return with_public_errors([&] { return array_of(state_->basis_metrics()); });
}

Predictor::Neighbours Predictor::neighbours(const MatrixView& rows, int count, const Monitor& monitor) const {
    return monitored(monitor, [&](const Control& control) {
        const auto found = state_->neighbours(state_->values(rows), count, control);
        return Neighbours{array_of(found.distances), found.rows};
    });
}

Array Predictor::embed(const MatrixView& rows, int dimensions, const Monitor& monitor) const {
    return monitored(monitor, [&](const Control& control) {
        const Matrix points = state_->points(rows, control);
        return array_of(state_->layout(dimensions, control).to_places(points));
    });
}

Predictor::Options Predictor::settings() const {
    Options options;
    for (const SettingSpec& spec : setting_specs())
        options[std::string(spec.name)] = spec.text(spec.get(state_->saved.project.settings));
    return options;
}

std::vector<Predictor::Source> Predictor::sources() const {
    const Schema& schema = state_->schema();
    std::vector<Source> all;
    all.reserve(schema.features.size());
    for (const Feature& feature : schema.features)
        all.push_back({feature.column, feature.level.has_value(), feature.level.value_or("")});
    const bool has_levels = std::ranges::any_of(all, &Source::is_level);
    return schema.has_header || has_levels ? all : std::vector<Source>();
}

std::vector<Predictor::Row> Predictor::anchors() const {
    const Matrix anchors = state_->anchors();
    std::vector<Row> rows;
    for (const auto& row : anchors.rowwise()) rows.emplace_back(row.begin(), row.end());
    return rows;
}

std::vector<std::string> Predictor::features() const {
    std::vector<std::string> names;
    for (const Feature& feature : state_->schema().features) names.push_back(feature.name());
    return names;
}

std::vector<std::string> Predictor::classes() const {
    return state_->schema().classes;
}

std::vector<std::string> Predictor::warnings() const {
    const Warnings all = state_->warnings();
    std::vector<std::string> texts(all.size());
    std::ranges::transform(all, texts.begin(), with_options);
    return texts;
}

}  // namespace plml
