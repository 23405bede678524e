#include "ui/plot2d/map_renderer.h"

#include "core/base/stopwatch.h"
#include "ui/plot2d/map_painter.h"

#include <future>
#include <utility>

namespace plml {
namespace {

constexpr double seconds_between_drafts = 0.07;
/// With a newer request waiting, as during a drag, a draft goes out early: the slower it was, the coarser.
bool good_enough_in_a_hurry(int levels, double seconds) {
    return levels > 3 || (levels == 3 && seconds > 0.008) || (levels == 2 && seconds > 0.012);
}

/// Checking every pixel takes all cores, so it waits until the user's hand seems to rest.
void wait_for_quiet(const Control& control) {
    for (const Stopwatch watch; watch.seconds() < 0.15;) {
        control.check();
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

}  // namespace

void MapRenderer::render(const MapRequest& request, const Look& look) {
    if (asked_ && asked_->first == request && asked_->second == look) return;
    asked_.emplace(request, look);
    worker_.submit([this, request, look](const Worker::Context& context) { run(request, look, context); },
                   Worker::Handover::let_finish);
}

void MapRenderer::rest() {
    if (!std::exchange(asked_, std::nullopt)) return;
    picture_ = nullptr;
    worker_.submit([this](const Worker::Context&) { background_ = nullptr; });
}

void MapRenderer::run(const MapRequest& request, const Look& look, const Worker::Context& context) {
    auto fresh = std::make_unique<MapBackground>(request);
    if (background_) fresh->reuse(*background_);
    background_ = std::move(fresh);
    MapBackground& background = *background_;
    Control control = context.until_cancelled.silent();
    // Refining has steps that use one core only, and these fill the other.
    const std::shared_future<QImage> marks = std::async(std::launch::async, [&request, &look, control] {
        return render_marks(request, map_marks(request, control), look);
    });
    const auto show = [&] {
        auto picture = std::make_shared<MapPicture>(MapPicture{
            request, render_map(request, background.raster(), marks.get(), look), background.is_sharp()});
        context.publish([this, picture] {
            picture_ = picture;
            emit picture_changed();
        });
        control = context.until_newer_job.silent();
    };

    int levels = 0;
    for (Stopwatch since_shown; !background.is_sharp();) {
        background.improve(control);
        ++levels;
        const bool hurried =
            good_enough_in_a_hurry(levels, since_shown.seconds()) && context.until_newer_job.stopped();
        if (background.is_sharp() || (!hurried && since_shown.seconds() < seconds_between_drafts)) continue;
        show();
        since_shown.lap();
    }
    show();
    if (background.is_empty()) return;
    wait_for_quiet(control);
    background.improve(control);
    show();
}

}  // namespace plml
