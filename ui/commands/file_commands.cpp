#include "ui/commands/file_commands.h"

#include "core/base/text.h"
#include "core/data/examples.h"
#include "core/project/edits.h"
#include "core/storage/files.h"
#include "core/tables/formats/xlsx.h"
#include "core/teach/course.h"
#include "core/teach/lesson.h"
#include "ui/commands/import_notice.h"
#include "ui/commands/recent_files.h"
#include "ui/commands/row_commands.h"
#include "ui/dialogs/import_dialog.h"

#include <QApplication>
#include <QClipboard>
#include <QDateTime>
#include <QFileInfo>
#include <QInputDialog>
#include <QThread>
#include <QUrl>
#include <utility>

namespace plml {
namespace {

OpenRequest content_request(const std::string& title, const QByteArray& content) {
    return {.path = title, .content = std::make_shared<std::string>(content.toStdString())};
}

/// Empty if there is no choice to make. Throws Cancelled.
std::string ask_for_sheet(QWidget& window, const QString& path) {
    if (!path.endsWith(".xlsx", Qt::CaseInsensitive)) return {};
    QStringList sheets;
    run_with_progress(&window, "Loading", [&](const Control& control) {
        blaming_file(native_path(path), [&] {
            for (const std::string& name : sheet_names(read_file(native_path(path), control), control))
                sheets << to_qt(name);
        });
    });
    if (sheets.size() < 2) return {};
    bool chosen = false;
    const QString sheet = QInputDialog::getItem(&window, "Load a Test File",
                                                "The &sheet with the test rows:", sheets, 0, false, &chosen);
    if (!chosen) throw Cancelled();
    return sheet.toStdString();
}

/// A choice of classes means nothing under another label.
void forget_old_classes(OpenRequest& request, const ColumnOptions& before) {
    const ColumnOptions& now = request.options.columns;
    if (now.label != before.label || now.bins != before.bins) request.classes.clear();
}

}  // namespace

OpenRequest example_request(std::string_view name) {
    return {.example = usual_example(name)};
}

FileCommands::FileCommands(const Shell& shell, QMenu& file_menu) : shell_(shell), saving_(shell) {
    shell.workspace.watch(loader_, [this] { loader_.cancel(); });
    add_command(shell, file_menu, {"new", "&New Canvas", {QKeySequence::New}},
                [this] { replace_project({empty_canvas(), {.area = Area{-1.5, 1.5, -1, 1}}}); });
    shell.actions.open = add_command(shell, file_menu, {"open", "&Open…", {QKeySequence::Open}}, [this] {
        open_path(ask_open_path(
            shell_, "Open",
            QString(table_filter).replace("Tables (", "Tables, projects and lessons (*.plml *.lesson ")));
    });
    add_recent_menu(file_menu, [this](const QString& path) { open_path(path); });
    add_example_menu(file_menu);
    add_command(shell, file_menu, {"paste", "&Paste a Table", {QKeySequence::Paste}}, [this] {
        if (const QMimeData* mime = QApplication::clipboard()->mimeData()) open_mime(*mime);
    });
    import_ = add_command(shell, file_menu, {"import", "&Import Options…", {QKeySequence("Ctrl+I")}},
                          [this] { show_import_options(); });
    enable_when(shell, import_, [this] { return request_for_current().has_value(); });
    enable_when(
        shell,
        add_command(shell, file_menu, {"reload", "Re&load", {QKeySequence("Ctrl+R")}}, [this] { reload(); }),
        [this] { return !shell_.workspace.document.project().source.path.empty(); });
    add_command(shell, file_menu, {"test-file", "Load a &Test File…"},
                [this] { open_test_file(ask_open_path(shell_, "Load a Test File", table_filter)); });
    file_menu.addSeparator();
    saving_.add_to(file_menu);
}

void FileCommands::add_example_menu(QMenu& file_menu) {
    QMenu& menu = *file_menu.addMenu(themed_icon("examples"), "&Examples");
    shell_.actions.examples = menu.menuAction();
    menu.setToolTipsVisible(true);
    int dimensions = 0;
    for (const Example& example : examples()) {
        if (!example.in_menus) continue;
        if (std::exchange(dimensions, example.dimensions) != example.dimensions)
            menu.addSection(QString("%1D").arg(dimensions));
        const QString name = to_qt(example.name);
        add_command(shell_, menu, {"example " + name, name.front().toUpper() + name.mid(1)},
                    [this, &example] { open(example_request(example.name)); })
            ->setToolTip(to_qt(example.story));
    }
    menu.addSection("Real data");
    for (const Sample& sample : samples()) {
        add_command(shell_, menu, {QString("example ") + sample.name, sample.title},
                    [this, &sample] { open(sample_request(sample.name)); });
    }
}

void FileCommands::open(const OpenRequest& request, const std::function<void(ProjectFile&)>& adjust) {
    loader_.submit([this, request, adjust](const Worker::Context& context) {
        try {
            ProjectFile saved = open_with_split(request, context.until_newer_job);
            const Project& project = saved.project;
            // A table that cannot be learned from should not take the place of what is open.
            if (!saved.from_project_file)
                blaming_file(request.path,
                             [&] { require_two_classes(*project.data, project.training_rows()); });
            if (adjust) adjust(saved);
            context.publish([this, request, saved] { present(request, saved); });
        } catch (const InputError& error) {
            context.publish([this, request, message = to_qt(error.what())] {
                emit shell_.workspace.failed(message);
                const bool options_may_help = request.path.extension() != ".plml" &&
                                              (request.content || QFileInfo(path_of(request.path)).isFile());
                if (options_may_help)
                    shell_.notices.tell(
                        NoticeBar::Tone::error, message,
                        {{"Import Options…", [this, request] { show_import_dialog(request); }}});
            });
        }
    });
}

void FileCommands::present(const OpenRequest& request, const ProjectFile& saved) {
    // A command that waits in a dialog or for its work must find the project that it began with.
    if (thread()->loopLevel() > 1) {
        loader_.submit([this, request, saved](const Worker::Context& context) {
            QThread::msleep(50);
            context.publish([this, request, saved] { present(request, saved); });
        });
        return;
    }
    const QFileInfo file(path_of(request.path));
    const bool on_disk = !request.content && !request.example && file.isFile();
    const bool is_project = on_disk && saved.from_project_file;
    if (!replace_project(saved, is_project ? file.absoluteFilePath() : QString())) return;
    content_ = request.content;
    import_->setEnabled(request_for_current().has_value());
    emit source_changed();
    if (on_disk) remember_recent(file.absoluteFilePath());
    // The offer matters more than what was guessed, and a file named at the start must not sweep it away.
    if (offer_recovery() || request.example || saved.from_project_file) return;
    std::vector<NoticeBar::Button> buttons;
    if (const auto shape = saved.view.image ? std::nullopt : guess_image_shape(*saved.project.data)) {
        buttons.push_back({QString("Show as %1 × %2 Images").arg(shape->width).arg(shape->height),
                           [this, shape] { show_rows_as_images(shell_.workspace, *shape); }});
    }
    tell_of_import(saved, {}, buttons);
}

void FileCommands::tell_of_import(const ProjectFile& saved, const QString& more,
                                  std::vector<NoticeBar::Button> buttons) {
    std::vector<NoticeBar::Question> questions;
    if (can_read_again()) {
        buttons.push_back({"Import Options…", [this] { show_import_options(); }});
        questions = questions_for(saved.ambiguities, [this](const Ambiguity& ambiguity) {
            accept(remedy_title(ambiguity), ambiguity);
        });
    }
    const int notice =
        shell_.notices.tell(NoticeBar::Tone::note, import_notice(saved.project) + more, buttons, questions);
    // It has been read by the first edit, which may also change the rows and columns that it counts.
    connect(
        &shell_.workspace.document, &Document::project_changed, this,
        [this, notice] { shell_.notices.withdraw(notice); }, Qt::SingleShotConnection);
}

void FileCommands::open_path(const QString& path) {
    if (path.endsWith(to_qt(lesson_ending)) && open_lesson) {
        open_lesson(path);
    } else if (!path.isEmpty()) {
        open({.path = native_path(path)});
    }
}

void FileCommands::open_mime(const QMimeData& mime) {
    if (mime.hasUrls() && mime.urls().value(0).isLocalFile()) {
        open_path(mime.urls().front().toLocalFile());
    } else if (mime.hasUrls()) {
        emit shell_.workspace.failed("Only files on this computer can be opened. Download it first.");
    } else {
        open(content_request("Pasted table", mime.text().toUtf8()));
    }
}

void FileCommands::open_test_file(const QString& path) {
    if (path.isEmpty()) return;
    Project project = shell_.workspace.document.project();
    try_reporting(shell_, [&] {
        const std::string sheet = ask_for_sheet(shell_.window, path);
        run_with_progress(&shell_.window, "Loading", [&](const Control& control) {
            project = with_test_file(project, native_path(path), sheet, control);
        });
        shell_.workspace.document.edit("Load a test file", [&](const Project&) { return project; });
    });
}

void FileCommands::show_import_options() {
    if (const auto request = request_for_current()) show_import_dialog(*request);
}

void FileCommands::read_again(const QString& title, const Ambiguity& ambiguity) {
    std::optional<OpenRequest> request = request_for_current();
    if (!request) return;
    // A guess could fall on another column once the roles of some have changed.
    if (!ambiguity.subjects.empty())
        request->options.columns.label = shell_.workspace.document.project().data->schema.label;
    const ColumnOptions before = request->options.columns;
    request->options = with_remedy(request->options, ambiguity);
    forget_old_classes(*request, before);
    try_reporting(shell_, [&] {
        ProjectFile saved;
        Project& fresh = saved.project;
        run_with_progress(&shell_.window, "Loading", [&](const Control& control) {
            saved = open_project(*request, control);
            require_two_classes(*fresh.data, fresh.training_rows());
        });
        Document& document = shell_.workspace.document;
        const Project old = document.project();
        if (fresh.data->schema.features == old.data->schema.features)
            fresh.pinned_anchors = old.pinned_anchors;
        fresh.before_tuning = old.before_tuning;
        fresh.settings.by_hand = old.settings.by_hand;
        shell_.workspace.runs.up_to_date();
        if (fresh.source.checksum != old.source.checksum ||
            fresh.source.test_checksum != old.source.test_checksum) {
            // The same numbers may now be other rows.
            document.change_view(&ViewState::select, std::vector<int>());
            document.change_view(&ViewState::show_all_rows);
        }

        document.edit(title, [&](const Project&) { return fresh; });
        tell_of_import(saved, old.source.edited ? " Undo brings back your edits to the rows." : "", {});
    });
}

std::optional<OpenRequest> FileCommands::request_for_current() const {
    const Project& project = shell_.workspace.document.project();
    const Source& source = project.source;
    if (source.path.empty() && !content_) return std::nullopt;
    return OpenRequest{.path = content_ ? Path(source.title) : source.path,
                       .content = content_,
                       .options = source.options,
                       .classes = source.classes,
                       .test_path = source.test_path,
                       .test_sheet = source.test_sheet,
                       .holdout = project.holdout,
                       .settings = changed_settings(project.settings, default_settings(project))};
}

void FileCommands::show_import_dialog(const OpenRequest& request) {
    auto* dialog = new ImportDialog(request, &shell_.window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    const Project& project = shell_.workspace.document.project();
    const auto current = request_for_current();
    if (current && current->path == request.path &&
        (project.source.edited || project.pinned_anchors.rows() > 0))
        dialog->add_caution(
            "Open reads the table afresh, without your edits to its rows or your pinned anchors.");
    const auto image =
        current && current->path == request.path ? shell_.workspace.document.view().image : std::nullopt;
    connect(dialog, &QDialog::accepted, this,
            [this, dialog, old = request.options.columns, image,
             again = current && current->path == request.path] {
                OpenRequest changed = dialog->request();
                forget_old_classes(changed, old);
                open(changed, [image, runs = again ? shell_.workspace.runs.up_to_date()
                                                   : std::vector<Run>()](ProjectFile& saved) {
                    saved.runs = runs;
                    if (image && image->fits(saved.project.data->dimensions()))
                        saved.view.show_as_images(image);
                });
            });
    dialog->open();
}

bool FileCommands::replace_project(const ProjectFile& saved, const QString& path) {
    const Document& document = shell_.workspace.document;
    const Project& project = document.project();
    // Sliders moved on an example are play, and asking each time would spoil browsing the examples.
    const bool only_play = project.source.example && !project.source.edited &&
                           project.pinned_anchors.rows() == 0 && document.path().isEmpty();
    if (!only_play && !saving_.ask_about_changes()) return false;
    loader_.cancel();
    content_ = nullptr;
    shell_.notices.hide();
    shell_.workspace.document.open(saved, path);
    return true;
}

bool FileCommands::offer_recovery() {
    const QStringList orphans = Recovery::orphans();
    if (orphans.empty()) return false;
    const QString& path = orphans.front();
    const auto discard = [this, path] {
        QFile::remove(path);
        offer_recovery();
    };
    shell_.notices.tell(NoticeBar::Tone::note,
                        "PLML Explorer ended with unsaved work, last changed on " +
                            QFileInfo(path).lastModified().toString("d MMM yyyy 'at' HH:mm") + ".",
                        {{"Recover", [this, path] { recover(path); }}, {"Discard", discard}});
    return true;
}

void FileCommands::recover(const QString& path) {
    try_reporting(shell_, [&] {
        if (path.endsWith(to_qt(lesson_ending))) {
            if (!recover_lesson(path)) return;
        } else {
            ProjectFile saved;
            run_with_progress(&shell_.window, "Recovering", [&](const Control& control) {
                saved = load_project(native_path(path), control);
            });
            saved.changed_since = true;
            if (!replace_project(saved)) return;
            saving_.recovery().write_now();
        }
        QFile::remove(path);
        offer_recovery();
    });
}

}  // namespace plml
