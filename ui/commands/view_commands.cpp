#include "ui/commands/view_commands.h"

#include "ui/commands/row_commands.h"
#include "ui/commands/selection_commands.h"

#include <QActionGroup>
#include <QSettings>

namespace plml {
namespace {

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
    for (QAction* action : {shell.actions.plane, shell.actions.map_beside, shell.actions.viewpoint}) {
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

void add_comparison_commands(const Shell& shell, QMenu& menu) {
    const auto on_map = [shell] { return !shell.workspace.shows_3d() && shell.workspace.shown_fit(); };
    const auto add = [&](const Command& command, Comparison kind, void (ViewState::*turn)(bool)) {
        QAction* action = add_view_switch(
            shell, menu, command, [kind](const ViewState& view) { return view.comparison == kind; }, turn);
        enable_when(shell, action, on_map);
        return action;
    };
    shell.actions.side_by_side = add({"side-by-side", "All &Methods Side by Side", {Qt::Key_4}},
                                     Comparison::methods, &ViewState::show_methods_side_by_side);
    shell.actions.pin = add({"pin", "Pi&n This Result to Compare", {Qt::Key_2}}, Comparison::pinned,
                            &ViewState::show_pinned_result);
    QObject::connect(shell.actions.pin, &QAction::triggered, &shell.workspace, [shell] {
        if (shell.workspace.document.view().comparison == Comparison::pinned) shell.workspace.pin_shown();
    });
}

}  // namespace

void add_edit_commands(const Shell& shell, QMenu& menu) {
    Document& document = shell.workspace.document;

    QAction* undo =
        add_command(shell, menu, {"undo", "&Undo", {QKeySequence::Undo}}, [&document] { document.undo(); });
    QAction* redo =
        add_command(shell, menu, {"redo", "&Redo", {QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")}},
                    [&document] { document.redo(); });
    shell.actions.undo = undo;
    shell.actions.redo = redo;
    const auto describe_steps = [&history = document.history(), undo, redo] {
        undo->setEnabled(history.can_undo());
        undo->setText(("&Undo " + to_qt(history.undo_description())).trimmed());
        redo->setEnabled(history.can_redo());
        redo->setText(("&Redo " + to_qt(history.redo_description())).trimmed());
    };
    QObject::connect(&document, &Document::project_changed, undo, describe_steps);
    describe_steps();
    menu.addSeparator();
    add_selection_commands(shell, menu);
    menu.addSeparator();
    add_command(shell, menu, {"reset settings", "Reset the Learning &Settings"}, [&document] {
        document.edit("Reset the settings", [](Project project) {
            const Settings& old = project.settings;
            project.settings = {.scale = old.scale, .pca = old.pca, .seed = old.seed};
            project.before_tuning.reset();
            return project;
        });
    });
}

void add_view_commands(const Shell& shell, QMenu& menu) {
    add_command(shell, menu, {"zoom in", "Zoom &In", {QKeySequence::ZoomIn, QKeySequence("Ctrl+=")}},
                [shell] { shell.views.zoom(1.25); });
    add_command(shell, menu, {"zoom out", "Zoom &Out", {QKeySequence::ZoomOut}},
                [shell] { shell.views.zoom(0.8); });
    shell.actions.fit =
        add_command(shell, menu, {"fit", "&Fit the Data", {Qt::Key_F, QKeySequence("Ctrl+0")}},
                    [shell] { shell.views.fit(); });
    add_class_menu(shell, menu);
    menu.addSeparator();
    add_projection_commands(shell, menu);
    add_volume_commands(shell, menu);
    menu.addSeparator();
    add_comparison_commands(shell, menu);
    menu.addSeparator();
}

bool prefers_dark() {
    // Asked once, since our own theme hides the desktop's afterwards.
    static const bool desktop = desktop_is_dark();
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

void add_tool_commands(const Shell& shell, QMenu& menu) {
    Toolbox& toolbox = shell.toolbox;
    auto* group = new QActionGroup(&menu);
    for (const ToolSpec& spec : tool_specs()) {
        QAction* action = group->addAction(
            add_command(shell, menu, {to_qt(spec.name), to_qt(spec.title), {QKeySequence(to_qt(spec.key))}},
                        [&toolbox, &spec] { toolbox.choose(spec.kind); }));
        shell.actions.tools.push_back(action);
        action->setCheckable(true);
        if (spec.paints) action->setToolTip(action->toolTip() + "\nFor data with two columns.");
        enable_when(shell, action, [&toolbox, &spec] { return toolbox.can_use(spec.kind); });
        QObject::connect(&toolbox, &Toolbox::changed, action,
                         [action, &toolbox, &spec] { action->setChecked(toolbox.kind() == spec.kind); });
    }
}

}  // namespace plml
