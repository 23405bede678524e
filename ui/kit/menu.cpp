#include "ui/kit/menu.h"

#include "core/storage/files.h"

#include <QDialog>
#include <QDir>
#include <QFileDialog>
#include <QRegularExpression>
#include <QSettings>

namespace plml {
namespace {

QString last_folder() {
    return QSettings().value("folder", QDir::currentPath()).toString();
}

Path remembering_folder(const QString& path) {
    if (!path.isEmpty()) QSettings().setValue("folder", QFileInfo(path).absolutePath());
    return to_path(path);
}

}  // namespace

void Menu::keep_true(QAction* action, const MenuItem& item) const {
    action->setObjectName(item.name);
    action->setCheckable(item.checked != nullptr);
    const auto update = [action, item, &frame = session.frame()] {
        if (item.enabled) action->setEnabled(item.enabled(frame));
        if (item.checked) action->setChecked(item.checked(frame));
        if (item.visible) action->setVisible(item.visible(frame));
    };
    session.follow(changed::project | changed::view | changed::shown | changed::gesture | changed::file,
                   action, update);
    QObject::connect(action, &QAction::triggered, action, update);
    update();
}

QAction* Menu::add(const MenuItem& item, const std::function<void()>& run) const {
    auto* action = new QAction(themed_icon(item.name), item.text, &window);
    action->setShortcuts(item.keys);
    if (!action->shortcut().isEmpty())
        action->setToolTip(action->toolTip() + "  (" + action->shortcut().toString(QKeySequence::NativeText) +
                           ")");
    if (!item.tip.isEmpty()) action->setToolTip(plain_tooltip(item.tip));
    menu_.addAction(action);
    window.addAction(action);
    QObject::connect(action, &QAction::triggered, &window,
                     [menu = *this, run] { menu.session.perform(run); });
    keep_true(action, item);
    return action;
}

QAction* Menu::add_switch(const MenuItem& item, void (ViewState::*turn)(bool)) const {
    return add(item, [menu = *this, is_on = item.checked, turn] {
        menu.session.send(turn, !is_on(menu.session.frame()));
    });
}

Menu Menu::add_menu(const MenuItem& item, const std::function<void(QMenu&)>& fill) const {
    QMenu* menu = menu_.addMenu(themed_icon(item.name), item.text);
    menu->setObjectName(item.name);
    keep_true(menu->menuAction(), item);
    if (fill) QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fill] { fill(*menu); });
    return {window, session, *menu};
}

QDialog* Menu::side_window(const QString& name, const QString& title) const {
    auto* dialog = new QDialog(&window);
    dialog->setObjectName(name);
    dialog->setWindowTitle(title);
    dialog->addAction({}, QKeySequence("Ctrl+W"), dialog, &QDialog::close);
    for (const char* shared : {"guide", "quit"}) dialog->addAction(action(shared));
    return dialog;
}

int Menu::ask_to_save(const QString& title, const QString& question) const {
    QMessageBox box(QMessageBox::Question, title, {},
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window);
    box.setTextFormat(Qt::PlainText);
    box.setText(question);
    return box.exec();
}

Path Menu::ask_save_path(const QString& title, const QString& ending, const QString& filters,
                         const QString& stem) const {
    const Source& source = session.frame().project.source;
    const QString name = (stem.isEmpty() ? QFileInfo(to_qt(source.title)).baseName() : stem) + ending;
    QFileDialog dialog(&window, title, QDir(last_folder()).filePath(name), filters);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    const auto adopt_ending = [&](const QString& filter) {
        dialog.setDefaultSuffix(QRegularExpression(R"(\*\.(\w+))").match(filter).captured(1));
    };
    adopt_ending(filters);
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, adopt_ending);
    if (dialog.exec() != QDialog::Accepted) return {};
    Path path = remembering_folder(dialog.selectedFiles().value(0));
    // Only a project may be saved over the open one.
    require_separate({path},
                     {source.path, source.test_path, ending == ".plml" ? Path() : session.frame().path});
    return path;
}

void Menu::export_to(const QString& title, const QString& ending, const QString& filters,
                     const std::function<void(const Path&, const Control&)>& write) const {
    const Path path = ask_save_path(title, ending, filters);
    if (!path.empty()) session.write("Exporting", path, std::bind_front(write, path));
}

Path Menu::ask_open_path(const QString& title, const QString& filters) const {
    return remembering_folder(
        QFileDialog::getOpenFileName(&window, title, last_folder(), filters + ";;All files (*)"));
}

}  // namespace plml
