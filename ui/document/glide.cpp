#include "ui/document/glide.h"

namespace plml {

Glide::Glide(const std::function<void()>& moved) {
    animation_.setKeyValues({{0, 0.0}, {1, 1.0}});
    QObject::connect(
        &animation_, &QVariantAnimation::valueChanged, &animation_, [this, moved](const QVariant& progress) {
            if (!is_running()) return;
            frame_ = std::make_shared<Layout>(layout_between(*start_, *target_, progress.toDouble()));
            moved();
        });
    QObject::connect(&animation_, &QVariantAnimation::finished, &animation_, [this, moved] {
        start_ = nullptr;
        frame_ = target_;
        moved();
    });
}

void Glide::move_to(std::shared_ptr<const Layout> layout) {
    // The regions are off during a glide, and would only blink for so short a way.
    constexpr double least_distance = 0.015;
    animation_.stop();
    target_ = std::move(layout);
    if (!frame_ || frame_->axes() != target_->axes() ||
        distance_between(*frame_, *target_) < least_distance) {
        frame_ = target_;
        return;
    }
    start_ = frame_;
    frame_ = std::make_shared<Layout>(layout_between(*start_, *target_, 0));
    const bool between_finished =
        target_->state == Layout::State::final && start_->state != Layout::State::moving;
    animation_.setDuration(between_finished ? 900 : 200);
    animation_.setEasingCurve(between_finished ? QEasingCurve::InOutCubic : QEasingCurve::Linear);
    animation_.start();
}

}  // namespace plml
