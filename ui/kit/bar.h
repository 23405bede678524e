#pragma once

#include <QPainter>
#include <QWidget>

namespace plml {

/// A share from 0 to 1, as a thin bar.
class Bar : public QWidget {
public:
    Bar() { setMinimumSize(24, 8); }

    void show_share(double share, bool strong) {
        share_ = share;
        strong_ = strong;
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        const QRectF track(0, height() / 2.0 - 3.5, width(), 7);
        painter.setBrush(palette().color(QPalette::Mid));
        painter.drawRoundedRect(track, 2, 2);
        painter.setBrush(palette().color(strong_ ? QPalette::Highlight : QPalette::PlaceholderText));
        painter.drawRoundedRect(QRectF(track.topLeft(), QSizeF(track.width() * share_, track.height())), 2,
                                2);
    }

private:
    double share_ = 0;
    bool strong_ = false;
};

}  // namespace plml
