#pragma once

#include "ui/map/map_view.h"
#include "ui/volume/volume_view.h"

#include <QGridLayout>
#include <QSplitter>

namespace plml {

class LegendBar;

/// The middle of the window: one 3D view or several, one map or several, and the legend.
class ViewArea : public SessionWidget {
public:
    ViewArea(QtSession& session, QtToolbox& toolbox);

    MapView& map(std::size_t index = 0) const { return *maps_.at(index); }
    VolumeView& volume(std::size_t index = 0) const { return *volumes_.at(index); }

    /// Moves the legend to another layout, or with null back under the views.
    void place_legend(QLayout* elsewhere);

    void zoom(double factor);
    void fit();
    void take_focus() const { frame().shows_3d() ? volume().setFocus() : map().setFocus(); }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    MapView* add_map();
    void add_volume();
    void show_volumes(std::size_t count);
    void show_legend();
    void arrange(const std::vector<Pane>& panes);
    void split_beside_volume(const Pane& pane);

    QtToolbox& toolbox_;
    QSplitter* splitter_ = new QSplitter;
    QWidget* volume_holder_ = new QWidget;
    QGridLayout* volume_grid_ = new QGridLayout(volume_holder_);
    std::vector<VolumeView*> volumes_;
    QWidget* map_holder_ = new QWidget;
    QGridLayout* grid_ = new QGridLayout(map_holder_);
    std::vector<MapView*> maps_;
    int columns_ = 0;
    LegendBar* legend_;
    std::weak_ptr<const PlacedRows> split_for_;
};

}  // namespace plml
