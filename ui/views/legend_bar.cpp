#include "ui/views/legend_bar.h"

#include <QMouseEvent>

namespace plml {

LegendBar::LegendBar(QtSession& session) : SessionWidget(session) {
    setAccessibleName("Legend");
    setToolTip("Click a class to hide or show it.");
    fit_height();
}

void LegendBar::show_entries(std::vector<LegendEntry> entries) {
    // The bar cannot grow during a drag, and what the drag brings up needs explaining more than the classes
    // do.
    if (frame().in_gesture && Legend(entries, session_.style()).height_for(width()) > height() + 1)
        std::ranges::stable_partition(entries, [](const LegendEntry& entry) { return entry.label < 0; });
    legend_ = Legend(std::move(entries), session_.style());
    setAccessibleDescription(legend_.texts().join(", "));
    fit_height();
    update();
}

void LegendBar::fit_height() {
    // Always room for two rows, so that a new entry seldom moves the map.
    const int wanted =
        static_cast<int>(std::max(legend_.height_for(width()), 44 * session_.style().magnification));
    const bool grows = wanted > minimumHeight();
    if (frame().in_gesture || wanted == minimumHeight() || (!grows && !may_shrink_)) return;
    may_shrink_ = !grows;
    setFixedHeight(wanted);
}

void LegendBar::resizeEvent(QResizeEvent* event) {
    if (event->oldSize().width() == width()) return;
    allow_shrinking();
    fit_height();
}

void LegendBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), to_color(session_.style().palette.paper()));
    legend_.paint(painter, rect());
}

void LegendBar::mousePressEvent(QMouseEvent* event) {
    if (const std::optional<int> label = legend_.class_at(event->position(), width()))
        session_.send(&ViewState::toggle_class, *label);
}

}  // namespace plml
