#include "ui/kit/heat_map.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollArea>
#include <QToolTip>

namespace plml {
namespace {

constexpr int longest_label = 150;

int label_room(const QFontMetrics& metrics, const QStringList& labels) {
    int widest = 0;
    for (const QString& label : labels) widest = std::max(widest, metrics.horizontalAdvance(label));
    return std::min(widest + 2, longest_label);
}

}  // namespace

HeatMap::HeatMap(const QString& name) {
    setObjectName(name);
    setAccessibleName(name);
    setFocusPolicy(Qt::StrongFocus);
}

QWidget* HeatMap::in_scroll_area() {
    auto* area = new QScrollArea;
    area->setWidget(this);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setMinimumHeight(170);
    return area;
}

void HeatMap::show_content(Content content, const Palette& palette) {
    if (content.shades.rows() != content_.shades.rows() || content.shades.cols() != content_.shades.cols())
        focus_ = {};
    content_ = std::move(content);
    palette_ = palette;
    lay_out();
    update();
}

void HeatMap::lay_out() {
    const int line = fontMetrics().height() + 4;
    const int left = line + label_room(fontMetrics(), content_.rows) + 8;
    const int column_room = label_room(fontMetrics(), content_.columns);
    // A long name may lose its end, which reads better than a turned one.
    upright_columns_ =
        (std::min(column_room, 6 * fontMetrics().averageCharWidth()) + 4) * content_.columns.size() <
        width() - left;
    const int below = line + (upright_columns_ ? line : column_room + 6);
    const int above = content_.high.isEmpty() ? 2 : line + 2;
    const int least_cell = fontMetrics().height() - 1;
    setMinimumSize(left + 4 + least_cell * static_cast<int>(content_.columns.size()),
                   above + below + least_cell * static_cast<int>(content_.rows.size()));
    grid_ = QRectF(rect()).adjusted(left, above, -4, -below);
    grid_.setHeight(std::min(grid_.height(), 60.0 * static_cast<double>(content_.shades.rows())));
    foot_ = grid_.bottom() + below;
    grid_.setWidth(std::min(grid_.width(), 170.0 * static_cast<double>(content_.shades.cols())));
    // Numbers in only some cells would draw the eye to those.
    const QSizeF cell = cell_rect(0, 0).size();
    numbered_ = cell.height() > 0.8 * fontMetrics().height();
    for (Index row = 0; row < content_.shades.rows(); ++row) {
        for (Index column = 0; numbered_ && column < content_.shades.cols(); ++column)
            numbered_ = std::isnan(content_.shades(row, column)) ||
                        fontMetrics().horizontalAdvance(content_.text(row, column)) + 4 < cell.width();
    }
}

QRectF HeatMap::cell_rect(Index row, Index column) const {
    const QSizeF cell(grid_.width() / static_cast<double>(content_.shades.cols()),
                      grid_.height() / static_cast<double>(content_.shades.rows()));
    return {grid_.topLeft() +
                QPointF(static_cast<double>(column) * cell.width(), static_cast<double>(row) * cell.height()),
            cell};
}

std::optional<QPoint> HeatMap::cell_at(QPointF at) const {
    if (content_.shades.size() == 0) return std::nullopt;
    const QSizeF cell = cell_rect(0, 0).size();
    const QPoint place(qFloor((at.x() - grid_.left()) / cell.width()),
                       qFloor((at.y() - grid_.top()) / cell.height()));
    return QRect(0, 0, static_cast<int>(content_.shades.cols()), static_cast<int>(content_.shades.rows()))
                   .contains(place)
               ? std::optional(place)
               : std::nullopt;
}

void HeatMap::paint_labels(QPainter& painter) const {
    const int line = fontMetrics().height();
    const QSizeF cell = cell_rect(0, 0).size();
    const auto write = [&](const QRectF& box, Qt::Alignment alignment, const QString& text) {
        painter.drawText(box, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine,
                         fontMetrics().elidedText(text, Qt::ElideRight, qRound(box.width())));
    };
    painter.setPen(to_color(palette_.ink()));
    for (int row = 0; row < content_.rows.size(); ++row) {
        write({line + 4.0, cell_rect(row, 0).center().y() - line, grid_.left() - line - 9, 2.0 * line},
              Qt::AlignRight, content_.rows[row]);
    }
    for (int column = 0; column < content_.columns.size(); ++column) {
        painter.save();
        painter.translate(cell_rect(0, column).center().x(), grid_.bottom() + 3);
        painter.rotate(upright_columns_ ? 0 : -90);
        const double room = foot_ - grid_.bottom() - line - 8;
        write(upright_columns_ ? QRectF(-cell.width() / 2, 0, cell.width(), line)
                               : QRectF(-room, -line, room, 2 * line),
              upright_columns_ ? Qt::AlignHCenter : Qt::AlignRight, content_.columns[column]);
        painter.restore();
    }
    painter.setPen(to_color(palette_.muted()));
    write({grid_.left(), foot_ - line - 1, grid_.width(), 1.0 * line}, Qt::AlignHCenter,
          content_.column_title);
    painter.rotate(-90);
    write({-grid_.bottom(), 0, grid_.height(), 1.0 * line}, Qt::AlignHCenter, content_.row_title);
}

void HeatMap::paint_colour_bar(QPainter& painter) const {
    constexpr int length = 90;
    const int line = fontMetrics().height();
    const int left = qRound(grid_.left()) + fontMetrics().horizontalAdvance(content_.low) + 5;
    for (int x = 0; x < length; ++x)
        painter.fillRect(left + x, 3, 1, line - 4, to_color(palette_.of_weight(x / (length - 1.0))));
    painter.setPen(to_color(palette_.muted()));
    painter.drawText(qRound(grid_.left()), fontMetrics().ascent(), content_.low);
    painter.drawText(left + length + 5, fontMetrics().ascent(), content_.high);
}

void HeatMap::paintEvent(QPaintEvent* event) {
    if (content_.shades.size() == 0) return;
    QPainter painter(this);
    painter.fillRect(grid_, to_color(palette_.paper()));

    for (Index row = 0; row < content_.shades.rows(); ++row) {
        for (Index column = 0; column < content_.shades.cols(); ++column) {
            const double shade = content_.shades(row, column);
            const QRectF box = cell_rect(row, column);
            if (std::isnan(shade) || !box.intersects(event->rect())) continue;
            painter.fillRect(box, to_color(palette_.of_weight(shade)));
            painter.setPen(to_color(shade > 0.62 ? palette_.paper() : palette_.ink()));
            if (numbered_)
                painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, content_.text(row, column));
        }
    }
    painter.setPen(QPen(to_color(palette_.of_class(1)), 3));
    if (content_.marked)
        painter.drawRect(cell_rect(content_.marked->y(), content_.marked->x()).adjusted(1, 1, -1, -1));
    // Two colours, since a cell may have either.
    for (const QPen& pen :
         {QPen(to_color(palette_.paper()), 2), QPen(to_color(palette_.ink()), 2, Qt::DotLine)}) {
        painter.setPen(pen);
        if (hasFocus()) painter.drawRect(cell_rect(focus_.y(), focus_.x()));
    }
    if (!content_.high.isEmpty()) paint_colour_bar(painter);
    paint_labels(painter);
}

