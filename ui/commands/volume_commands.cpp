#include "ui/commands/volume_commands.h"

#include <QTimer>

namespace plml {

namespace {

QAction* add_cutaway_menu(const Shell& shell, QMenu& menu) {
    QMenu& cutaways = *menu.addMenu("Cut &Away");
    Document& document = shell.workspace.document;
    for (const auto& [text, kind] : {std::pair{"&Automatically", Cutaway::automatic},
                                     {"&Nothing", Cutaway::none},
                                     {"A &Corner", Cutaway::corner},
                                     {"At the &Plane", Cutaway::plane}}) {
        QAction* action =
            add_command(shell, cutaways, {"cut " + QString(text).remove('&').toLower(), text},
                        [&document, kind = kind] { document.change_view(&ViewState::cut_away, kind); });
        check_when(shell, action, [&document, kind = kind] { return document.view().cutaway == kind; });
    }
    return cutaways.menuAction();
}

void add_slow_turn(const Shell& shell, QMenu& menu) {
    auto* clock = new QTimer(&menu);
    clock->setInterval(33);
    QAction* action = add_command(shell, menu, {"turn", "Turn S&lowly", {Qt::Key_T}}, [] {});
    action->setCheckable(true);
    QObject::connect(action, &QAction::toggled, clock,
                     [clock](bool on) { on ? clock->start() : clock->stop(); });
    QObject::connect(clock, &QTimer::timeout, action, [shell, action] {
        shell.workspace.shows_3d() ? shell.views.volume().turn(1.5) : action->setChecked(false);
    });
    QObject::connect(&shell.workspace.document, &Document::opened, action,
                     [action] { action->setChecked(false); });
}

}  // namespace

void add_volume_commands(const Shell& shell, QMenu& menu) {
    Document& document = shell.workspace.document;
    const auto in_3d = [shell] { return shell.workspace.shows_3d(); };
    QAction* three_d = add_view_switch(
        shell, menu, {"cube", "&3D View", {Qt::Key_3}}, [in_3d](const ViewState&) { return in_3d(); },
        &ViewState::set_three_d);
    shell.actions.three_d = three_d;
    three_d->setIconText("3D");
    enable_when(shell, three_d, [shell] { return shell.workspace.shown() && shell.workspace.can_show_3d(); });
    shell.actions.plane = add_view_switch(
        shell, menu, {"plane", "Slice &Plane", {Qt::Key_S}},
        [](const ViewState& view) { return view.plane.shown; }, &ViewState::show_plane);
    shell.actions.map_beside = add_view_switch(
        shell, menu, {"beside", "Map &Beside", {QKeySequence("Shift+S")}},
        [](const ViewState& view) { return view.map_beside; }, &ViewState::show_map_beside);

    QMenu& viewpoints = *menu.addMenu("&Viewpoint");
    shell.actions.viewpoint = viewpoints.menuAction();
    for (QAction* action : {shell.actions.plane, shell.actions.map_beside, shell.actions.viewpoint,
                            add_cutaway_menu(shell, menu)}) {
        const auto update = [action, in_3d] { action->setVisible(in_3d()); };
        QObject::connect(&shell.workspace, &Workspace::shown_changed, action, update);
        QObject::connect(&document, &Document::view_changed, action, update);
        update();
    }
    const std::array<std::pair<const char*, Point3>, 4> directions{
        {{"&Corner", usual_viewpoint}, {"&Front", {0, -1, 0}}, {"&Side", {1, 0, 0}}, {"&Top", {0, 0, 1}}}};
    for (const auto& [text, direction] : directions) {
        add_command(shell, viewpoints, {"look from " + QString(text).mid(1).toLower(), text},
                    [shell, towards = direction] { shell.views.volume().look_from(towards); });
    }
    add_slow_turn(shell, viewpoints);
    viewpoints.addSeparator();
    for (const auto& [text, direction] : std::span(directions).subspan(1)) {
        add_command(
            shell, viewpoints,
            {"plane facing " + QString(text).mid(1).toLower(), "Plane Facing the " + QString(text).mid(1)},
            [&document, normal = direction] {
                document.change_view(&ViewState::move_plane,
                                     Plane{true, document.view().plane.origin, normal});
            });
    }
}

}  // namespace plml
