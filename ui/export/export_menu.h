#pragma once

#include "ui/export/figure.h"
#include "ui/files/file_menu.h"
#include "ui/kit/menu.h"
#include "ui/tools/toolbox.h"

namespace plml {

/// Everything that takes results out of the window.
class ExportMenu : public QObject {
public:
    ExportMenu(const Menu& file_menu, FileMenu& files, const QtToolbox& toolbox, VolumeRenderer& volumes);

    /// Of what the window shows.
    Figure figure(const FigureOptions& options = {}) const;
    /// False in 3D without OpenGL.
    bool can_draw() const { return !session_.frame().shows_3d() || volumes_.available(); }
    /// For the table at `input`.
    void write_predictions(const Path& input, const Path& path);

private:
    void export_figure();
    void export_animation();
    void export_web_page();
    void add_table_items(const Menu& menu);
    /// Where flags will not do, the command reads the project file `saved`.
    void copy_command(const Path& saved);

    Menu menu_;
    QtSession& session_;
    FileMenu& files_;
    const QtToolbox& toolbox_;
    VolumeRenderer& volumes_;
    QAction* all_rows_ = nullptr;
    /// The dialogs start as they were last left.
    FigureOptions figure_options_{.size = {1920, 1080}};
    FigureOptions animation_options_{.size = {880, 520}};
};

/// A small map of each anchor's weight, in a dialog. Choosing one shows its field in the window.
void add_anchor_sheet_item(const Menu& menu);

}  // namespace plml
