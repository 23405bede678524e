#pragma once

#include "ui/commands/commands.h"

#include <QDBusVariant>

namespace plml {

/// The user's choice or, if they made none, the desktop's.
bool prefers_dark();
void set_theme(Workspace& workspace, bool dark);
void add_theme_commands(const Shell& shell, QMenu& menu);

/// Follows the desktop's choice of light or dark, which the settings portal of freedesktop.org announces.
class DesktopTheme : public QObject {
    Q_OBJECT

public:
    explicit DesktopTheme(Workspace& workspace) : workspace_(workspace) {}
    void listen();

public slots:
    void hear(const QString& group, const QString& key, const QDBusVariant& value);

private:
    Workspace& workspace_;
};

}  // namespace plml
