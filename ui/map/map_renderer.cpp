#include "ui/map/map_renderer.h"

#include "core/base/control.h"
#include "ui/map/map_painter.h"

#include <future>
#include <utility>

namespace plml {
namespace {

constexpr double seconds_between_drafts = 0.07;
struct PaintedMarks {
    QImage image;
    std::vector<LegendEntry> legend;
};

/// With a newer job waiting, as during a drag, a draft goes out early: the slower it was, the coarser.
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

void MapRenderer::render(const Scene& scene, const FigureStyle& style) {
    if (asked_ && asked_->first == scene && asked_->second == style) return;
    asked_.emplace(scene, style);
    worker_.submit([this, scene, style](const Worker::Context& context) { run(scene, style, context); },
                   Worker::Handover::let_finish);
}

void MapRenderer::rest() {
    if (!std::exchange(asked_, std::nullopt)) return;
    picture_ = nullptr;
    worker_.submit([this](const Worker::Context&) { fields_ = nullptr; });
}

void MapRenderer::run(const Scene& scene, const FigureStyle& style, const Worker::Context& context) {
    fields_ = std::make_unique<Fields>(scene, fields_.get());
    Fields& fields = *fields_;
    Control control = context.until_cancelled.silent();
    // Refining has steps that use one core only, and these fill the other.
    const std::shared_future<PaintedMarks> marks = std::async(std::launch::async, [&scene, &style, control] {
        const Drawing drawing = draw_marks(scene, control);
        return PaintedMarks{render_marks(scene, drawing, style), drawing.legend};
    });
    const auto show = [&] {
        const Drawing drawing = fields.drawing();
        auto picture = std::make_shared<MapPicture>(
            MapPicture{scene, render_map(scene, drawing, marks.get().image, style),
                       merged_legend({marks.get().legend, drawing.legend}), fields.is_sharp()});
        context.publish([this, picture] {
            picture_ = picture;
            emit picture_changed();
        });
        control = context.until_newer_job.silent();
    };

    int levels = 0;
    for (Stopwatch since_shown; !fields.is_sharp();) {
        fields.refine(control);
        ++levels;
        const bool hurried =
            good_enough_in_a_hurry(levels, since_shown.seconds()) && context.until_newer_job.stopped();
        if (fields.is_sharp() || (!hurried && since_shown.seconds() < seconds_between_drafts)) continue;
        show();
        since_shown.lap();
    }
    show();
    if (fields.samples_nothing()) return;
    wait_for_quiet(control);
    fields.complete(control);
    show();
}

}  // namespace plml
