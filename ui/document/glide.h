#pragma once

#include "core/live/layout.h"

#include <QVariantAnimation>

namespace plml {

/// Moves one map's rows from layout to layout.
class Glide {
public:
    /// `moved` is called for each frame.
    explicit Glide(const std::function<void()>& moved);

    /// Where the rows are going, or have arrived. Null before the first layout.
    const std::shared_ptr<const Layout>& target() const { return target_; }
    /// Where they are now.
    const std::shared_ptr<const Layout>& frame() const { return frame_; }
    bool is_running() const { return animation_.state() == QAbstractAnimation::Running; }

    void move_to(std::shared_ptr<const Layout> layout);

private:
    std::shared_ptr<const Layout> start_;
    std::shared_ptr<const Layout> frame_;
    std::shared_ptr<const Layout> target_;
    QVariantAnimation animation_;
};

}  // namespace plml
