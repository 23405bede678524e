#include "ui/inspect/close_up_preview.h"

#include "core/scene/close_up_projection.h"
#include "ui/map/map_painter.h"

#include <QHideEvent>

namespace plml {

CloseUpPreview::CloseUpPreview(QtSession& session) : renderer_(session.executor()) {
    setAccessibleName("Close-up");
    setFixedHeight(170);
    connect(&renderer_, &MapRenderer::picture_changed, this, [this] { update(); });
}

void CloseUpPreview::show_row(const SceneInput& input, Index row, const Explanation& explanation) {
    input_ = input;
    input_->view = {.layers = {Layer::regions}};
    input_->layout = nullptr;
    projection_ = make_close_up(*input.placed, *input.fit, row, explanation);
    setToolTip(plain_tooltip(to_qt(projection_->help())));
    render();
}

void CloseUpPreview::render() {
    if (!input_ || !isVisible()) return;
    const MapGeometry geometry(projection_, *input_->placed, input_->view, nullptr, width(), height());
    renderer_.render(map_scene(*input_, geometry, devicePixelRatioF(), Quality::interactive),
                     {input_->palette});
}

void CloseUpPreview::paintEvent(QPaintEvent* /*event*/) {
    const auto& picture = renderer_.picture();
    if (!picture) return;
    const Scene& scene = picture->scene;
    const FigureStyle style{scene.input.palette};
    QPainter painter(this);
    painter.drawImage(QPointF(), picture->image);
    paint_marks(painter, style, scene.projection->guides(style.palette), frame_of(*scene.map));
}

void CloseUpPreview::hideEvent(QHideEvent* event) {
    if (!event->spontaneous()) renderer_.rest();
}

}  // namespace plml
