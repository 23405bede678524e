#pragma once

#include "core/scene/map_geometry.h"
#include "ui/style/look.h"

#include <QWidget>
#include <functional>

class QCustomPlot;

namespace plml {

/// The map's axes, with one layer of paint below them and one above. It lets the pointer through to its
/// parent.
class MapPlot : public QObject {
public:
    using Paint = std::function<void(QPainter&)>;

    MapPlot(Paint below, Paint above, QWidget* parent);

    void set_axes(const MapGeometry* geometry, const QMargins& margins, const Look& look);
    void fill_parent();
    /// Soon, and once however often it is asked.
    void redraw();

private:
    QCustomPlot* plot_;
};

}  // namespace plml
