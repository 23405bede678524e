#pragma once

#include "ui/export/figure.h"

namespace plml {

/// One picture of a figure. Its legend is known at once, and it is finished only when it is painted.
class FigurePane {
public:
    FigurePane() = default;
    FigurePane(const FigurePane&) = delete;
    FigurePane& operator=(const FigurePane&) = delete;
    virtual ~FigurePane() = default;

    virtual std::vector<LegendEntry> legend() const = 0;
    virtual void paint(QPainter& painter, const Control& control) = 0;
};

// The figure must outlive these.
std::unique_ptr<FigurePane> map_pane(const Pane& pane, const QRect& cell, const Figure& figure,
                                     bool as_vectors, const Control& control);
std::unique_ptr<FigurePane> volume_pane(const Pane& pane, const QRect& cell, const Figure& figure,
                                        const Control& control);

}  // namespace plml
