// A table with its settings, which may not be trained yet.

#include "app/python/bindings.h"
#include "core/api/options.h"
#include "core/base/text.h"
#include "core/project/analysis.h"
#include "core/storage/page_file.h"
#include "core/storage/project_file.h"

namespace plml {

namespace {

/// Without those that name further files.
std::vector<Option> python_options(OpenRequest& request, ViewRequest& view) {
    std::vector<Option> options = data_options(request);
    for (const auto& more : {options_of(request.options.format), setting_options(request),
                             scoring_options(request), options_of(view)})
        append(options, more);
    std::erase_if(options,
                  [](const Option& option) { return option.kind == "FILE" || option.name == "test-sheet"; });
    return options;
}

std::vector<std::string> option_names() {
    OpenRequest request;
    ViewRequest view;
    std::vector<std::string> names;
    for (const Option& option : python_options(request, view))
        names.push_back(joined(split(option.name, '-'), "_"));
    return names;
}

ProjectFile open_table(const Columns& columns, const std::string& title, const SettingTexts& options,
                       bool with_split, const Watch& watch) {
    OpenRequest request{.path = path_named(title)};
    ViewRequest view;
    take_options(python_options(request, view), options);
    const auto table = std::make_shared<Table>(columns.table);
    table->format.not_missing = request.options.format.not_missing;
    table->format.decimal = request.options.format.decimal;
    request.table = table;
    ProjectFile saved = watched(watch, [&](const Control& control) {
        return (with_split ? open_with_split : open_project)(request, control);
    });
    view.adjust(saved);
    return saved;
}

ProjectFile changed(const ProjectFile& saved, const SettingTexts& options) {
    OpenRequest request{.path = path_named(saved.project.source.title),
                        .content = std::make_shared<std::string>(project_bytes(saved))};
    ViewRequest view;
    take_options(python_options(request, view), options);
    const std::vector<std::string> shown_ids = std::exchange(request.options.columns.ids, {});
    ProjectFile result = open_project(request);
    view.adjust(result);
    if (shown_ids.empty()) return result;

    Dataset data = *result.project.data;
    std::vector<IdColumn> ids(data.id_columns().begin(), data.id_columns().end());
    for (const std::string& name : shown_ids) {
        const auto column = std::ranges::find(ids, name, &IdColumn::name);
        if (column == ids.end()) throw InputError("The model has no column of ids " + in_quotes(name) + ".");
        column->asked_for = true;
    }
    data.ids = std::make_shared<std::vector<IdColumn>>(std::move(ids));
    result.project.data = std::make_shared<Dataset>(std::move(data));
    return result;
}

std::map<std::string, std::vector<std::string>> column_options(const ProjectFile& saved) {
    ReadOptions read = saved.project.source.options;
    std::vector<Option> options = options_of(read.columns);
    append(options, options_of(read.format));
    std::map<std::string, std::vector<std::string>> texts;
    for (const Option& option : options) texts[joined(split(option.name, '-'), "_")] = option.texts();
    return texts;
}

std::string comparison_json(const ProjectFile& saved, const SettingTexts& options, const Watch& watch) {
    ComparisonRequest request;
    take_options(options_of(request), options);
    const Project& project = saved.project;
    const MethodComparison comparison = watched(watch, [&](const Control& control) {
        return compare_methods(project, request.options(project.test || project.holdout > 0), control);
    });
    Json methods = Json::array();
    for (const Outcome* outcome : comparison.outcomes()) {
        const Outcome& result = *outcome;
        Json row{{"method", result.name},
                 {"rank", nullptr},
                 {"accuracy", result.confusion.accuracy()},
                 {"balanced_accuracy", result.confusion.balanced_accuracy()},
                 {"auc", result.auc},
                 {"seconds", result.seconds}};
        if (methods.size() < comparison.methods.size()) row["rank"] = comparison.rank_of(result);
        if (const auto& gain = result.plml_gain)
            row.update({{"plml_gain", gain->estimate},
                        {"low", gain->low},
                        {"high", gain->high},
                        {"verdict", comparison.verdict_words(*gain)}});
        methods.push_back(row);
    }
    return json_text({{"methods", methods},
                      {"warnings", message_texts(comparison.warnings)},
                      {"verdict", overall_verdict(comparison)},
                      {"basis", comparison_basis(comparison)},
                      {"majority_rate", comparison.majority_rate}});
}

std::string tuning_json(const ProjectFile& saved, const SettingTexts& options, const Watch& watch) {
    ComparisonRequest request;
    take_options(options_of(request), options);
    const TuningResult result = watched(
        watch, [&](const Control& control) { return tune_project(saved.project, request.budget, control); });
    Json trials = Json::array();
    for (const Trial& trial : result.tuned.trials)
        trials.push_back({{"settings", trial.settings}, {"score", trial.score}});
    return json_text({{"trials", trials},
                      {"best", result.tuned.settings},
                      {"warnings", message_texts(result.warnings)},
                      {"accuracy_before", result.before.accuracy()},
                      {"accuracy_after", result.after.accuracy()}});
}

}  // namespace

void define_projects(py::module_& module) {
    using Saved = const ProjectFile&;
    const auto without_gil = py::call_guard<py::gil_scoped_release>();
    module.attr("option_names") = option_names();
    py::class_<ProjectFile>(module, "Project")
        .def(py::init(&open_table))
        .def_static(
            "load", [](const std::string& path) { return load_project(path); }, without_gil)
        .def(
            "save", [](Saved saved, const std::string& path) { save_project(saved, path); }, without_gil)
        .def("to_bytes", [](Saved saved) { return py::bytes(project_bytes(saved)); })
        .def("changed", &changed)
        .def("weigh_classes",
             [](ProjectFile& saved, const std::vector<double>& weights) {
                 saved.project.settings.own_class_weights = weights;
                 saved.training = nullptr;
             })
        .def("page",
             [](Saved saved, std::string compiled, const std::string& host) {
                 Json start = project_start(saved);
                 if (!host.empty()) start["host"] = host;
                 return filled_page(std::move(compiled), start);
             })
        .def("rows", [](Saved saved) { return saved.project.data->size(); })
        .def("selection", [](Saved saved) { return saved.view.selection; })
        .def("schema", [](Saved saved) { return json_text(saved.project.data->schema); })
        .def("settings", [](Saved saved) { return json_text(saved.project.settings); })
        .def("column_options", &column_options)
        .def("notes", [](Saved saved) { return saved.project.source.notes; })
        .def("warnings", [](Saved saved) { return message_texts(saved.project.source.all_warnings()); })
        .def("compare", &comparison_json)
        .def("tune", &tuning_json);
}

}  // namespace plml
