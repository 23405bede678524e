#pragma once

#include "core/project/analysis.h"
#include "ui/kit/qt_session.h"
#include "ui/settings/settings_panel.h"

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
class SliderCurves : public QObject {
public:
    SliderCurves(QtSession& session, const SettingsPanel& panel);

private:
    struct Entry {
        const SettingSpec* spec;
        CurveStrip* strip;
        /// What the finished curve is of, with its own setting at the default.
        std::optional<Project> of;
    };

    Project context_of(const Entry& entry) const;
    void mark_stale();
    void compute_next();

    QtSession& session_;
    std::vector<Entry> entries_;
    Timer rest_;
    Worker worker_;
};

}  // namespace plml
