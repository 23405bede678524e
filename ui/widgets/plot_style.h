#pragma once

#include "ui/style/look.h"

#include <qcustomplot.h>

namespace plml {

inline void style_plot(QCustomPlot& plot, const Look& look, std::optional<QColor> background = {}) {
    const QColor ink = to_color(look.palette.muted());
    plot.setBackground(background.value_or(to_color(look.palette.paper())));
    for (QCPAxis* axis : plot.axisRect()->axes()) {
        axis->setBasePen(QPen(to_color(look.palette.muted(), 0.6)));
        axis->setTickPen(QPen(ink));
        axis->setSubTicks(false);
        axis->setTickLength(0, 4);
        axis->setTickLabelPadding(2);
        axis->setLabelPadding(2);
        axis->setTickLabelColor(ink);
        axis->setLabelColor(to_color(look.palette.ink()));
        axis->setTickLabelFont(Look{look.palette, 0.92 * look.magnification}.font());
        axis->setLabelFont(look.font());
        axis->grid()->setPen(QPen(to_color(look.palette.muted(), 0.15)));
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
}

/// QCustomPlot reads the pixel ratio only when it is made, which is before it has a screen.
inline void replot_soon(QCustomPlot& plot) {
    plot.setBufferDevicePixelRatio(plot.devicePixelRatioF());
    plot.replot(QCustomPlot::rpQueuedReplot);
}

}  // namespace plml
