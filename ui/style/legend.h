#pragma once

#include "core/live/snapshot.h"
#include "ui/style/look.h"

#include <QPainter>

namespace plml {

/// Names the classes and every kind of mark on show, in rows that wrap.
class Legend {
public:
    Legend() = default;
    Legend(const Snapshot& snapshot, const ViewState& view, const Look& look);

    double height_for(double width) const;
    void paint(QPainter& painter, const QRectF& area) const;
    /// The class whose entry is at this place, within an area of this width.
    std::optional<int> class_at(QPointF at, double width) const;
    QStringList texts() const;

private:
    using Glyph = std::function<void(QPainter&, const QRectF&)>;

    struct Entry {
        QString text;
        Glyph glyph;
        double glyph_width = 18;
        int label = -1;
        bool hidden = false;
    };

    void add_classes(const PlacedRows& placed, const ViewState& view);
    void add_points(const Snapshot& snapshot, const ViewState& view);
    void add_model(const Snapshot& snapshot, const ViewState& view);
    void add_weight_scale(int anchor);
    void add_overlay(const Snapshot& snapshot, const ViewState& view);
    void add_outline(const QString& text, const QPen& pen, double squash);
    std::vector<QRectF> places(double width) const;

    Look look_;
    std::vector<Entry> entries_;
};

}  // namespace plml
