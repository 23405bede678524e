#pragma once

#include <QComboBox>
#include <QLabel>
#include <QSlider>
#include <QToolButton>
#include <QVBoxLayout>

// Small building blocks of the panels.
namespace plml {

/// A label that wraps, and never takes its text for markup.
QLabel* plain_label(const QString& text = {}, bool muted = false);
/// A label that wraps, for markup.
QLabel* rich_label(const QString& name);
/// By its font: a style sheet would keep the widget's colours from following the theme.
void make_bold(QWidget* widget);
QToolButton* icon_button(const QString& icon, const QString& name);
/// A drop-down that stays narrow whatever its items are.
QComboBox* narrow_box(const QString& name);
/// Keeps a control in a scrolling panel from catching the wheel, unless it has the focus.
void ignore_wheel_unless_focused(QWidget* widget);
/// In a scroll area that scrolls only up and down.
QWidget* scrolling(QWidget* content);

/// A click on the groove moves the handle there, and a drag goes on from it.
class JumpingSlider final : public QSlider {
public:
    JumpingSlider() : QSlider(Qt::Horizontal) {}

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
};

/// A heading that folds away what is under it.
class Section : public QWidget {
public:
    explicit Section(const QString& title, bool open = true, QWidget* parent = nullptr);

    void add(QWidget* widget) { body_->layout()->addWidget(widget); }
    void set_open(bool open);

private:
    QToolButton* heading_;
    QWidget* body_;
};

}  // namespace plml
