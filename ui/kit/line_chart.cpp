#include "ui/kit/line_chart.h"

#include "core/scene/projection.h"
#include "ui/kit/widgets.h"

#include <qcustomplot.h>

#include <QApplication>

namespace plml {
namespace {

void style_plot(QCustomPlot& plot, const FigureStyle& style, const QColor& background) {
    const QColor ink = to_color(style.palette.muted());
    plot.setBackground(background);
    for (QCPAxis* axis : plot.axisRect()->axes()) {
        axis->setBasePen(QPen(to_color(style.palette.muted(), 0.6)));
        axis->setTickPen(QPen(ink));
        axis->setSubTicks(false);
        axis->setTickLength(0, 4);
        axis->setTickLabelPadding(2);
        axis->setLabelPadding(2);
        axis->setTickLabelColor(ink);
        axis->setLabelColor(to_color(style.palette.ink()));
        axis->setTickLabelFont(FigureStyle{style.palette, 0.92 * style.magnification}.font());
        axis->setLabelFont(style.font());
        axis->grid()->setPen(QPen(to_color(style.palette.muted(), 0.15)));
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
}

/// QCustomPlot reads the pixel ratio only when it is made, which is before it has a screen.
void replot_soon(QCustomPlot& plot) {
    plot.setBufferDevicePixelRatio(plot.devicePixelRatioF());
    plot.replot(QCustomPlot::rpQueuedReplot);
}

QSharedPointer<QCPAxisTicker> value_ticker(const QCPRange& range, bool logarithmic) {
    auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    if (!logarithmic || range.upper < 30 * range.lower) {
        for (const auto& [value, text] : axis_ticks(range.lower, range.upper, 2.5))
            ticker->addTick(value, QString::number(value, 'g', 4));
        return ticker;
    }
    const int stride = range.upper > 3000 * range.lower ? 2 : 1;
    for (int power = static_cast<int>(std::floor(std::log10(range.upper)));
         std::pow(10, power) >= range.lower; power -= stride) {
        ticker->addTick(std::pow(10, power), std::abs(power) < 4 ? QString::number(std::pow(10, power))
                                                                 : QString("1e%1").arg(power));
    }
    return ticker;
}

/// Wide, smooth lines are slow to draw. A solver's curve bends early, so later points can be far apart.
QVector<double> thinned(const QVector<double>& values) {
    QVector<double> kept;
    for (qsizetype i = 0; i + 1 < values.size(); i += 1 + i / 8) kept << values[i];
    if (!values.empty()) kept << values.back();
    return kept;
}

}  // namespace

LineChart::LineChart() : plot_(new QCustomPlot(this)) {
    setLayout(column_of({plot_}, {}));
    plot_->setFocusPolicy(Qt::NoFocus);
    plot_->axisRect()->setAutoMargins(QCP::msNone);
    plot_->axisRect()->setMargins({38, 5, 10, 20});
    plot_->xAxis->grid()->setVisible(false);
    plot_->layer("overlay")->setMode(QCPLayer::lmLogical);
    setMinimumHeight(52);
}

void LineChart::show_chart(const Chart& chart, const FigureStyle& style) {
    chart_ = chart;
    // The widget's own palette hears of a new theme only later.
    style_plot(*plot_, {style.palette, 0.95}, QApplication::palette().color(QPalette::Window));
    plot_->clearPlottables();
    plot_->clearItems();
    if (chart.shares) {
        show_shares(*chart.shares);
        return;
    }
    QCPRange x(0, 1);
    double low = std::numeric_limits<double>::infinity();
    double high = 0;
    double highest_end = 0;
    for (const Chart::Series& series : chart.series) {
        QVector<double> y = series.y;
        for (double& value : y) {
            if (!std::isfinite(value) || (chart.logarithmic && value < 1e-200)) value = std::nan("");
            low = std::min(low, value);
            high = std::max(high, value);
        }
        if (!series.x.empty()) {
            x.expand(series.x.back());
            highest_end = std::max(highest_end, y.back());
        }
        QCPGraph* graph = plot_->addGraph();
        graph->setData(thinned(series.x), thinned(y), true);
        graph->setPen(QPen(series.colour, series.width, series.dotted ? Qt::DotLine : Qt::SolidLine));
        if (y.size() == 1) graph->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, 5));
    }
    // A term that starts from nothing must not squeeze the rest, and where the curves end must be in view.
    const double floor = highest_end > 0 ? std::min(1e-4 * high, 1e-2 * highest_end) : 1e-4 * high;
    const QCPRange y = high > 0 ? QCPRange(std::max(low, floor) / 1.2, high * 1.2) : QCPRange(1, 10);
    plot_->yAxis->setScaleType(chart.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    plot_->yAxis->setRange(y);
    plot_->yAxis->setTicker(value_ticker(y, chart.logarithmic));
    plot_->xAxis->setRange(x);
    plot_->xAxis->setTicker(value_ticker({0, std::max(x.upper, 2.5)}, false));
    for (QCPAxis* axis : {plot_->xAxis, plot_->yAxis}) axis->setVisible(high > 0);
    if (chart.cursor) {
        auto* line = new QCPItemStraightLine(plot_);
        line->point1->setCoords(*chart.cursor, y.lower);
        line->point2->setCoords(*chart.cursor, y.upper);
        line->setPen(QPen(to_color(style.palette.highlight()), 2));
    }
    replot_soon(*plot_);
}

void LineChart::show_shares(const std::array<QString, 2>& names) {
    for (const Chart::Series& series : chart_.series) {
        auto* curve = new QCPCurve(plot_->xAxis, plot_->yAxis);
        curve->setData(series.x, series.y);
        curve->setPen(QPen(series.colour, series.width, series.dotted ? Qt::DotLine : Qt::SolidLine));
    }
    plot_->axisRect()->setAutoMargins(QCP::msAll);
    plot_->xAxis->setLabel(names[0]);
    plot_->yAxis->setLabel(names[1]);
    for (QCPAxis* axis : {plot_->xAxis, plot_->yAxis}) axis->setRange(-0.02, 1.02);
    replot_soon(*plot_);
}

void LineChart::showEvent(QShowEvent* /*event*/) {
    replot_soon(*plot_);
}

}  // namespace plml
