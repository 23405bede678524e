#include "ui/kit/button_keys.h"

#include "ui/kit/heat_map.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QKeyEvent>

namespace plml {
namespace {

constexpr const char* leaves_space = "leaves space";

/// Sees the keys that the focused control has passed up to the window.
class ButtonKeys final : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) return false;
        QWidget* focused = static_cast<QWidget*>(watched)->focusWidget();
        auto* button = qobject_cast<QAbstractButton*>(focused);
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (event->type() == QEvent::ShortcutOverride) {
            const bool wants_space = (button && !button->property(leaves_space).toBool()) ||
                                     (qobject_cast<QComboBox*>(focused) || qobject_cast<HeatMap*>(focused));
            if (key != Qt::Key_Space || !wants_space) return false;
            event->accept();
            return true;
        }
        if (!button || (key != Qt::Key_Return && key != Qt::Key_Enter)) return false;
        button->click();
        return true;
    }
};

}  // namespace

void leave_space_to_the_window(QWidget& button) {
    button.setProperty(leaves_space, true);
}

void let_keys_work_buttons(QWidget& window) {
    window.installEventFilter(new ButtonKeys(&window));
}

}  // namespace plml
