#pragma once

#include "ui/kit/theme.h"

#include <QWidget>

class QCustomPlot;

namespace plml {

struct Chart {
    struct Series {
        QVector<double> x;
        QVector<double> y;
        QColor colour;
        double width = 1.4;
        bool dotted = false;
    };

    std::vector<Series> series;
    bool logarithmic = false;
    /// If set, both axes run from 0 to 1 under these names, and the points are joined in their own order.
    std::optional<std::array<QString, 2>> shares;
    /// A vertical line, if set.
    std::optional<double> cursor;
};

/// A small chart of lines, which fits its axes to them.
class LineChart : public QWidget {
public:
    LineChart();

    void show_chart(const Chart& chart, const FigureStyle& style);
    const Chart& chart() const { return chart_; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void show_shares(const std::array<QString, 2>& names);

    QCustomPlot* plot_;
    Chart chart_;
};

}  // namespace plml
