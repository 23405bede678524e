#include "core/scene/volume_scene.h"

#include "core/scene/view_projection.h"

namespace plml {

std::vector<LegendEntry> VolumeScene::legend() const {
    std::vector<LegendEntry> entries = merged_legend({marks->legend, fields->legend});
    for (const PlanePicture& plane : *planes) entries = merged_legend({entries, plane.drawing.legend});
    if (!cut.planes.empty())
        entries.push_back(
            {.text = cut.planes.size() > 1 ? "A corner is cut away." : "The near side is cut away.",
             .rank = all_layers.size() + 1});
    return entries;
}

VolumeScene VolumeBuilder::reusing_latest(const SceneInput& input) const {
    if (!latest_ || !projects_alike(latest_->input, input)) return {input, volume_projection(input)};
    SceneInput moved = latest_->input;
    moved.view.plane.origin = input.view.plane.origin;
    moved.view.plane.normal = input.view.plane.normal;
    const bool only_the_plane_moved = moved == input && input.view.cutaway != Cutaway::plane;
    return only_the_plane_moved ? VolumeScene{input, latest_->projection, latest_->marks, latest_->fields}
                                : VolumeScene{input, latest_->projection};
}

void VolumeBuilder::build(const SceneInput& input, const Control& until_first, const Control& afterwards,
                          const Publish& publish) {
    VolumeScene next = reusing_latest(input);
    const Control* control = &until_first;
    next.cut = cut_for(input, *next.projection, *control);
    const Scene scene{.input = input,
                      .projection = next.projection,
                      .quality = quality_,
                      .cut_open = !next.cut.planes.empty()};
    if (!next.marks) next.marks = std::make_shared<Drawing>(next.cut.applied_to(draw_marks(scene, *control)));
    std::vector<PlanePicture> planes;
    if (scene.cut_open && input.fit && input.view.layers.has(Layer::regions))
        planes = cut_faces(scene, next.cut, *control);
    if (input.view.plane.shown && (planes.empty() || input.view.cutaway != Cutaway::plane))
        planes.push_back(plane_picture(scene, *control));
    next.planes = std::make_shared<std::vector<PlanePicture>>(std::move(planes));
    fields_ = std::make_unique<Fields>(scene, fields_.get());
    while (!next.finished) {
        if (!next.fields || !latest_->finished || !fields_->is_sharp()) {
            fields_->refine(*control);
            next.fields = std::make_shared<Drawing>(next.cut.applied_to(fields_->drawing()));
        }
        next.finished = fields_->is_sharp();
        latest_ = std::make_shared<VolumeScene>(next);
        publish(latest_);
        control = &afterwards;
    }
}

}  // namespace plml
