#include "ui/plot2d/map_plot.h"

#include "ui/plot2d/map_painter.h"
#include "ui/widgets/plot_style.h"

namespace plml {
namespace {

class PaintedLayer final : public QCPLayerable {
public:
    PaintedLayer(QCustomPlot* plot, const QString& layer, MapPlot::Paint paint)
        : QCPLayerable(plot, layer), paint_(std::move(paint)) {}

protected:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(false); }
    QRect clipRect() const override { return mParentPlot->viewport().translated(0, 1); }
    void draw(QCPPainter* painter) override { paint_(*painter); }

private:
    MapPlot::Paint paint_;
};

void show_axis(QCPAxis& axis, const QString& name, double low, double high, double pixels, bool ticked,
               const Look& look) {
    auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    // Ticks are placed by their share of the axis, since QCustomPlot refuses ranges that are very narrow or
    // wide.
    for (const auto& [value, text] :
         map_ticks(low, high, pixels, axis.orientation() == Qt::Horizontal, look)) {
        if (ticked) ticker->addTick((value - low) / (high - low), to_qt(text));
    }
    axis.setTicker(ticker);
    axis.setRange(0, 1);
    axis.setLabel(ticked ? name : QString());
}

}  // namespace

MapPlot::MapPlot(Paint below, Paint above, QWidget* parent)
    : QObject(parent), plot_(new QCustomPlot(parent)) {
    plot_->setAttribute(Qt::WA_TransparentForMouseEvents);
    plot_->setFocusPolicy(Qt::NoFocus);
    plot_->axisRect()->setAutoMargins(QCP::msNone);
    // One buffer is quicker than the usual two, since every change redraws all.
    plot_->layer("overlay")->setMode(QCPLayer::lmLogical);
    for (QCPAxis* axis : plot_->axisRect()->axes()) {
        axis->setVisible(true);
        axis->grid()->setVisible(false);
    }
    plot_->xAxis2->setTicks(false);
    plot_->yAxis2->setTicks(false);
    new PaintedLayer(plot_, "main", std::move(below));
    new PaintedLayer(plot_, "overlay", std::move(above));
}

void MapPlot::set_axes(const MapGeometry* geometry, const QMargins& margins, const Look& look) {
    style_plot(*plot_, look);
    plot_->axisRect()->setMargins(margins);
    for (QCPAxis* axis : plot_->axisRect()->axes()) axis->setVisible(geometry != nullptr);
    if (geometry) {
        const Projection& projection = geometry->projection();
        const Area& area = geometry->area();
        show_axis(*plot_->xAxis, to_qt(projection.axes()[0].name), area.left, area.right, geometry->width(),
                  !geometry->warped(), look);
        show_axis(*plot_->yAxis, to_qt(projection.axes()[1].name), area.bottom, area.top, geometry->height(),
                  !geometry->warped() && !projection.is_line(), look);
    }
    redraw();
}

void MapPlot::fill_parent() {
    plot_->setGeometry(plot_->parentWidget()->rect());
}

void MapPlot::redraw() {
    replot_soon(*plot_);
}

}  // namespace plml
