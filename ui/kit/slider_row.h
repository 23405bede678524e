#pragma once

#include "core/interact/sliders.h"
#include "core/learn/settings.h"
#include "ui/kit/widgets.h"

#include <QLineEdit>
#include <QSlider>

namespace plml {

/// A number with its name, its symbol, a slider, a field to type in and a reset.
class SliderRow : public QWidget {
    Q_OBJECT

public:
    /// A spec with no slider range gives only the field.
    explicit SliderRow(SettingSpec spec);

    const SettingSpec& spec() const { return spec_; }
    /// Emits nothing.
    void show_value(double value, double usual);
    /// For a button beside the name, and for a strip below the slider.
    void add_button(QToolButton* button);
    void add_strip(QWidget* strip);
    /// Where a value lies along the slider, from 0 to 1.
    double place_of(double value) const;

signals:
    void chosen(double value);
    void drag_started();
    void drag_ended();
    void hovered(bool inside);
    void refused(const QString& message);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void enterEvent(QEnterEvent* /*event*/) override { emit hovered(true); }
    void leaveEvent(QEvent* /*event*/) override { emit hovered(false); }

private:
    void choose_position(int position);
    void choose_text();

    SettingSpec spec_;
    SliderStops stops_{spec_};
    QSlider* slider_;
    QLineEdit* field_ = new QLineEdit;
    QToolButton* reset_;
    QHBoxLayout* heading_;
    double value_ = 0;
    double usual_ = 0;
};

}  // namespace plml
