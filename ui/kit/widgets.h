#pragma once

#include "core/learn/settings.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPainter>
#include <QProgressBar>
#include <QPushButton>
#include <QSlider>
#include <QTableWidget>
#include <QToolButton>
#include <QVBoxLayout>
#include <QWidget>
#include <functional>

// Small building blocks of the panels.

namespace plml {

struct Stretch {
    int share = 0;
};

struct Spacing {
    int pixels = 0;
};

/// A place in a row or a column, with its share of the spare room.
struct LayoutCell {
    LayoutCell(QWidget* widget, int stretch = 0, Qt::Alignment alignment = {});
    LayoutCell(QLayout* layout, int stretch = 0);
    LayoutCell(Stretch stretch);
    LayoutCell(Spacing spacing);

    std::function<void(QBoxLayout&)> add_to;
};

// A margin or a spacing of -1 is left to the style.
QHBoxLayout* row_of(const std::vector<LayoutCell>& cells, QMargins margins = {-1, -1, -1, -1},
                    int spacing = -1);
QVBoxLayout* column_of(const std::vector<LayoutCell>& cells, QMargins margins = {-1, -1, -1, -1},
                       int spacing = -1);
/// A plain widget with this layout.
QWidget* holding(QLayout* layout);

/// Gives it an object name, by which tests find it.
template <class Widget>
Widget* named(const QString& name, Widget* widget) {
    widget->setObjectName(name);
    return widget;
}

/// A label that wraps, and never takes its text for markup.
QLabel* plain_label(const QString& text = {}, bool muted = false);
/// The same, but cut off where it would wrap.
QLabel* line_label(bool muted = false);
/// A label that wraps, for markup.
QLabel* rich_label(const QString& name);
/// By its font: a style sheet would keep the widget's colours from following the theme.
void make_bold(QWidget* widget);
/// It is never a dialog's default button.
QPushButton* push_button(const QString& text, const std::function<void()>& run, const QString& tip = {});
QToolButton* icon_button(const QString& icon, const QString& name, const std::function<void()>& run = {});
QToolButton* button_while_enabled(QAction* action);
/// They accept or reject the dialog.
QDialogButtonBox* dialog_buttons(QDialog* dialog, QDialogButtonBox::StandardButtons which);
/// `choose` hears of the user's choices only.
QComboBox* drop_down(const QString& name, const QStringList& items = {},
                     const std::function<void(int)>& choose = {});
/// After the `first` items come the settings that are `listed`, each with its name as its data.
QComboBox* settings_drop_down(const QString& name, const QStringList& first,
                              const std::function<bool(const SettingSpec&)>& listed);
/// A drop-down that stays narrow whatever its items are.
QComboBox* narrow_drop_down(const QString& name, const QStringList& items,
                            const std::function<void(int)>& choose);
/// Hidden at first.
QProgressBar* thin_progress_bar(const QString& name);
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
    explicit Section(const QString& title, bool open = true);

    void add(QWidget* widget) { body_->layout()->addWidget(widget); }
    void set_open(bool open);

private:
    QToolButton* heading_;
    QWidget* body_;
};

/// A table of text that cannot be edited, in which whole rows are chosen.
QTableWidget* row_table(const QString& name, const QStringList& headings);

/// Replaces all rows, and fits the columns to them.
void fill_table(QTableWidget& table, const std::vector<QStringList>& lines);

/// A share from 0 to 1, as a thin bar.
class Bar : public QWidget {
public:
    Bar() { setMinimumSize(24, 8); }

    void show_share(double share, bool strong) {
        share_ = share;
        strong_ = strong;
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        const QRectF track(0, height() / 2.0 - 3.5, width(), 7);
        painter.setBrush(palette().color(QPalette::Mid));
        painter.drawRoundedRect(track, 2, 2);
        painter.setBrush(palette().color(strong_ ? QPalette::Highlight : QPalette::PlaceholderText));
        painter.drawRoundedRect(QRectF(track.topLeft(), QSizeF(track.width() * share_, track.height())), 2,
                                2);
    }

private:
    double share_ = 0;
    bool strong_ = false;
};

}  // namespace plml
