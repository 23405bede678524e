#include "ui/kit/legend.h"

#include "ui/kit/drawing_painter.h"

#include <algorithm>

namespace plml {

namespace {

/// The room for a number at one end of a scale.
double end_width(const std::string& number) {
    return 5 + 7 * static_cast<double>(number.size());
}

double swatch_width(const LegendEntry& entry) {
    if (entry.swatches.empty()) return 0;
    const Swatch& swatch = entry.swatches.front();
    if (const auto* ellipse = std::get_if<EllipseSwatch>(&swatch)) return ellipse->round ? 16 : 26;
    const auto* scale = std::get_if<ScaleSwatch>(&swatch);
    return scale ? end_width(scale->low) + 76 + end_width(scale->high) : 18;
}

struct SwatchPainter {
    QPainter& painter;
    const FigureStyle& style;
    QRectF box;

    void operator()(const TintSwatch& tint) const { painter.fillRect(box, to_color(tint.colour)); }

    void operator()(const Symbol& symbol) const { draw_symbol(painter, style, box.center(), symbol); }

    void operator()(const LineSwatch& line) const {
        painter.setPen(to_pen(line.stroke, style));
        painter.drawLine(box.bottomLeft() + QPointF(2, -3), box.topRight() + QPointF(-2, 3));
    }

    void operator()(const EllipseSwatch& ellipse) const {
        const double radius = box.width() / 2 - 1;
        painter.setPen(to_pen(ellipse.stroke, style));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(box.center(), radius, (ellipse.round ? 1 : 0.38) * radius);
    }

    /// A leaning sheet, in a strip for each colour.
    void operator()(const SurfaceSwatch& surface) const {
        const QPointF lean(box.width() / 4, 0);
        const QPointF strip = 3 * lean / static_cast<double>(surface.colours.size());
        QPointF top = box.topLeft() + lean;
        QPointF bottom = box.bottomLeft();
        for (const Rgb& colour : surface.colours) {
            painter.setPen(to_color(colour, 0.6));
            painter.setBrush(to_color(colour, surface.filled ? 0.3 : 0));
            painter.drawPolygon(QPolygonF({top, top + strip, bottom + strip, bottom}));
            top += strip;
            bottom += strip;
        }
    }

    void operator()(const ScaleSwatch& scale) const {
        const QRectF bar = box.adjusted(end_width(scale.low) * style.magnification, 2,
                                        -end_width(scale.high) * style.magnification, -2);
        const double height = bar.height() / static_cast<double>(scale.ramps.size());
        for (int row = 0; const std::vector<Rgb>& ramp : scale.ramps) {
            const double width = bar.width() / static_cast<double>(ramp.size());
            // The cells overlap a little, or seams would show between them.
            for (int i = 0; i < std::ssize(ramp); ++i)
                painter.fillRect(
                    QRectF(bar.left() + i * width, bar.top() + row * height, width + 0.6, height + 0.3),
                    to_color(ramp[i]));
            ++row;
        }
        painter.setPen(to_color(style.palette.muted()));
        painter.drawText(box, Qt::AlignLeft | Qt::AlignVCenter, to_qt(scale.low));
        painter.drawText(box, Qt::AlignRight | Qt::AlignVCenter, to_qt(scale.high));
    }
};

}  // namespace

Legend::Legend(std::vector<LegendEntry> entries, const FigureStyle& style)
    : entries_(std::move(entries)), style_(style) {
    const auto classes =
        std::ranges::count_if(entries_, [](const LegendEntry& entry) { return entry.label >= 0; });
    const double longest_name = (classes > 6 ? 110 : 280) * style.magnification;
    const QFontMetricsF metrics(style.font());
    for (const LegendEntry& entry : entries_)
        texts_ << (entry.label >= 0 ? metrics.elidedText(to_qt(entry.text), Qt::ElideRight, longest_name)
                                    : to_qt(entry.text));
}

std::vector<QRectF> Legend::places(double width) const {
    const QFontMetricsF metrics(style_.font());
    const double unit = style_.magnification;
    std::vector<QRectF> boxes;
    QPointF next(8 * unit, 2 * unit);
    for (const LegendEntry& entry : entries_) {
        const double swatch = (swatch_width(entry) + 6) * unit;
        const double text = metrics.horizontalAdvance(texts_[std::ssize(boxes)]);
        // A text that is wider than the legend gets a second line.
        const QSizeF size = swatch + text > width - 8 * unit ? QSizeF(width - 8 * unit, 34 * unit)
                                                             : QSizeF(swatch + text, 17 * unit);
        if (!boxes.empty() && next.x() + size.width() > width - 4)
            next = {8 * unit, boxes.back().bottom() + 3 * unit};
        boxes.emplace_back(next, size);
        next.rx() += size.width() + 13 * unit;
    }
    return boxes;
}

double Legend::height_for(double width) const {
    return entries_.empty() ? 0 : places(width).back().bottom() + 5 * style_.magnification;
}

void Legend::paint(QPainter& painter, const QRectF& area) const {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(style_.font());
    const std::vector<QRectF> boxes = places(area.width());
    for (int i = 0; i < std::ssize(boxes); ++i) {
        const LegendEntry& entry = entries_[i];
        const QRectF box = boxes[i].translated(area.topLeft());
        const double width = swatch_width(entry) * style_.magnification;
        painter.setOpacity(entry.hidden ? 0.35 : 1);
        for (const Swatch& swatch : entry.swatches)
            std::visit(SwatchPainter{painter, style_,
                                     QRectF(box.topLeft(), QSizeF(width, 17 * style_.magnification))},
                       swatch);
        painter.setPen(to_color(style_.palette.ink()));
        const bool wraps = box.height() > 20 * style_.magnification;
        painter.drawText(box.adjusted(width + 4 * style_.magnification, 0, wraps ? 0 : 20, 0),
                         Qt::AlignVCenter | (wraps ? Qt::TextWordWrap : Qt::TextSingleLine), texts_[i]);
    }
    painter.restore();
}

std::optional<int> Legend::class_at(QPointF at, double width) const {
    const std::vector<QRectF> boxes = places(width);
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        if (entries_[i].label >= 0 && boxes[i].contains(at)) return entries_[i].label;
    }
    return std::nullopt;
}

}  // namespace plml
