#include "ui/commands/commands.h"

#include "core/storage/files.h"

#include <QEventLoop>
#include <QFileDialog>
#include <QMessageBox>
#include <QProgressDialog>
#include <QRegularExpression>
#include <QSettings>

namespace plml {
namespace {

QString last_folder() {
    return QSettings().value("folder", QDir::currentPath()).toString();
}

QString remembering_folder(const QString& path) {
    if (!path.isEmpty()) QSettings().setValue("folder", QFileInfo(path).absolutePath());
    return path;
}

}  // namespace

QAction* add_command(const Shell& shell, QMenu& menu, const Command& command,
                     const std::function<void()>& run) {
    auto* action = new QAction(themed_icon(command.name), command.text, &shell.window);
    action->setObjectName(command.name);
    action->setShortcuts(command.keys);
    if (!action->shortcut().isEmpty())
        action->setToolTip(action->toolTip() + "  (" + action->shortcut().toString(QKeySequence::NativeText) +
                           ")");
    menu.addAction(action);
    shell.window.addAction(action);
    QObject::connect(action, &QAction::triggered, &shell.window, run);
    return action;
}

QAction* add_view_switch(const Shell& shell, QMenu& menu, const Command& command,
                         const std::function<bool(const ViewState&)>& is_on, void (ViewState::*turn)(bool)) {
    Document& document = shell.workspace.document;
    QAction* action = add_command(shell, menu, command, [&document, is_on, turn] {
        document.change_view(turn, !is_on(document.view()));
    });
    check_when(shell, action, [&document, is_on] { return is_on(document.view()); });
    return action;
}

void check_when(const Shell& shell, QAction* action, const std::function<bool()>& is_on) {
    action->setCheckable(true);
    const auto update = [action, is_on] { action->setChecked(is_on()); };
    QObject::connect(action, &QAction::triggered, action, update);
    QObject::connect(&shell.workspace.document, &Document::view_changed, action, update);
    QObject::connect(&shell.workspace, &Workspace::shown_changed, action, update);
}

void enable_when(const Shell& shell, QAction* action, const std::function<bool()>& possible) {
    const auto update = [action, possible] { action->setEnabled(possible()); };
    QObject::connect(&shell.workspace, &Workspace::shown_changed, action, update);
    QObject::connect(&shell.workspace.document, &Document::view_changed, action, update);
    QObject::connect(&shell.workspace.document, &Document::project_changed, action, update);
    update();
}

QDialog* add_side_window(const Shell& shell, const QString& name, const QString& title) {
    auto* dialog = new QDialog(&shell.window);
    dialog->setObjectName(name);
    dialog->setWindowTitle(title);
    dialog->addAction({}, QKeySequence("Ctrl+W"), dialog, &QDialog::close);
    dialog->addActions({shell.actions.guide, shell.actions.quit});
    for (QAction* page : shell.actions.analysis_pages) dialog->addAction(page);
    return dialog;
}

void run_with_progress(QWidget* parent, const QString& title,
                       const std::function<void(const Control&)>& work) {
    std::atomic<bool> stop = false;
    std::exception_ptr failure;
    Worker worker;
    QEventLoop loop;
    QObject::connect(&worker, &Worker::busy_changed, &loop, &QEventLoop::quit);
    worker.submit([&](const Worker::Context& context) {
        try {
            work({[&] { return stop || context.until_newer_job.stopped(); },
                  context.until_newer_job.on_progress});
        } catch (...) {
            failure = std::current_exception();
        }
    });
    QTimer tick;
    QObject::connect(&tick, &QTimer::timeout, &loop, &QEventLoop::quit);
    tick.start(300);
    // Short work needs no dialog, and until there is one the user must not start anything else.
    loop.exec(QEventLoop::ExcludeUserInputEvents);
    if (worker.busy()) {
        QProgressDialog dialog(title + "…", "Cancel", 0, 101, parent);
        dialog.setWindowTitle(title);
        dialog.setModal(true);
        dialog.show();
        QObject::connect(&dialog, &QProgressDialog::canceled, &loop, [&] { stop = true; });
        for (tick.start(80); worker.busy();) {
            // It returns at once if the application is quitting.
            if (loop.exec(stop ? QEventLoop::ExcludeUserInputEvents : QEventLoop::AllEvents) != 0)
                throw Cancelled();
            if (!stop) dialog.setValue(static_cast<int>(100 * worker.progress().fraction));
        }
    }
    if (failure) std::rethrow_exception(failure);
}

bool try_reporting(const Shell& shell, const std::function<void()>& attempt) {
    try {
        attempt();
        return true;
    } catch (const Cancelled&) {
        emit shell.workspace.remarked("Cancelled.");
    } catch (const std::exception& error) {
        emit shell.workspace.failed(to_qt(failure_message(error).text));
    }
    return false;
}

bool ask_to_save(const Shell& shell, const QString& title, const QString& question,
                 const std::function<bool()>& save) {
    QMessageBox box(QMessageBox::Question, title, {},
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &shell.window);
    box.setTextFormat(Qt::PlainText);
    box.setText(question);
    const int answer = box.exec();
    return answer == QMessageBox::Save ? save() : answer == QMessageBox::Discard;
}

QString ask_save_path(const Shell& shell, const QString& title, const QString& suggested_ending,
                      const QString& filters, const QString& suggested_stem) {
    const QString stem = !suggested_stem.isEmpty()
                             ? suggested_stem
                             : QFileInfo(to_qt(shell.workspace.document.project().source.title)).baseName();
    QFileDialog dialog(&shell.window, title, QDir(last_folder()).filePath(stem + suggested_ending), filters);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    const auto adopt_ending = [&](const QString& filter) {
        dialog.setDefaultSuffix(QRegularExpression(R"(\*\.(\w+))").match(filter).captured(1));
    };
    adopt_ending(filters);
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, adopt_ending);
    if (dialog.exec() != QDialog::Accepted) return {};
    const QString path = remembering_folder(dialog.selectedFiles().value(0));
    const Document& document = shell.workspace.document;
    const Source& source = document.project().source;
    // Only a project may be saved over the open one.
    const std::string project = suggested_ending == ".plml" ? "" : native_path(document.path());
    const auto check = [&] {
        require_separate({native_path(path)}, {source.path, source.test_path, project});
    };
    return try_reporting(shell, check) ? path : QString();
}

QString ask_open_path(const Shell& shell, const QString& title, const QString& filters) {
    return remembering_folder(
        QFileDialog::getOpenFileName(&shell.window, title, last_folder(), filters + ";;All files (*)"));
}

std::string native_path(const QString& path) {
    return QFile::encodeName(path).toStdString();
}

QString path_of(const std::string& native) {
    return QFile::decodeName(native.c_str());
}

}  // namespace plml
