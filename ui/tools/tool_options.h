#pragma once

#include "ui/kit/qt_session.h"
#include "ui/tools/toolbox.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QSlider>
#include <QToolButton>
#include <QVariantAnimation>

namespace plml {

/// Above the view: how to use the tool in hand, and its class, size or warp.
class ToolOptions : public SessionWidget {
public:
    ToolOptions(QtSession& session, Toolbox& toolbox);

private:
    QWidget* class_controls();
    QWidget* warp_controls();
    void set_warp(double warp);
    void refresh();
    void refresh_classes();

    Toolbox& toolbox_;
    QLabel* hint_;
    QHBoxLayout* palette_ = nullptr;
    QComboBox* more_classes_ = nullptr;
    std::vector<QToolButton*> class_buttons_;
    QSlider* size_;
    QCheckBox* sparse_;
    QSlider* warp_ = nullptr;
    QPushButton* morph_ = nullptr;
    QVariantAnimation animation_;
};

}  // namespace plml
