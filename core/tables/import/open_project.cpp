#include "core/tables/import/open_project.h"

#include "core/base/text.h"
#include "core/learn/training_set.h"
#include "core/project/edits.h"
#include "core/storage/project_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

namespace plml {
namespace {

Path full_path(const Path& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored)
               ? std::filesystem::absolute(path, ignored).lexically_normal()
               : Path();
}

/// A pipe keeps its name, so that reading it again fails, and does not leave it out.
Path named_for_later(const Path& path) {
    return full_path(path).empty() ? path : full_path(path);
}

ProjectFile project_in(std::string_view bytes, const Path& path, const Control& control) {
    ProjectFile saved = decode_project(bytes, control);
    saved.project = with_full_paths(saved.project, folder_of(path));
    return saved;
}

std::string bytes_of(const Path& path, const std::shared_ptr<const std::string>& content,
                     const Control& control) {
    return content ? *content : read_file(path, control);
}

/// Gives the checksum of that file, or nothing if there is none.
std::string add_labels(Table& table, const Path& path, const std::shared_ptr<const std::string>& content,
                       const Control& control) {
    if (path.empty()) return {};
    std::string bytes;
    blaming_file(path, [&] { join_labels(table, bytes = bytes_of(path, content, control), control); });
    return checksum_of(bytes);
}

/// With any file of labels. `checksum` becomes that of both.
Table table_for(const OpenRequest& request, std::string bytes, std::string& checksum,
                const Control& control) {
    checksum = checksum_of(bytes);
    FormatOptions format = request.options.format;
    format.one_column_suffices = !request.labels_path.empty();
    Table table = read_table(std::move(bytes), format, control);
    checksum += add_labels(table, request.labels_path, request.labels_content, control);
    return table;
}

bool same_values(const Matrix& a, const Matrix& b) {
    return a.rows() == b.rows() && (a.array() == b.array() || (a.array().isNaN() && b.array().isNaN())).all();
}

void take_test_rows(Project& project, const Table& table, const Control& control) {
    Imported imported =
        import_like(table, project.data->schema, project.source.options, LabelNeed::required, control);
    if (!project.source.classes.empty())
        imported.data = with_only(imported.data, project.data->schema.classes);
    if (imported.data.size() == 0) throw InputError("No row is of one of the chosen classes.");
    if (same_values(imported.data.values, project.data->values))
        imported.warnings.emplace_back("These are the training rows, so the score flatters the model.");
    if (project.holdout > 0) project = with_holdout(std::move(project), 0);
    project.test = std::make_shared<Dataset>(std::move(imported.data));
    project.source.test_warnings = imported.warnings;
}

ProjectFile project_from(const Table& table, const OpenRequest& request, const Control& control) {
    Imported imported = import_table(table, request.options.columns, control);
    Project project = project_of(std::move(imported.data), shown_name(request.path.filename()));
    project.source.options = request.options;
    project.source.notes = std::move(imported.notes);
    project.source.warnings = std::move(imported.warnings);
    project.source.label_choices = std::move(imported.label_choices);
    if (table.test) {
        take_test_rows(project, *table.test, control);
        project.source.notes.push_back(
            fmt::format("The file has {} of its own.", counted(project.test->size(), "test row")));
    }
    ProjectFile saved{
        .project = project, .view = first_view(project), .ambiguities = std::move(imported.ambiguities)};
    if (table.image && table.image->fits(project.data->dimensions())) saved.view.show_as_images(table.image);
    return saved;
}

ProjectFile open_file(const OpenRequest& request, const Control& control) {
    std::string bytes = bytes_of(request.path, request.content, control);
    if (is_project_file(bytes) || request.path.extension() == ".plml") {
        if (request.options != ReadOptions{} || !request.labels_path.empty())
            throw InputError(
                "A project's columns are already chosen, so flags for reading data do not apply.");
        return project_in(bytes, request.path, control);
    }
    std::string checksum;
    ProjectFile saved =
        project_from(table_for(request, std::move(bytes), checksum, control), request, control);
    saved.project.source.labels_path = request.labels_content ? Path() : named_for_later(request.labels_path);
    saved.project.source.path = request.content ? Path() : full_path(request.path);
    saved.project.source.checksum = checksum;
    return saved;
}

void pin_anchors_from(const Path& path, Project& project, const Control& control) {
    read_unlabelled(path, {}, project, control, [&](const Table& table, const Imported& imported) {
        const Matrix& anchors = imported.data.values;
        if (anchors.hasNaN() || anchors.rows() < table.data_rows)
            throw InputError("Every anchor needs a number for every feature.");
        if (static_cast<double>(anchors.rows()) > setting_spec("anchors").allowed.high) {
            throw InputError(fmt::format("There are more than the limit of {} anchors.",
                                         setting_spec("anchors").allowed.high));
        }
        project.pinned_anchors = anchors;
        project.source.anchor_warnings = imported.warnings;
    });
}

void require_fit(const ImageShape& image, const Dataset& data) {
    if (image.fits(data.dimensions())) return;
    throw InputError(fmt::format("--image {}x{} needs {}, and the table has {}.", image.width, image.height,
                                 counted(Index{image.width} * image.height, "feature"),
                                 grouped(data.dimensions())));
}

}  // namespace