void HeatMap::mousePressEvent(QMouseEvent* event) {
    const std::optional<QPoint> cell = cell_at(event->position());
    if (!cell) return;
    focus_ = *cell;
    update();
    emit chosen(cell->y(), cell->x());
}

void HeatMap::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const QPoint move((key == Qt::Key_Right) - (key == Qt::Key_Left),
                      (key == Qt::Key_Down) - (key == Qt::Key_Up));
    if (content_.shades.size() == 0 || (move.isNull() && key != Qt::Key_Return && key != Qt::Key_Space)) {
        QWidget::keyPressEvent(event);
    } else if (move.isNull()) {
        emit chosen(focus_.y(), focus_.x());
    } else {
        focus_ = cell_at(cell_rect(focus_.y() + move.y(), focus_.x() + move.x()).center()).value_or(focus_);
        update();
    }
}

bool HeatMap::event(QEvent* event) {
    if (event->type() == QEvent::Resize) lay_out();
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString text;
    if (const auto cell = cell_at(help->pos()); cell && !std::isnan(content_.shades(cell->y(), cell->x()))) {
        text = content_.row_title + ": " + content_.rows[cell->y()] + "\n" + content_.column_title + ": " +
               content_.columns[cell->x()] + "\n" + content_.text(cell->y(), cell->x());
    }
    QToolTip::showText(help->globalPos(), plain_tooltip(text), this);
    return true;
}

}  // namespace plml
