#pragma once

#include "core/project/analysis.h"
#include "ui/kit/qt_session.h"
#include "ui/kit/slider_row.h"

namespace plml {

/// Under a slider: cross-validated accuracy over the slider's range.
class CurveStrip : public QWidget {
public:
    explicit CurveStrip(const SliderRow& row);

    /// Pairs of a value and its accuracy.
    const std::vector<Point2>& curve() const { return curve_; }
    void show_curve(std::vector<Point2> curve, bool current);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const SliderRow& row_;
    std::vector<Point2> curve_;
    bool current_ = false;
};

/// Gives each tunable slider a button for its curve, and keeps the open curves true to the other settings.
void add_slider_curves(QtSession& session, QWidget& panel);

}  // namespace plml
