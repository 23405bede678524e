#include "ui/commands/save_commands.h"

#include "core/base/text.h"
#include "core/storage/project_file.h"
#include "ui/commands/recent_files.h"

namespace plml {
namespace {

Recovery::Write project_writer(const Workspace& workspace) {
    const Document& document = workspace.document;
    return [saved =
                ProjectFile{
                    .project = document.project(), .view = document.view(), .runs = workspace.runs.runs()}](
               const std::string& path, const Control& control) {
        // It never leaves this computer, and so keeps the full paths.
        write_file(path, [&](const Sink& sink) { encode_project(saved, sink, control); });
    };
}

}  // namespace

SaveCommands::SaveCommands(const Shell& shell)
    : shell_(shell),
      recovery_(shell.workspace, {.ending = ".plml",
                                  .unsaved = [this] { return shell_.workspace.document.modified(); },
                                  .writer = [this] { return project_writer(shell_.workspace); }}) {
    keep_recovery_copies();
}

void SaveCommands::add_to(QMenu& file_menu) {
    shell_.actions.save =
        add_command(shell_, file_menu, {"save", "&Save", {QKeySequence::Save}}, [this] { save(); });
    add_command(shell_, file_menu, {"save-as", "Save &As…", {QKeySequence("Ctrl+Shift+S")}},
                [this] { save_as(); });
}

bool SaveCommands::ask_about_changes() {
    const Document& document = shell_.workspace.document;
    return !document.modified() ||
           ask_to_save(
               shell_, "Unsaved Changes",
               "Save the changes to " + to_qt(in_quotes(document.project().source.title)) + " as a project?",
               [this] { return save(); });
}

bool SaveCommands::save() {
    const QString path = shell_.workspace.document.path();
    return path.isEmpty() ? save_as() : save_to(path);
}

bool SaveCommands::save_as() {
    const QString path = ask_save_path(shell_, "Save the Project", ".plml", "Projects (*.plml)");
    return !path.isEmpty() && save_to(path);
}

bool SaveCommands::save_to(const QString& path) {
    Workspace& workspace = shell_.workspace;
    const ProjectFile saved = workspace.to_save();
    return try_reporting(shell_, [&] {
        run_with_progress(&shell_.window, "Saving",
                          [&](const Control& control) { save_project(saved, native_path(path), control); });
        if (saved.project.data == workspace.document.project().data)
            workspace.document.mark_saved(saved.project, path);
        remember_recent(path);
        emit workspace.remarked("Saved " + path);
    });
}

void SaveCommands::keep_recovery_copies() {
    const Document& document = shell_.workspace.document;
    const auto update = [this] { recovery_.update(); };
    connect(&document, &Document::project_changed, this, update, Qt::QueuedConnection);
    connect(&document, &Document::file_state_changed, this, update, Qt::QueuedConnection);
}

}  // namespace plml
