#pragma once

#include "ui/kit/qt_session.h"

#include <QFileInfo>
#include <QMainWindow>
#include <QMenu>
#include <QMessageBox>

namespace plml {

using Condition = std::function<bool(const Frame&)>;

inline bool has_picture(const Frame& frame) {
    return frame.shown != nullptr;
}
inline bool has_shown_model(const Frame& frame) {
    return frame.shown_fit() != nullptr;
}

struct MenuItem {
    /// By which toolbars and tests find it. An icon of this name is used if there is one.
    QString name;
    QString text;
    QList<QKeySequence> keys;
    /// Each that is given is kept true to the frame.
    Condition enabled;
    Condition checked;
    Condition visible;
    QString tip;
};

/// A menu of the main window, with the dialogs that its items open.
class Menu {
public:
    Menu(QMainWindow& main_window, QtSession& its_session, QMenu& menu)
        : window(main_window), session(its_session), menu_(menu) {}

    QMainWindow& window;
    QtSession& session;

    QMenu* operator->() const { return &menu_; }
    /// The action also belongs to the window, so its keys work while the menus are hidden.
    QAction* add(const MenuItem& item, const std::function<void()>& run) const;
    /// Turns the part of the view that `item.checked` shows.
    QAction* add_switch(const MenuItem& item, void (ViewState::*turn)(bool)) const;
    /// `fill`, if there is one, is called each time that it opens.
    Menu add_menu(const MenuItem& item, const std::function<void(QMenu&)>& fill = {}) const;
    /// Of any menu.
    QAction* action(const QString& name) const { return window.findChild<QAction*>(name); }

    /// A window beside the main one, which Ctrl+W closes.
    QDialog* side_window(const QString& name, const QString& title) const;
    /// Gives Save, Discard or Cancel.
    int ask_to_save(const QString& title, const QString& question) const;
    /// Each filter names one ending, which is added if the user gives none. Empty if they cancel. Throws
    /// InputError for a file that the project comes from.
    Path ask_save_path(const QString& title, const QString& ending, const QString& filters,
                       const QString& stem = {}) const;
    /// Asks for a path, and has a task write it.
    void export_to(const QString& title, const QString& ending, const QString& filters,
                   const std::function<void(const Path&, const Control&)>& write) const;
    Path ask_open_path(const QString& title, const QString& filters) const;

private:
    void keep_true(QAction* action, const MenuItem& item) const;

    QMenu& menu_;
};

inline constexpr const char* csv_filter = "CSV (*.csv)";
inline constexpr const char* table_filter =
    "Tables (*.csv *.tsv *.txt *.dat *.data *.tab *.gz *.zip *.xlsx *.arff *.libsvm *.svm *.npy *.npz)";

inline Path to_path(const QString& text) {
    return QFileInfo(text).filesystemFilePath();
}
inline QString from_path(const Path& path) {
    return QFileInfo(path).filePath();
}

}  // namespace plml
