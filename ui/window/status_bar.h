#pragma once

#include "ui/kit/qt_session.h"

#include <QLabel>
#include <QProgressBar>
#include <QProgressDialog>
#include <QStatusBar>
#include <QToolButton>

namespace plml {

/// What is being done, how far it is, a way to cancel it, and the warnings.
class StatusBar : public QStatusBar {
public:
    explicit StatusBar(QtSession& session);

private:
    void refresh();
    void show_task(const Activity& activity);
    QString resting_text() const;
    QStringList warnings() const;

    QtSession& session_;
    QLabel* state_;
    QProgressBar* progress_;
    QToolButton* cancel_;
    QToolButton* resume_;
    QToolButton* warnings_;
    QProgressDialog* task_ = nullptr;
};

}  // namespace plml