Option labels_option(OpenRequest& open) {
    return {"labels", "FILE", "The classes, and other columns about the rows, are in this file",
            &open.labels_path};
}

std::vector<Option> scoring_options(OpenRequest& open) {
    return {{"test", "FILE", "Score on the rows of this file", &open.test_path},
            {"test-labels", "FILE", "That file's classes, if they are kept apart", &open.test_labels_path},
            {"test-sheet", "SHEET", "That file's sheet, by name or number", &open.test_sheet},
            {"holdout",
             "NUMBER",
             "Score on this share of each class, and train on the rest",
             &open.holdout,
             {0, 0.95}}};
}

OpenRequest request_for(const Project& project) {
    const Source& source = project.source;
    return {.path = source.path,
            .labels_path = source.labels_path,
            .options = source.options,
            .classes = source.classes,
            .test_path = source.test_path,
            .test_sheet = source.test_sheet,
            .test_labels_path = source.test_labels_path,
            .holdout = project.holdout > 0 ? std::optional(project.holdout) : std::nullopt,
            .settings = changed_settings(project.settings, table_defaults(*project.data))};
}

ProjectFile load_project(const Path& path, const Control& control) {
    ProjectFile saved;
    blaming_file(path, [&] { saved = project_in(read_file(path, control), path, control); });
    return saved;
}

Project with_test_file(Project project, const Path& path, const std::string& sheet, const Path& labels,
                       const Control& control) {
    blaming_file(path, [&] {
        FormatOptions format = project.source.options.format;
        format.sheet = sheet;
        std::string bytes = read_file(path, control);
        std::string checksum = checksum_of(bytes);
        Table table = read_table_like(std::move(bytes), format, project.data->schema, control);
        checksum += add_labels(table, labels, nullptr, control);
        take_test_rows(project, table, control);
        project.source.test_checksum = checksum;
    });
    project.source.test_path = named_for_later(path);
    project.source.test_labels_path = named_for_later(labels);
    project.source.test_sheet = sheet;
    return project;
}

SourceState source_state(const Source& source, const Control& control) {
    SourceState state = SourceState::same;
    for (const auto& [path, labels, checksum] :
         {std::tuple{source.path, source.labels_path, source.checksum},
          {source.test_path, source.test_labels_path, source.test_checksum}}) {
        if (path.empty()) continue;
        try {
            if (full_path(path).empty() || (!labels.empty() && full_path(labels).empty()))
                return SourceState::gone;
            if (!checksum.empty() &&
                checksum_of(read_file(path, control)) +
                        (labels.empty() ? "" : checksum_of(read_file(labels, control))) !=
                    checksum)
                state = SourceState::changed;
        } catch (const InputError&) {
            return SourceState::gone;
        }
    }
    return state;
}

ProjectFile open_project(const OpenRequest& request, const Control& control) {
    ProjectFile saved;
    if (request.example) {
        saved.project = example_project(*request.example, example_defaults());
        saved.view = first_view(saved.project);
    } else if (request.table) {
        saved = project_from(*request.table, request, control);
    } else {
        blaming_file(request.path, [&] { saved = open_file(request, control); });
    }

    const Project as_stored = saved.project;
    Project& project = saved.project;
    if (!request.classes.empty())
        project = with_classes(project, classes_named(project.data->schema, request.classes));
    SettingTexts given;
    if (!request.anchors_path.empty()) {
        pin_anchors_from(request.anchors_path, project, control);
        given.emplace_back("anchors", std::to_string(project.pinned_anchors.rows()));
    }
    if (request.image) {
        require_fit(*request.image, *project.data);
        saved.view.show_as_images(request.image);
    }
    if (saved.view.image && !saved.from_project_file) given.emplace_back("scale", "uniform");
    given.insert(given.end(), request.settings.begin(), request.settings.end());
    project = saved.from_project_file || request.example
                  ? with_settings(project, with_given(project.settings, given))
                  : with_table_defaults(project, given);
    const double holdout = request.holdout.value_or(project.holdout);
    if (holdout != project.holdout) project = with_holdout(project, holdout);
    if (!request.test_path.empty())
        project =
            with_test_file(project, request.test_path, request.test_sheet, request.test_labels_path, control);
    if (!project.trains_like(as_stored)) {
        saved.training = nullptr;
        saved.embedding = {};
    }
    saved.changed_since = saved.from_project_file && project != as_stored;
    return saved;
}

