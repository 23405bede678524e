#include "ui/tools/view_widget.h"

#include <QMouseEvent>
#include <QToolTip>

namespace plml {
namespace {

PointerEvent pointer_event(const QSinglePointEvent& event) {
    using enum PointerEvent::Button;
    const auto other = event.button() == Qt::RightButton ? secondary : middle;
    return {{event.position().x(), event.position().y()},
            event.button() == Qt::LeftButton ? primary : other,
            event.modifiers().testFlag(Qt::ShiftModifier),
            event.modifiers().testFlag(Qt::ControlModifier)};
}

}  // namespace

ViewWidget::ViewWidget(QtSession& session, QtToolbox& toolbox, QWidget* parent)
    : SessionWidget(session, parent) {
    setMinimumSize(180, 140);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    connect(&toolbox, &QtToolbox::tool_changed, this, [this] {
        control().let_go();
        update();
    });
}

Viewport ViewWidget::viewport() const {
    const FigureStyle& style = session_.style();
    return {width(), height(), style.palette, style.magnification, devicePixelRatioF(), isVisible()};
}

void ViewWidget::mousePressEvent(QMouseEvent* event) {
    control().press(pointer_event(*event));
}

void ViewWidget::mouseMoveEvent(QMouseEvent* event) {
    control().move(pointer_event(*event));
}

void ViewWidget::mouseReleaseEvent(QMouseEvent* event) {
    control().release(pointer_event(*event));
    update();
}

void ViewWidget::wheelEvent(QWheelEvent* event) {
    control().zoom(std::pow(1.2, std::clamp(event->angleDelta().y() / 120.0, -5.0, 5.0)),
                   pointer_event(*event).at);
}

void ViewWidget::keyPressEvent(QKeyEvent* event) {
    using enum KeyPress::Key;
    static const std::map<int, KeyPress::Key> keys{
        {Qt::Key_Left, left},      {Qt::Key_Right, right},       {Qt::Key_Up, up},
        {Qt::Key_Down, down},      {Qt::Key_Plus, plus},         {Qt::Key_Equal, plus},
        {Qt::Key_Minus, minus},    {Qt::Key_Return, enter},      {Qt::Key_Enter, enter},
        {Qt::Key_PageUp, page_up}, {Qt::Key_PageDown, page_down}};
    const auto key = keys.find(event->key());
    key == keys.end() ? QWidget::keyPressEvent(event)
                      : control().press_key({key->second, event->modifiers().testFlag(Qt::ShiftModifier),
                                             event->modifiers().testFlag(Qt::AltModifier)});
}

bool ViewWidget::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), tooltip_at(help->pos()), this);
    return true;
}

}  // namespace plml
