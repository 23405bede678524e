#include "core/base/limits.h"
#include "core/inspect/probe.h"
#include "core/io/formats/encoding.h"
#include "core/io/storage/open_project.h"
#include "core/io/storage/project_file.h"

#include <fmt/core.h>
#include <plml/plml.h>

#include <algorithm>
#include <set>

namespace plml {
namespace {

template <class Action>
auto with_public_errors(const Action& action) {
    try {
        return action();
    } catch (const std::runtime_error& error) {
        throw Error(error.what());
    }
}

Matrix matrix_of(const std::vector<Predictor::Row>& rows, Index features) {
    Matrix values(std::ssize(rows), features);
    for (Index i = 0; i < values.rows(); ++i) {
        if (std::ssize(rows[i]) != features)
            throw Error(
                fmt::format("Row {} has {} values, and {} are needed.", i + 1, rows[i].size(), features));
        values.row(i) = Vector::Map(rows[i].data(), features);
        if (values.row(i).array().isInf().any())
            throw Error(fmt::format("Row {} has an infinite value.", i + 1));
    }
    return values;
}

std::vector<Predictor::Row> rows_of(const Matrix& values) {
    std::vector<Predictor::Row> rows;
    for (const auto& row : values.rowwise()) rows.emplace_back(row.begin(), row.end());
    return rows;
}

Dataset labelled_rows(const std::vector<Predictor::Row>& rows, const std::vector<std::string>& labels) {
    if (rows.empty() || rows.front().empty()) throw Error("There are no rows, or no features, to train on.");
    if (rows.size() != labels.size())
        throw Error(fmt::format("There are {} rows but {} labels.", rows.size(), labels.size()));
    if (std::ssize(rows.front()) > limits::columns)
        throw Error(fmt::format("There are more than the limit of {} features.", limits::columns));
    const std::set<std::string> classes(labels.begin(), labels.end());
    if (std::ssize(classes) > limits::classes)
        throw Error(fmt::format("There are more than the limit of {} classes.", limits::classes));
    // A project file could not keep them apart.
    if (!std::ranges::all_of(classes, is_utf8)) throw Error("Labels must be UTF-8 text.");
    Dataset data{
        .schema = {.label = "label", .classes = {classes.begin(), classes.end()}, .has_header = false},
        .values = matrix_of(rows, std::ssize(rows.front()))};
    for (Index j = 1; j <= data.dimensions(); ++j)
        data.schema.features.push_back({fmt::format("column {}", j)});
    for (const std::string& label : labels) {
        data.labels.push_back(static_cast<int>(std::ranges::lower_bound(data.schema.classes, label) -
                                               data.schema.classes.begin()));
        data.row_numbers.push_back(static_cast<int>(data.labels.size()));
    }
    return data;
}

Saved trained(Saved saved) {
    if (!saved.training) saved.training = std::make_shared<TrainingResult>(train_project(saved.project));
    return saved;
}

}  // namespace

struct Predictor::State {
    explicit State(Saved untrained)
        : saved(trained(std::move(untrained))), classifier(saved.training->model) {}

    const ModelSpace& space() const { return classifier.model().training_set->space; }
    Matrix points(const std::vector<Row>& rows) const {
        return space().to_model(matrix_of(rows, space().fill.size()));
    }

    Saved saved;
    Classifier classifier;
};

Predictor::Predictor(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Predictor Predictor::train(const std::vector<Row>& rows, const std::vector<std::string>& labels,
                           const Options& options) {
    return with_public_errors([&] {
        Project project = project_of(labelled_rows(rows, labels), "Untitled");
        for (const auto& [name, text] : options) set_from_text(project.settings, name, text);
        return Predictor(std::make_shared<State>(Saved{project, first_view(project)}));
    });
}

Predictor Predictor::train_file(const std::string& path, const Options& options, const std::string& label) {
    return with_public_errors([&] {
        return Predictor(
            std::make_shared<State>(open_project({.path = path,
                                                  .options = {.columns = {.label = label}},
                                                  .settings = {options.begin(), options.end()}})));
    });
}

Predictor Predictor::load(const std::string& path) {
    return with_public_errors([&] { return Predictor(std::make_shared<State>(load_project(path))); });
}

void Predictor::save(const std::string& path) const {
    with_public_errors([&] { save_project(state_->saved, path); });
}

std::vector<std::string> Predictor::predict(const std::vector<Row>& rows) const {
    return gather(classes(), state_->classifier.predict(state_->points(rows)));
}

std::vector<Predictor::Row> Predictor::probabilities(const std::vector<Row>& rows) const {
    return rows_of(state_->classifier.answer(state_->points(rows)).probabilities);
}

Predictor::Row Predictor::weights_at(const Row& row) const {
    const Vector weights = state_->classifier.weights_at(state_->points({row}));
    return {weights.begin(), weights.end()};
}

double Predictor::distance(const Row& from, const Row& to) const {
    return local_distance(state_->classifier, state_->points({from}), state_->points({to}));
}

std::vector<Predictor::Row> Predictor::anchors() const {
    return rows_of(state_->space().to_data(state_->classifier.model().anchors));
}

std::vector<std::string> Predictor::features() const {
    std::vector<std::string> names;
    for (const Feature& feature : state_->saved.project.data->schema.features)
        names.push_back(feature.name());
    return names;
}

std::vector<std::string> Predictor::classes() const {
    return state_->saved.project.data->schema.classes;
}

std::vector<std::string> Predictor::warnings() const {
    Warnings all = state_->saved.project.source.all_warnings();
    append(all, state_->saved.training->warnings);
    return all;
}

}  // namespace plml
