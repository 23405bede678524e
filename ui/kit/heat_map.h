#pragma once

#include "core/base/matrix.h"
#include "ui/kit/theme.h"

#include <QWidget>

namespace plml {

/// A table of numbers as colours. A cell can be chosen by mouse or keyboard.
class HeatMap : public QWidget {
    Q_OBJECT

public:
    struct Content {
        /// From 0 to 1, for the colour. NaN leaves a cell empty.
        Matrix shades;
        /// Shown in the cell if there is room, and in its tooltip.
        std::function<QString(Index row, Index column)> text;
        QStringList rows;
        QStringList columns;
        QString row_title;
        QString column_title;
        std::optional<QPoint> marked;
        /// What the shades 0 and 1 stand for. If these are given, there is a colour bar.
        QString low;
        QString high;
    };

    explicit HeatMap(const QString& name);

    /// It grows until every row and column has its label, and so belongs in one of these.
    QWidget* in_scroll_area();
    void show_content(Content content, const Palette& palette);
    const Content& content() const { return content_; }
    QRectF cell_rect(Index row, Index column) const;

signals:
    void chosen(int row, int column);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool event(QEvent* event) override;

private:
    std::optional<QPoint> cell_at(QPointF at) const;
    void lay_out();
    void paint_labels(QPainter& painter) const;
    void paint_colour_bar(QPainter& painter) const;

    Content content_;
    Palette palette_;
    QRectF grid_;
    double foot_ = 0;  ///< Where the labels below the grid end.
    bool upright_columns_ = true;
    bool numbered_ = false;
    QPoint focus_;
};

}  // namespace plml
