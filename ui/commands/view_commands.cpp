#include "ui/commands/view_commands.h"

#include "core/project/defaults.h"
#include "ui/commands/anchor_sheet_dialog.h"
#include "ui/commands/row_commands.h"
#include "ui/commands/selection_commands.h"
#include "ui/commands/volume_commands.h"

#include <QActionGroup>

namespace plml {
namespace {

void add_comparison_commands(const Shell& shell, QMenu& menu) {
    QMenu& methods = *menu.addMenu("Methods to Compare");
    methods.setToolTipsVisible(true);
    Document& document = shell.workspace.document;
    for (const Method method : all_methods) {
        QAction* action = add_command(
            shell, methods, {"compare " + to_qt(method_name(method)), to_qt(method_title(method))},
            [&document, method] { document.change_view(&ViewState::toggle_method, method); });
        action->setToolTip(plain_tooltip(to_qt(method_spec(method).help)));
        check_when(shell, action, [&document, method] { return document.view().methods.contains(method); });
    }
    const auto has_model = [shell] { return shell.workspace.shown_fit() != nullptr; };
    const auto add = [&](const Command& command, Comparison kind, void (ViewState::*turn)(bool)) {
        QAction* action = add_view_switch(
            shell, menu, command, [kind](const ViewState& view) { return view.comparison == kind; }, turn);
        enable_when(shell, action, has_model);
        return action;
    };
    shell.actions.side_by_side = add({"side-by-side", "All &Methods Side by Side", {Qt::Key_4}},
                                     Comparison::methods, &ViewState::show_methods_side_by_side);
    shell.actions.pin = add({"pin", "Pi&n This Result to Compare", {Qt::Key_2}}, Comparison::pinned,
                            &ViewState::show_pinned_result);
    QObject::connect(shell.actions.pin, &QAction::triggered, &shell.workspace, [shell] {
        if (shell.workspace.document.view().comparison == Comparison::pinned) shell.workspace.pin_shown();
    });
    enable_when(shell,
                add_command(shell, menu, {"anchor sheet", "Sheet of A&ll Anchors…"},
                            [shell] { try_reporting(shell, [&] { show_anchor_sheet(shell); }); }),
                [shell] {
                    const auto fit = shell.workspace.shown_fit();
                    return fit && fit->model().anchors.rows() > 1;
                });
    QAction* emphasis = add_command(shell, menu, {"emphasis", "Show What Sliders and Sta&ges Change"}, [] {});
    emphasis->setCheckable(true);
    emphasis->setChecked(true);
    QObject::connect(emphasis, &QAction::toggled, &shell.workspace, &Workspace::emphasise_changes);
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
            const Settings old = std::exchange(project.settings, default_settings(project));
            project.settings.scale = old.scale;
            project.settings.pca = old.pca;
            project.settings.seed = old.seed;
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

void add_tool_commands(const Shell& shell, QMenu& menu) {
    Toolbox& toolbox = shell.toolbox;
    auto* group = new QActionGroup(&menu);
    for (const ToolSpec& spec : tool_specs()) {
        QAction* action = group->addAction(
            add_command(shell, menu, {to_qt(spec.name), to_qt(spec.title), {QKeySequence(to_qt(spec.key))}},
                        [&toolbox, &spec] { toolbox.choose(spec.kind); }));
        shell.actions.tools.push_back(action);
        action->setCheckable(true);
        if (spec.paints)
            action->setToolTip(action->toolTip() +
                               "\nFor data with two columns, or with three on the slice plane.");
        enable_when(shell, action, [&toolbox, &spec] { return toolbox.can_use(spec.kind); });
        QObject::connect(&toolbox, &Toolbox::changed, action,
                         [action, &toolbox, &spec] { action->setChecked(toolbox.kind() == spec.kind); });
    }
}

}  // namespace plml
