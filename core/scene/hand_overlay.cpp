#include "core/scene/hand_overlay.h"

#include "core/project/layer_table.h"
#include "core/scene/ellipsoids.h"

namespace plml {

Matrix hand_handles(const Model& model, Index anchor) {
    const Matrix axes = model.settings.by_hand.at(anchor).axes();
    Matrix ends(4, 2);
    ends << axes, -axes;
    return ends.rowwise() + model.anchors.row(anchor);
}

void draw_hand_ellipses(const Model& model, Index chosen, const Projection& projection,
                        const Palette& palette, Drawing& drawing) {
    const Stroke bold{palette.ink(), 2.4};
    const Stroke axis{palette.ink(), 1, 0.6};
    const Symbol handle{Shape::square, palette.paper(), 5, Finish::outlined, 1.8};
    for (Index l = 0; l < model.anchors.rows(); ++l) {
        const Ellipsoid ellipse{model.anchors.row(l), model.settings.by_hand.at(l).axes()};
        drawing.lines.push_back({projection.to_places(ellipse.ring(97)),
                                 l == chosen ? bold : Stroke{palette.ink(), 1.4}, Level::overlay});
        const Matrix ends = projection.to_places(hand_handles(model, l));
        drawing.lines.push_back({gather_rows(ends, Rows{0, 2, 1, 3}), axis, Level::overlay, true});
        for (Index i = 0; i < ends.rows(); ++i)
            drawing.markers.push_back({place_in(ends, i), handle, Level::overlay});
    }
    drawing.legend.push_back(
        {.text = "your ellipse: d² = 1", .swatches = {EllipseSwatch{bold}}, .rank = all_layers.size()});
}

}  // namespace plml
