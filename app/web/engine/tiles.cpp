#include "app/web/engine/tiles.h"

#include "app/web/engine/drawings.h"

namespace plml {
namespace {

Json pixel_json(const Pixel& pixel) {
    return {pixel.x(), pixel.y()};
}

Json on_map(const Drawing& drawing, const MapGeometry& map, const Palette& palette) {
    return flat_json(drawing, palette, [&map](const Matrix& places) { return map.pixels_of_places(places); });
}

}  // namespace

Json Tile::placed(std::string_view kind, const std::string& title, const std::string& caption) const {
    return {{"kind", kind},
            {"name", name_},
            {"at", pixel_json(corner)},
            {"size", {viewport.width, viewport.height}},
            {"title", title},
            {"caption", caption}};
}

void Tile::send_part(const std::string& part, const std::shared_ptr<const void>& source,
                     const std::function<Json()>& json) {
    if (catch_up(sent_[part], source)) outbox_.send(name_ + " " + part, source ? json() : Json());
}

MapTile::MapTile(Session& session, Toolbox& toolbox, Outbox& outbox, std::size_t number)
    : Tile(session, outbox, "map" + std::to_string(number)),
      control_(session, toolbox, [this] { return viewport; }),
      worker_(session.executor()) {}

void MapTile::show(std::optional<Pane> pane) {
    control_.set_pane(std::move(pane));
    if (!viewport.visible && std::exchange(asked_, std::nullopt)) {
        control_.let_go();
        worker_.cancel();
        pictured_.reset();
    }
    const std::optional<Scene> scene = control_.refresh(pictured_.has_value());
    if (scene && catch_up(asked_, scene))
        worker_.submit([this, wanted = *scene](const Worker::Context& context) { draw(wanted, context); },
                       Worker::Handover::let_finish);
}

void MapTile::draw(const Scene& scene, const Worker::Context& context) {
    const Palette& palette = scene.input.palette;
    const bool is_first = !fields_;
    fields_ = std::make_unique<Fields>(scene, fields_.get());
    const Drawing marks = draw_marks(scene, context.until_cancelled.silent());
    const auto marks_json = std::make_shared<Json>(on_map(marks, *scene.map, palette));
    refine_in_drafts(*fields_, session_.executor(), context, is_first, [&] {
        const Drawing fields = fields_->drawing();
        const auto json = std::make_shared<Json>(on_map(fields, *scene.map, palette));
        context.publish([=, this, legend = merged_legend({marks.legend, fields.legend})] {
            if (!pictured_ || pictured_->input.fit != scene.input.fit) ++models_;
            pictured_ = scene;
            legend_ = legend;
            send_part("marks", marks_json, [&] { return std::move(*marks_json); });
            send_part("fields", json, [&] { return std::move(*json); });
        });
    });
}

Json MapTile::guides() {
    const MapGeometry* map = control_.geometry();
    const std::optional<Pane>& pane = control_.pane();
    if (!map || !pane) return placed("waiting", "", "");
    Json json = placed("map", pane->title, map_caption(*map));
    Json outline = Json::array();
    for (const Pixel& pixel : control_.outline()) outline.push_back(pixel_json(pixel));
    Json axes = Json::array();
    for (int axis = 0; axis < 2 && has_axes(*map); ++axis)
        axes.push_back({{"name", map->projection().axes()[axis].name}, {"ticks", map_ticks(*map, axis, 1)}});
    json.update({{"box", {control_.margins().left, control_.margins().top, map->width(), map->height()}},
                 {"axes", axes},
                 {"outline", outline},
                 {"problem", pane->problem()},
                 {"overlay", on_map(control_.overlay(), *map, viewport.palette)},
                 {"picture", nullptr}});
    if (!pictured_) return json;
    const MapGeometry& old = *pictured_->map;
    const Eigen::Affine2d to = control_.following(old);
    json["picture"] = {{"size", {old.width(), old.height()}},
                       {"ratio", pictured_->pixel_ratio},
                       {"model", models_},
                       {"transform", {to(0, 0), to(1, 0), to(0, 1), to(1, 1), to(0, 2), to(1, 2)}}};
    return json;
}

VolumeTile::VolumeTile(Session& session, Toolbox& toolbox, Outbox& outbox, std::size_t number)
    : Tile(session, outbox, "volume" + std::to_string(number)),
      control_(session, toolbox, [this] { return viewport; }, number) {}

Json VolumeTile::guides() {
    const std::shared_ptr<const VolumeScene>& scene = control_.scene();
    if (!scene) return placed("waiting", "", "");
    const Palette& palette = scene->input.palette;
    const std::vector<Interval> box = view_box(*scene->projection);
    send_part("marks", scene->marks, [&] {
        Drawing boxed = *scene->marks;
        boxed.lines.push_back(box_edges(box, palette));
        return solid_json(boxed, palette);
    });
    send_part("fields", scene->fields, [&] { return solid_json(*scene->fields, palette); });
    send_part("planes", scene->planes, [&] { return planes_json(*scene->planes, palette); });

    const Perspective perspective = control_.perspective();
    const auto flat = [&](const Drawing& drawing) {
        return flat_json(drawing, palette,
                         [&](const Matrix& places) { return perspective.pixels_of(places); });
    };
    Json axes = Json::array();
    for (const VolumeAxis& axis : volume_axes(*scene->projection, perspective, 1)) {
        Json ticks = Json::array();
        for (const auto& [at, text] : axis.ticks) ticks.push_back({pixel_json(at), text});
        axes.push_back({{"name", axis.name},
                        {"middle", pixel_json(axis.middle)},
                        {"outward", pixel_json(axis.outward)},
                        {"angle", axis.angle},
                        {"ticks", ticks}});
    }
    const Camera camera = control_.camera();
    const Matrix corners = box_corners(box);
    const Plane& plane = session_.frame().view.plane;
    const PlaneHandles handles = plane_handles(plane, *scene->projection, perspective);
    Json json = placed("volume", control_.title(), scene->projection->caption());
    json.update({{"camera",
                  {{"position", camera.position},
                   {"focus", camera.focus},
                   {"up", camera.up},
                   {"angle", view_angle_degrees}}},
                 {"box", {place_in(corners, 0), place_in(corners, 7)}},
                 {"axes", axes},
                 {"overlays", {flat(marks_in_front(*scene)), flat(control_.overlay())}},
                 {"handles",
                  plane.shown ? Json{{"slide", pixel_json(handles.slide)}, {"tilt", pixel_json(handles.tilt)}}
                              : Json()}});
    return json;
}

}  // namespace plml
