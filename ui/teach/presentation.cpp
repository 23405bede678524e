#include "ui/teach/presentation.h"

#include "ui/teach/presenter_bar.h"

#include <QScreen>

namespace plml {

Presentation::Presentation(const Menu& menu, QVBoxLayout& centre)
    : menu_(menu),
      bar_(new PresenterBar(menu.session)),
      action_(menu.add({"present", "Presentation &Mode", {Qt::Key_F5, Qt::Key_F11}},
                       [this] { turn(!is_on()); })) {
    centre.insertWidget(0, bar_);
    action_->setCheckable(true);
    for (const auto& [keys, by] :
         {std::pair{QList<QKeySequence>{Qt::Key_Right, Qt::Key_Down, Qt::Key_PageDown}, 1},
          {{Qt::Key_Left, Qt::Key_Up, Qt::Key_PageUp}, -1}}) {
        keys_ << menu.window.addAction({}, this, menu.session.sending(&LessonPlayer::step_by, by));
        keys_.back()->setShortcuts(keys);
        keys_.back()->setEnabled(false);
    }
}

void Presentation::show_panel(QWidget* panel, bool shown) {
    if (!is_on()) {
        panel->setVisible(shown);
        return;
    }
    std::erase(hidden_, panel);
    if (shown) hidden_.push_back(panel);
}

void Presentation::turn(bool on) {
    action_->setChecked(on);
    if (on == is_on()) return;
    QMainWindow& window = menu_.window;
    for (QWidget* part : window.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (on && part != window.centralWidget() && !part->isWindow() && !part->isHidden())
            hidden_.push_back(part);
    }
    for (QWidget* part : hidden_) part->setVisible(!on);
    if (!on) hidden_.clear();
    bar_->setVisible(on);
    for (QAction* action : keys_) action->setEnabled(on);
    if (on) {
        state_before_ = window.windowState();
        geometry_before_ = window.saveGeometry();
    }
    window.setWindowState(on ? Qt::WindowFullScreen : state_before_);
    const double magnification = on ? std::max(1.45, window.screen()->size().height() / 560.0) : 1;
    menu_.session.set_style({menu_.session.style().palette, magnification});
    window.centralWidget()->setFont(on ? FigureStyle{{}, 0.9 * magnification}.font() : QFont());
}

}  // namespace plml
