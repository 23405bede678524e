#pragma once

#include "ui/files/file_menu.h"
#include "ui/kit/qt_session.h"
#include "ui/kit/widgets.h"

#include <QFrame>
#include <QGridLayout>
#include <QLabel>
#include <QStatusBar>

namespace plml {

/// A line above the view that shows the session's notice, with a button for each remedy.
class NoticeBar : public QFrame {
public:
    NoticeBar(QtSession& session, FileMenu& files);

    QString text() const { return isHidden() ? QString() : label_->text(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// Any button also closes the notice.
    QWidget* button(const QString& text, const std::function<void()>& run);
    void add_remedies(const Notice& notice);
    void refresh();

    QtSession& session_;
    FileMenu& files_;
    QLabel* label_ = plain_label();
    QHBoxLayout* buttons_ = new QHBoxLayout;
    QGridLayout* questions_ = new QGridLayout;
};

QStatusBar* status_bar(QtSession& session);

}  // namespace plml
