#pragma once

#include "core/interact/map_control.h"
#include "ui/map/map_painter.h"
#include "ui/map/map_renderer.h"
#include "ui/tools/view_widget.h"

namespace plml {

/// One map in the window.
class MapView : public ViewWidget {
public:
    MapView(QtSession& session, QtToolbox& toolbox);

    /// With no pane, the last picture stays.
    void set_pane(std::optional<Pane> pane);
    void refresh();

    /// Null until there is something to show.
    const MapGeometry* map_geometry() const { return control_.geometry(); }
    /// Where the map lies within this widget.
    QRect map_rect() const { return within(rect(), control_.margins()); }
    const MapRenderer& renderer() const { return renderer_; }
    /// Of the picture that is on show.
    std::vector<LegendEntry> legend() const;

protected:
    ViewControl& control() override { return control_; }
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { refresh(); }
    void showEvent(QShowEvent* /*event*/) override { refresh(); }
    void hideEvent(QHideEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    bool event(QEvent* event) override;

private:
    void paint_picture(QPainter& painter) const;
    void paint_overlay(QPainter& painter) const;

    QtToolbox& toolbox_;
    MapControl control_;
    std::optional<QPointF> hover_;
    MapRenderer renderer_;
};

}  // namespace plml
