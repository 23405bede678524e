#include "ui/export/volume_figure.h"

#include "ui/export/figure.h"

namespace plml {

std::shared_ptr<const VolumeScene> exact_volume_scene(const SceneInput& input, const Control& control) {
    std::shared_ptr<const VolumeScene> finished;
    VolumeBuilder(Quality::exact).build(input, control, control, [&](auto scene) {
        finished = std::move(scene);
    });
    return finished;
}

QImage volume_figure(VolumeView& view, const std::shared_ptr<const VolumeScene>& scene, QSize size) {
    const Look look = look_for_size(scene->input.palette, size);
    const Legend legend(view.legend(*scene), look);
    const int height = size.height() - legend_room(legend, size);
    const QImage picture = view.picture(scene, {size.width(), height}, look);
    if (picture.isNull()) return {};
    QImage image(size, QImage::Format_RGB32);
    image.fill(to_color(look.palette.paper()));
    QPainter painter(&image);
    painter.drawImage(0, 0, picture);
    legend.paint(painter, image.rect().adjusted(0, height, 0, 0));
    return image;
}

}  // namespace plml
