#include "ui/commands/theme_commands.h"

#include <QActionGroup>
#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusPendingReply>
#include <QSettings>

namespace plml {

namespace {

constexpr const char* portal_path = "/org/freedesktop/portal/desktop";
constexpr const char* portal_settings = "org.freedesktop.portal.Settings";
constexpr const char* appearance = "org.freedesktop.appearance";
constexpr const char* colour_scheme = "color-scheme";

bool& desktop_prefers_dark() {
    // Asked once, since our own theme hides the desktop's colours afterwards.
    static bool dark = desktop_is_dark();
    return dark;
}

}  // namespace

bool prefers_dark() {
    const bool desktop = desktop_prefers_dark();
    const QString choice = QSettings().value("theme").toString();
    return choice == "Dark" || (choice != "Light" && desktop);
}

void set_theme(Workspace& workspace, bool dark) {
    apply_theme({dark});
    workspace.set_look({{dark}, workspace.look().magnification});
}

void add_theme_commands(const Shell& shell, QMenu& menu) {
    QMenu& themes = *menu.addMenu("&Theme");
    auto* group = new QActionGroup(&themes);
    for (const QString name : {"Desktop", "Light", "Dark"}) {
        QAction* action =
            group->addAction(add_command(shell, themes, {"theme " + name.toLower(), name}, [shell, name] {
                QSettings().setValue("theme", name);
                set_theme(shell.workspace, prefers_dark());
            }));
        action->setCheckable(true);
        action->setChecked(QSettings().value("theme", "Desktop") == name);
    }
}

void DesktopTheme::listen() {
    // Without an address, the library would try to start a bus of its own.
    if (qEnvironmentVariableIsEmpty("DBUS_SESSION_BUS_ADDRESS")) return;
    QDBusConnection bus = QDBusConnection::sessionBus();
    bus.connect({}, portal_path, portal_settings, "SettingChanged", this,
                SLOT(hear(QString, QString, QDBusVariant)));
    QDBusMessage question = QDBusMessage::createMethodCall("org.freedesktop.portal.Desktop", portal_path,
                                                           portal_settings, "Read");
    question << appearance << colour_scheme;
    auto* answer = new QDBusPendingCallWatcher(bus.asyncCall(question), this);
    connect(answer, &QDBusPendingCallWatcher::finished, this, [this, answer] {
        const QDBusPendingReply<QDBusVariant> reply = *answer;
        // This call wraps its value twice. With no preference, the colours that Qt found stand.
        const auto value = reply.isValid() ? reply.value().variant().value<QDBusVariant>() : QDBusVariant();
        if (value.variant().toUInt() != 0) hear(appearance, colour_scheme, value);
    });
}

void DesktopTheme::hear(const QString& group, const QString& key, const QDBusVariant& value) {
    if (group != appearance || key != colour_scheme) return;
    desktop_prefers_dark() = value.variant().toUInt() == 1;
    set_theme(workspace_, prefers_dark());
}

}  // namespace plml
