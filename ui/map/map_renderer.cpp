#include "ui/map/map_renderer.h"

#include "core/base/control.h"
#include "core/interact/map_control.h"
#include "ui/map/map_painter.h"

#include <future>
#include <utility>

namespace plml {
namespace {

struct PaintedMarks {
    QImage image;
    std::vector<LegendEntry> legend;
};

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
    const bool is_first = !fields_;
    fields_ = std::make_unique<Fields>(scene, fields_.get());
    Fields& fields = *fields_;
    const Control control = context.until_cancelled.silent();
    // Refining has steps that use one core only, and these fill the other.
    const std::shared_future<PaintedMarks> marks = std::async(std::launch::async, [&scene, &style, control] {
        const Drawing drawing = draw_marks(scene, control);
        return PaintedMarks{render_marks(scene, drawing, style), drawing.legend};
    });
    refine_in_drafts(fields, executor_, context, is_first, [&] {
        const Drawing drawing = fields.drawing();
        auto picture = std::make_shared<MapPicture>(
            MapPicture{scene, render_map(scene, drawing, marks.get().image, style),
                       merged_legend({marks.get().legend, drawing.legend}), fields.is_sharp()});
        context.publish([this, picture] {
            picture_ = picture;
            emit picture_changed();
        });
    });
}

}  // namespace plml
