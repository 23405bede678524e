#pragma once

#include "core/scene/drawing.h"
#include "ui/kit/theme.h"

#include <QPainter>
#include <optional>

namespace plml {

/// Paints the layers' legend entries, in rows that wrap.
class Legend {
public:
    Legend() = default;
    Legend(std::vector<LegendEntry> entries, const FigureStyle& style);

    double height_for(double width) const;
    void paint(QPainter& painter, const QRectF& area) const;
    /// The class whose entry is at this place, within an area of this width.
    std::optional<int> class_at(QPointF at, double width) const;
    const QStringList& texts() const { return texts_; }

private:
    std::vector<QRectF> places(double width) const;

    std::vector<LegendEntry> entries_;
    QStringList texts_;  ///< As shown: a long class name is cut.
    FigureStyle style_;
};

}  // namespace plml
