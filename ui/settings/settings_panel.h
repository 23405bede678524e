#pragma once

#include "ui/kit/qt_session.h"
#include "ui/kit/slider_row.h"
#include "ui/kit/widgets.h"

#include <QPushButton>

namespace plml {

/// The settings of the data, which are not the model's.
SettingSpec points_spec();
SettingSpec noise_spec();
SettingSpec holdout_spec();

/// The data and every setting, in the order of the stages.
class SettingsPanel : public SessionWidget {
public:
    explicit SettingsPanel(QtSession& session);

    /// For a drop-down about the data that needs more than the session.
    void add_below_name(QWidget* widget);

    /// The settings that have a slider, each with its own.
    const std::vector<std::pair<const SettingSpec*, SliderRow*>>& sliders() const { return sliders_; }

private:
    QWidget* add_control(const SettingSpec& spec, QWidget* section);
    QWidget* data_section();
    Project redrawn(const std::function<void(ExampleChoice&)>& change) const;
    void refresh();

    std::vector<std::pair<const SettingSpec*, SliderRow*>> sliders_;
    QLabel* summary_ = nullptr;
    QLabel* test_file_ = nullptr;
    SliderRow* points_ = nullptr;
    SliderRow* noise_ = nullptr;
    SliderRow* holdout_ = nullptr;
    /// By their section.
    std::map<QWidget*, std::vector<std::pair<const SettingSpec*, QWidget*>>> controls_;
    QPushButton* release_anchors_ = nullptr;
    Section* rare_classes_ = nullptr;
    bool minded_rare_classes_ = false;
};

}  // namespace plml
