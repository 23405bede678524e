#pragma once

#include <QAction>
#include <vector>

namespace plml {

/// The actions that appear outside their own menu too: on the toolbar, in a bar, or in a side window. Each
/// group of commands fills in its own.
struct Actions {
    QAction* open = nullptr;
    QAction* examples = nullptr;
    QAction* lessons = nullptr;
    QAction* save = nullptr;
    QAction* export_animation = nullptr;
    QAction* quit = nullptr;
    QAction* undo = nullptr;
    QAction* redo = nullptr;
    QAction* fit = nullptr;
    QAction* train_on_classes = nullptr;
    QAction* three_d = nullptr;
    QAction* plane = nullptr;
    QAction* map_beside = nullptr;
    QAction* viewpoint = nullptr;
    QAction* side_by_side = nullptr;
    QAction* pin = nullptr;
    QAction* table = nullptr;
    QAction* play = nullptr;
    QAction* analyse = nullptr;
    QAction* guide = nullptr;
    /// In the order of `ToolKind`.
    std::vector<QAction*> tools;
    std::vector<QAction*> analysis_pages;
};

}  // namespace plml
