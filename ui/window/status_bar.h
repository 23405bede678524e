#pragma once

#include "ui/document/workspace.h"

#include <QLabel>
#include <QProgressBar>
#include <QStatusBar>
#include <QToolButton>

namespace plml {

/// What is being done, how far it is, a way to cancel it, and the warnings.
class StatusBar : public QStatusBar {
public:
    explicit StatusBar(Workspace& workspace, QWidget* parent = nullptr);

private:
    void refresh();
    QString resting_text() const;
    QStringList warnings() const;

    Workspace& workspace_;
    QLabel* state_;
    QProgressBar* progress_;
    QToolButton* cancel_;
    QToolButton* resume_;
    QToolButton* warnings_;
    QTimer poll_;
    int busy_polls_ = 0;
    QString remark_;
    QTimer remark_ends_;
};

}  // namespace plml
