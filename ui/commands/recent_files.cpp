#include "ui/commands/recent_files.h"

#include "ui/style/look.h"

#include <QSettings>

namespace plml {

void remember_recent(const QString& path) {
    QStringList recent = QSettings().value("recent").toStringList();
    recent.removeAll(path);
    recent.prepend(path);
    QSettings().setValue("recent", recent.mid(0, 8));
}

void add_recent_menu(QMenu& file_menu, const std::function<void(const QString& path)>& open) {
    QMenu* menu = file_menu.addMenu("Open &Recent");
    menu->setObjectName("recent");
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, open] {
        menu->clear();
        for (const QString& path : QSettings().value("recent").toStringList())
            menu->addAction(plain_caption(path), menu, [open, path] { open(path); });
        if (menu->isEmpty()) menu->addAction("None yet")->setEnabled(false);
    });
}

}  // namespace plml
