#include "core/scene/emphasis.h"

namespace plml {

ViewState emphasising(ViewState view, const SettingSpec& setting) {
    if (setting.name == "floor") {
        view.ghost_layer = Layer::ellipses;
    } else if (setting.stage == Stage::anchors) {
        view.ghost_layer = Layer::anchors;
    } else if (setting.stage == Stage::vote) {
        view.ghost_layer = Layer::regions;
    } else if (setting.stage != Stage::space) {
        view = emphasising(std::move(view), setting.stage);
        view.ghost_layer = setting.stage < Stage::triplets ? Layer::weights : Layer::ellipses;
    }
    if (view.ghost_layer) view.show_layer(*view.ghost_layer, true);

    if (setting.stage == Stage::metrics) view.ellipse_size = EllipseSize::unit;
    return view;
}

ViewState emphasising(ViewState view, Stage stage) {
    if (stage == Stage::space || stage == Stage::vote) return view;
    const bool before_metrics = stage < Stage::triplets;
    view.show_layer(before_metrics ? Layer::weights : Layer::margins, true);
    view.show_layer(before_metrics ? Layer::anchors : Layer::ellipses, true);
    // Under a field they would be only lines, which hide its contours.
    if (before_metrics) view.show_layer(Layer::regions, false);
    return view;
}

}  // namespace plml
