#include "ui/export/figure_panes.h"

#include "core/scene/overlay.h"
#include "core/scene/scene.h"
#include "ui/map/map_axes.h"
#include "ui/map/map_painter.h"
#include "ui/volume/volume_overlay.h"

namespace plml {

namespace {

Scene exact_map(const SceneInput& input, const MapGeometry& geometry, double pixel_ratio, bool as_vectors) {
    // A vector file may be enlarged, so its borders are found more finely.
    Scene scene =
        map_scene(input, geometry, as_vectors ? std::max(2.0, pixel_ratio) : pixel_ratio, Quality::exact);
    scene.as_vectors = as_vectors;
    return scene;
}

class MapPane final : public FigurePane {
public:
    MapPane(const Pane& pane, const QRect& cell, const Figure& figure, bool as_vectors,
            const Control& control)
        : title_(to_qt(pane.title)),
          style_(figure.style),
          layout_(
              lay_out_map(map_projection(pane.input(figure.view)), pane, figure.view, cell.size(), style_)),
          map_(cell.marginsRemoved(layout_.margins)),
          scene_(exact_map(pane.input(figure.view, style_.palette), layout_.geometry, figure.pixel_ratio,
                           as_vectors)),
          marks_(draw_marks(scene_, control)),
          overlay_(make_overlay(*scene_.input.placed, pane.fit().get(), *scene_.projection, figure.view,
                                style_.palette)),
          fields_(scene_) {
        fields_.refine(control);
    }

    std::vector<LegendEntry> legend() const override {
        return merged_legend({marks_.legend, fields_.drawing().legend, overlay_.legend});
    }

    void paint(QPainter& painter, const Control& control) override {
        fields_.complete(control);
        painter.save();
        painter.translate(map_.topLeft());
        paint_on_map(painter, scene_, fields_.drawing(), style_);
        paint_on_map(painter, scene_, marks_, style_);
        paint_on_map(painter, scene_, overlay_, style_);
        painter.restore();
        paint_map_axes(painter, map_, layout_.margins.left(), layout_.geometry, style_);
        paint_map_heading(painter, map_, title_, layout_.geometry, style_);
    }

private:
    QString title_;
    FigureStyle style_;
    MapLayout layout_;
    QRect map_;
    Scene scene_;
    Drawing marks_;
    Drawing overlay_;
    Fields fields_;
};

std::shared_ptr<const VolumeScene> exact_volume(const Pane& pane, const Figure& figure,
                                                const Control& control) {
    constexpr std::size_t most_kept = 8;
    const SceneInput input = pane.input(figure.view, figure.style.palette);
    auto& known = *figure.volumes;
    const auto same = std::ranges::find(known, input, &VolumeScene::input);
    if (same != known.end()) return *same;
    if (known.size() == most_kept) known.erase(known.begin());
    std::shared_ptr<const VolumeScene> finished;
    VolumeBuilder(Quality::exact).build(input, control, control, [&](auto scene) {
        finished = std::move(scene);
    });
    return known.emplace_back(finished);
}

class VolumePane final : public FigurePane {
public:
    VolumePane(const Pane& pane, const QRect& cell, const Figure& figure, const Control& control)
        : figure_(figure),
          title_(to_qt(pane.title)),
          cell_(cell),
          scene_(exact_volume(pane, figure, control)),
          overlay_(make_overlay(*scene_->input.placed, pane.fit().get(), *scene_->projection, figure.view,
                                figure.style.palette)) {}

    std::vector<LegendEntry> legend() const override {
        return merged_legend({scene_->legend(), overlay_.legend});
    }

    void paint(QPainter& painter, const Control& control) override {
        const FigureStyle& style = figure_.style;
        const QSizeF room = QSizeF(cell_.size()) / style.magnification;
        const Camera camera = figure_.view.camera.value_or(
            camera_for(view_box(*scene_->projection), usual_viewpoint, room.width(), room.height()));
        const double ratio = figure_.pixel_ratio;
        painter.drawImage(cell_, figure_.render_volume(scene_, camera, cell_.size() * ratio,
                                                       style.magnification * ratio, control));
        painter.save();
        painter.translate(cell_.topLeft());
        paint_over_volume(painter, *scene_, overlay_, title_, camera, cell_.size(), style);
        painter.restore();
    }

private:
    const Figure& figure_;
    QString title_;
    QRect cell_;
    std::shared_ptr<const VolumeScene> scene_;
    Drawing overlay_;
};

}  // namespace

std::unique_ptr<FigurePane> map_pane(const Pane& pane, const QRect& cell, const Figure& figure,
                                     bool as_vectors, const Control& control) {
    return std::make_unique<MapPane>(pane, cell, figure, as_vectors, control);
}

std::unique_ptr<FigurePane> volume_pane(const Pane& pane, const QRect& cell, const Figure& figure,
                                        const Control& control) {
    return std::make_unique<VolumePane>(pane, cell, figure, control);
}

}  // namespace plml
