#include "ui/window/toolbar.h"

#include "ui/tools/toolbox.h"

#include <QToolButton>

namespace plml {

QToolBar* make_toolbar(const Actions& actions) {
    auto* bar = new QToolBar("Toolbar");
    bar->setObjectName("toolbar");
    bar->setMovable(false);
    bar->setIconSize({19, 19});
    const auto add = [bar](Qt::ToolButtonStyle style, std::initializer_list<QAction*> group) {
        for (QAction* action : group) {
            bar->addAction(action);
            auto* button = static_cast<QToolButton*>(bar->widgetForAction(action));
            button->setPopupMode(QToolButton::InstantPopup);
            button->setToolButtonStyle(style);
        }
    };
    constexpr Qt::ToolButtonStyle named = Qt::ToolButtonTextBesideIcon;
    constexpr Qt::ToolButtonStyle icon = Qt::ToolButtonIconOnly;
    add(named, {actions.open, actions.examples, actions.lessons});
    add(icon, {actions.save});
    bar->addSeparator();
    add(icon, {actions.undo, actions.redo});
    bar->addSeparator();
    for (const ToolSpec& tool : tool_specs())
        add(tool.kind == ToolKind::probe ? named : icon,
            {actions.tools.at(static_cast<std::size_t>(tool.kind))});
    bar->addSeparator();
    add(icon, {actions.fit});
    add(named, {actions.three_d, actions.plane, actions.map_beside, actions.viewpoint});
    add(icon, {actions.side_by_side, actions.pin});
    bar->addSeparator();
    add(named, {actions.play});
    bar->addSeparator();
    add(icon, {actions.table});
    add(named, {actions.analyse});
    return bar;
}

}  // namespace plml