ProjectFile open_with_split(const OpenRequest& request, const Control& control) {
    ProjectFile saved = open_project(request, control);
    if (!saved.from_project_file && !saved.project.test && !request.holdout)
        saved.project = with_holdout(saved.project, usual_holdout);
    return saved;
}

Imported import_table(const Table& table, const ColumnOptions& options, const Control& control) {
    TableProfile profile = profile_table(table, control);
    try {
        const ColumnRoles chosen = choose_roles(table, profile, options);
        return import_table(table, std::move(profile), chosen, options);
    } catch (const InputError& error) {
        if (table.likely_fault.empty()) throw;
        throw InputError({error.what() + (" " + table.likely_fault), error.options});
    }
}

Table read_table_like(std::string bytes, FormatOptions format, const Schema& schema, const Control& control) {
    format.one_column_suffices = std::ranges::all_of(schema.features, [&](const Feature& feature) {
        return feature.column == schema.features.front().column;
    });
    const auto is_numeric_name = [](const Feature& feature) {
        return parse_number(feature.column).has_value();
    };
    if (format.header || !schema.has_header || std::ranges::none_of(schema.features, is_numeric_name))
        return read_table(std::move(bytes), format, control);
    format.header = true;
    Table table = read_table(bytes, format, control);
    if (std::ranges::all_of(schema.features, [&](const Feature& feature) {
            return std::ranges::count(table.names, feature.column) > 0;
        }))
        return table;
    format.header.reset();
    return read_table(std::move(bytes), format, control);
}

ImportPreview ImportPreviewer::preview(const OpenRequest& request, const Control& control) {
    const ReadOptions& options = request.options;
    ImportPreview preview;
    try {
        if (format_ != options.format) {
            std::string checksum;
            table_ = table_for(request, bytes_of(request.path, request.content, control), checksum, control);
            format_ = options.format;
        }
        constexpr int rows_shown = 4;
        TableProfile profile = profile_table(table_, control);
        preview.format = table_.format;
        preview.format.decimal = profile.decimal;
        preview.sheets = table_.sheets;
        for (int column = 0; column < table_.columns(); ++column) {
            const ColumnProfile& found = profile.columns[column];
            ImportPreview::Column& shown = preview.columns.emplace_back(
                ImportPreview::Column{table_.names[column], found.kind,
                                      found.kind == ColumnKind::numeric ? Role::feature : Role::ignored,
                                      found.missing + (found.mostly_numbers() ? found.texts : 0)});
            shown.names_the_rows = names_the_rows(table_, profile, column);
            for (int row = 0; row < std::min(rows_shown, table_.rows()); ++row)
                shown.first_cells.push_back(printable(table_.text(row, column)));
        }
        const ColumnRoles chosen = choose_roles(table_, profile, options.columns);
        for (int column = 0; column < table_.columns(); ++column)
            preview.columns[column].role = chosen.roles[column];

        const Imported imported = import_table(table_, std::move(profile), chosen, options.columns);
        const Dataset& data = imported.data;
        std::set<std::string> used;
        for (const Feature& feature : data.schema.features) used.insert(feature.column);
        for (ImportPreview::Column& column : preview.columns) {
            if ((column.role == Role::feature || column.role == Role::one_hot) && !used.contains(column.name))
                column.role = Role::ignored;
        }
        preview.summary = fmt::format("{}: {}.", size_text(data), class_list(data, 30));
        preview.warnings = imported.warnings;
        require_two_classes(data, data.all_rows());
    } catch (const InputError& error) {
        preview.problem = error.what();
    }
    return preview;
}

void read_unlabelled(const Path& path, const FormatOptions& format, const Project& project,
                     const Control& control, const std::function<void(const Table&, Imported)>& use) {
    const Schema& schema = project.data->schema;
    blaming_file(path, [&] {
        const Table table = read_table_like(read_file(path, control), format, schema, control);
        use(table, import_like(table, schema, project.source.options, LabelNeed::optional, control));
    });
}

}  // namespace plml
