#pragma once

#include "ui/commands/actions.h"
#include "ui/panels/view_area.h"
#include "ui/widgets/notice_bar.h"

#include <QAction>
#include <QDialog>
#include <QMainWindow>
#include <QMenu>

namespace plml {

/// The parts of the window that its groups of commands work on.
struct Shell {
    QMainWindow& window;
    Workspace& workspace;
    Toolbox& toolbox;
    ViewArea& views;
    NoticeBar& notices;
    Actions& actions;
};

struct Command {
    /// Its object name, for tests and accessibility tools. An icon of this name is used if there is one.
    QString name;
    QString text;
    QList<QKeySequence> keys;
};

/// The action also belongs to the window, so its keys work while the menus are hidden.
QAction* add_command(const Shell& shell, QMenu& menu, const Command& command,
                     const std::function<void()>& run);

/// A checkable action that shows and changes a part of the view.
QAction* add_view_switch(const Shell& shell, QMenu& menu, const Command& command,
                         const std::function<bool(const ViewState&)>& is_on, void (ViewState::*turn)(bool));

/// Keeps the action enabled just while `possible` holds.
void enable_when(const Shell& shell, QAction* action, const std::function<bool()>& possible);
/// Makes the action a switch that shows `is_on`.
void check_when(const Shell& shell, QAction* action, const std::function<bool()>& is_on);

/// A window beside the main one, which Ctrl+W closes.
QDialog* add_side_window(const Shell& shell, const QString& name, const QString& title);

/// Runs `work` on another thread behind a progress dialog, and returns when it has ended. Throws what it
/// threw.
void run_with_progress(QWidget* parent, const QString& title,
                       const std::function<void(const Control&)>& work);

/// Runs `attempt`, and reports a failure in the window. False if it failed or was cancelled.
bool try_reporting(const Shell& shell, const std::function<void()>& attempt);

/// Asks whether to save, to discard or to stay. False if the user stays, or if `save` fails.
bool ask_to_save(const Shell& shell, const QString& title, const QString& question,
                 const std::function<bool()>& save);

/// Asks where to save. Each filter names one ending, which is added if the user gives none. Empty if they
/// cancel.
QString ask_save_path(const Shell& shell, const QString& title, const QString& suggested_ending,
                      const QString& filters, const QString& suggested_stem = {});
QString ask_open_path(const Shell& shell, const QString& title, const QString& filters);

/// A path as the file system spells it.
std::string native_path(const QString& path);
QString path_of(const std::string& native);

inline constexpr const char* table_filter =
    "Tables (*.csv *.tsv *.txt *.dat *.data *.tab *.gz *.zip *.xlsx *.arff *.libsvm *.svm)";

}  // namespace plml
