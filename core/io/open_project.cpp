#include "core/io/open_project.h"

#include "core/base/text.h"
#include "core/io/project_file.h"

#include <fmt/core.h>

#include <filesystem>

namespace plml {
namespace {

std::string shown_name(const std::string& path) {
    return path == "-" ? "standard input" : printable(path);
}

std::string full_path(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored)
               ? std::filesystem::absolute(path, ignored).lexically_normal().string()
               : "";
}

Saved open_file(const OpenRequest& request, const Control& control) {
    std::string bytes = request.content ? *request.content : read_file(request.path, control);
    if (is_project_file(bytes) || request.path.ends_with(".plml")) {
        if (request.options != ReadOptions{})
            throw InputError(
                "A project's columns are already chosen, so flags for reading data do not apply.");
        return decode_project(bytes, control);
    }
    const Table table = read_table(std::move(bytes), request.options.format, control);
    Imported imported = import_table(table, request.options.columns, control);
    Project project = project_of(std::move(imported.data),
                                 std::filesystem::path(shown_name(request.path)).filename().string());
    project.source.path = request.content ? "" : full_path(request.path);
    project.source.options = request.options;
    project.source.notes = std::move(imported.notes);
    project.source.warnings = std::move(imported.warnings);
    project.settings = request.base_settings;
    if (request.split_by_default) project = with_holdout(std::move(project), usual_holdout);
    return {project, first_view(project)};
}

Matrix read_anchors(const std::string& path, const Schema& schema, const Control& control) {
    Matrix anchors;
    blaming_file(path, [&] {
        const Table table = read_table_like(read_file(path, control), {}, schema, control);
        anchors = import_like(table, schema, {}, LabelNeed::optional, control).data.values;
        if (anchors.hasNaN() || table.rows() < table.data_rows)
            throw InputError("Every anchor needs a number for every feature.");
        if (static_cast<double>(anchors.rows()) > setting_spec("anchors").allowed.high) {
            throw InputError(fmt::format("There are more than the limit of {} anchors.",
                                         setting_spec("anchors").allowed.high));
        }
    });
    return anchors;
}

}  // namespace

void blaming_file(const std::string& path, const std::function<void()>& read) {
    try {
        read();
    } catch (const InputError& error) {
        throw InputError(shown_name(path) + ": " + error.what());
    }
}

Saved load_project(const std::string& path, const Control& control) {
    Saved saved;
    blaming_file(path, [&] { saved = decode_project(read_file(path, control), control); });
    return saved;
}

Project with_test_file(Project project, const std::string& path, const Control& control) {
    Imported imported;
    blaming_file(path, [&] {
        FormatOptions format = project.source.options.format;
        format.sheet.clear();
        const Table table = read_table_like(read_file(path, control), format, project.data->schema, control);
        imported = import_like(table, project.data->schema, project.source.options.columns,
                               LabelNeed::required, control);
    });
    if (project.holdout > 0) project = with_holdout(std::move(project), 0);
    project.test = std::make_shared<Dataset>(std::move(imported.data));
    project.source.test_path = full_path(path).empty() ? path : full_path(path);
    const std::string prefix = "In the test file: ";
    std::erase_if(project.source.warnings,
                  [&](const std::string& warning) { return warning.starts_with(prefix); });
    for (const std::string& warning : imported.warnings) project.source.warnings.push_back(prefix + warning);
    return project;
}

Saved open_project(const OpenRequest& request, const Control& control) {
    Saved saved;
    if (request.example) {
        Settings settings = request.base_settings;
        settings.scale = Scaling::uniform;
        saved.project = example_project(*request.example, settings);
        saved.view = first_view(saved.project);
    } else {
        blaming_file(request.path, [&] { saved = open_file(request, control); });
    }

    const Project as_stored = saved.project;
    Project& project = saved.project;
    Settings settings = project.settings;
    if (!request.anchors_path.empty()) {
        project.pinned_anchors = read_anchors(request.anchors_path, project.data->schema, control);
        settings.anchors = static_cast<int>(project.pinned_anchors.rows());
    }
    for (const auto& [name, text] : request.settings) set_from_text(settings, name, text);
    project = with_settings(project, settings);
    const double holdout = request.holdout.value_or(request.split_by_default ? project.holdout : 0);
    if (holdout != project.holdout) project = with_holdout(project, holdout);
    if (!request.test_path.empty()) project = with_test_file(project, request.test_path, control);
    if (!project.trains_like(as_stored)) saved.training = nullptr;
    saved.changed_since = saved.from_project_file && project != as_stored;
    return saved;
}

}  // namespace plml
