#pragma once

#include "ui/kit/qt_session.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace plml {

/// Above the view while presenting: the methods with their scores, the probe's vote, and a slider of one's
/// choice.
class PresenterBar : public SessionWidget {
public:
    explicit PresenterBar(QtSession& session);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    void offer_slider();
    void refresh();

    PerMethod<QToolButton*> methods_;
    QLabel* vote_;
    QComboBox* choice_;
    QHBoxLayout* row_;
    QWidget* slider_ = nullptr;
};

}  // namespace plml
