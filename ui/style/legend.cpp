#include "ui/style/legend.h"

#include "core/base/text.h"
#include "ui/style/glyphs.h"

#include <QFontMetricsF>
#include <algorithm>

namespace plml {

Legend::Legend(const Snapshot& snapshot, const ViewState& view, const Look& look) : look_(look) {
    add_classes(*snapshot.placed, view);
    if (!snapshot.fit()) return;
    add_points(snapshot, view);
    add_model(snapshot, view);
    add_overlay(snapshot, view);
}

void Legend::add_classes(const PlacedRows& placed, const ViewState& view) {
    constexpr int most_classes = 30;
    const QFontMetricsF metrics(look_.font());
    const int count = static_cast<int>(placed.schema.classes.size());
    for (int label = 0; label < std::min(count, most_classes); ++label) {
        const auto glyph = [look = look_, label,
                            tinted = view.layers.has(Layer::regions) && !view.layers.has(Layer::weights) &&
                                     (!view.three_d || view.plane.shown)](QPainter& painter,
                                                                          const QRectF& box) {
            if (tinted) painter.fillRect(box, to_color(look.palette.region(label)));
            draw_point(painter, look, box.center(), label, MarkKind::training, 3.8);
        };
        const QString name =
            metrics.elidedText(to_qt(printable(placed.schema.classes[label])), Qt::ElideRight,
                               (count > 6 ? 110 : 280) * look_.magnification);
        entries_.push_back({name, glyph, 18, label, std::ranges::count(view.hidden_classes, label) > 0});
    }
    if (count > most_classes)
        entries_.push_back({QString("and %1 more classes").arg(count - most_classes), {}, 0});
}

void Legend::add_points(const Snapshot& snapshot, const ViewState& view) {
    if (snapshot.placed->scored_rows() == 0) return;
    const auto add = [&](const QString& text, MarkKind kind) {
        entries_.push_back({text, [look = look_, kind](QPainter& painter, const QRectF& box) {
                                draw_point(painter, look, box.center(), 0, kind, 3.6);
                            }});
    };
    if (view.layers.has(Layer::held_out)) add("held out", MarkKind::held_out);
    if (view.layers.has(Layer::errors)) add("misclassified", MarkKind::error);
    if (!view.layers.has(Layer::changes)) return;
    add("fixed, against " + to_qt(method_title(view.baseline)), MarkKind::fixed);
    add("broken", MarkKind::broken);
}

void Legend::add_outline(const QString& text, const QPen& pen, double squash) {
    const auto glyph = [pen, squash](QPainter& painter, const QRectF& box) {
        painter.setPen(pen);
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(box.center(), box.width() / 2 - 1, squash * (box.width() / 2 - 1));
    };
    entries_.push_back({text, glyph, squash < 1 ? 26.0 : 16.0});
}

void Legend::add_weight_scale(int anchor) {
    const auto glyph = [look = look_, anchor](QPainter& painter, const QRectF& box) {
        const double digit = 12 * look.magnification;
        const QRectF bar = box.adjusted(digit, 2, -digit, -2);
        constexpr int steps = 24;
        const int hues = anchor < 0 ? 3 : 1;
        for (int hue = 0; hue < hues; ++hue) {
            for (int i = 0; i < steps; ++i) {
                const double weight = i / (steps - 1.0);
                const QRectF cell(bar.left() + i * bar.width() / steps, bar.top() + hue * bar.height() / hues,
                                  bar.width() / steps + 0.6, bar.height() / hues + 0.3);
                painter.fillRect(cell, to_color(anchor < 0 ? look.palette.of_anchor(hue, weight)
                                                           : look.palette.of_weight(weight)));
            }
        }
        painter.setPen(to_color(look.palette.muted()));
        painter.drawText(box, Qt::AlignLeft | Qt::AlignVCenter, "0");
        painter.drawText(box, Qt::AlignRight | Qt::AlignVCenter, "1");
    };
    entries_.push_back({anchor < 0 ? QString("weight of the strongest anchor")
                                   : QString("weight of anchor %1").arg(anchor + 1),
                        glyph, 100});
}

void Legend::add_model(const Snapshot& snapshot, const ViewState& view) {
    const LayerSet& layers = view.layers;
    const Model& model = snapshot.fit()->model();
    const Look look = look_;
    const auto add_anchor = [&](const QString& text, bool pinned) {
        entries_.push_back({text, [look, pinned](QPainter& painter, const QRectF& box) {
                                draw_anchor(painter, look, box.center(), pinned);
                            }});
    };
    const auto add_line = [&](const QString& text, const QPen& pen) {
        entries_.push_back({text, [pen](QPainter& painter, const QRectF& box) {
                                painter.setPen(pen);
                                painter.drawLine(box.bottomLeft() + QPointF(2, -3),
                                                 box.topRight() + QPointF(-2, 3));
                            }});
    };
    if (layers.has(Layer::anchors) && (model.anchors.rows() > 1 || view.comparison != Comparison::none))
        add_anchor("anchor", false);
    if (layers.has(Layer::anchors) && !snapshot.fit()->training->pinned_at.empty())
        add_anchor("pinned", true);
    if (layers.has(Layer::ellipses)) {
        add_outline(
            view.ellipse_place == EllipsePlace::basis ? "basis metric" : "local metric: long where lenient",
            ellipse_pen(look, false), 0.38);
        if (view.ellipse_place == EllipsePlace::basis || view.true_size || model.settings.floor < 0.02) {
            add_outline("longer than drawn", ellipse_pen(look, true), 0.38);
        }
    }
    if (layers.has(Layer::weights)) add_weight_scale(view.anchor < model.anchors.rows() ? view.anchor : -1);
    if (layers.has(Layer::weights) && layers.has(Layer::regions) && !view.three_d)
        add_line("class border", QPen(to_color(look.palette.muted()), 1.5));
    if (layers.has(Layer::regions) && view.three_d) {
        entries_.push_back({"border between classes", [look](QPainter& painter, const QRectF& box) {
                                painter.setPen(to_color(look.palette.of_class(0), 0.6));
                                painter.setBrush(to_color(look.palette.of_class(0), 0.2));
                                const QPointF lean(box.width() / 4, 0);
                                painter.drawPolygon(QPolygonF({box.topLeft() + lean, box.topRight(),
                                                               box.bottomRight() - lean, box.bottomLeft()}));
                            }});
    }
    if (layers.has(Layer::graph)) add_line("neighbour link", edge_pen(look));
    if (layers.has(Layer::disagreement) && !view.three_d)
        add_line("differs from " + to_qt(method_title(view.baseline)),
                 QPen(to_color(look.palette.highlight(), 0.6), 4));
}

void Legend::add_overlay(const Snapshot& snapshot, const ViewState& view) {
    if (!view.probe.empty()) {
        add_outline("probe's neighbours", overlay_pen(look_, Pen::local), 0.38);
        add_outline("Euclidean neighbours", overlay_pen(look_, Pen::euclidean), 1);
    }
    if (view.selection.size() != 1 || snapshot.project.settings.method == Method::euclidean) return;
    if (snapshot.placed->find(view.selection[0]).value_or(snapshot.placed->size()) >=
        snapshot.placed->training_rows)
        return;
    add_outline("targets and their reach", overlay_pen(look_, Pen::target), 1);
    add_outline("impostor", overlay_pen(look_, Pen::impostor), 1);
    add_outline("impostor within the margin", overlay_pen(look_, Pen::violated), 1);
    add_outline("margin", overlay_pen(look_, Pen::margin), 0.38);
}

std::vector<QRectF> Legend::places(double width) const {
    const QFontMetricsF metrics(look_.font());
    const double unit = look_.magnification;
    std::vector<QRectF> boxes;
    QPointF next(8 * unit, 2 * unit);
    for (const Entry& entry : entries_) {
        const QSizeF size((entry.glyph_width + 6) * unit + metrics.horizontalAdvance(entry.text), 17 * unit);
        if (!boxes.empty() && next.x() + size.width() > width - 4) next = {8 * unit, next.y() + 20 * unit};
        boxes.emplace_back(next, size);
        next.rx() += size.width() + 13 * unit;
    }
    return boxes;
}

double Legend::height_for(double width) const {
    return entries_.empty() ? 0 : places(width).back().bottom() + 5 * look_.magnification;
}

void Legend::paint(QPainter& painter, const QRectF& area) const {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(look_.font());
    const std::vector<QRectF> boxes = places(area.width());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const Entry& entry = entries_[i];
        const QRectF box = boxes[i].translated(area.topLeft());
        const double glyph_width = entry.glyph_width * look_.magnification;
        painter.setOpacity(entry.hidden ? 0.35 : 1);
        if (entry.glyph) entry.glyph(painter, QRectF(box.topLeft(), QSizeF(glyph_width, box.height())));
        painter.setPen(to_color(look_.palette.ink()));
        painter.drawText(box.adjusted(glyph_width + 4 * look_.magnification, 0, 20, 0),
                         Qt::AlignVCenter | Qt::TextSingleLine, entry.text);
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

QStringList Legend::texts() const {
    QStringList texts;
    for (const Entry& entry : entries_) texts << entry.text;
    return texts;
}

}  // namespace plml
