#include "app/web/engine/canvas.h"

#include "app/web/engine/drawings.h"

namespace plml {
namespace {

Pixel pixel_from(const Json& json) {
    return {json.at(0).get<double>(), json.at(1).get<double>()};
}

/// Hides them all, and gives those that are to be shown.
template <class Tiles>
std::vector<Tile*> first(Tiles& tiles, std::size_t count) {
    std::vector<Tile*> some;
    for (Tile& tile : tiles) {
        tile.viewport.visible = false;
        if (some.size() < count) some.push_back(&tile);
    }
    return some;
}

}  // namespace

int Canvas::columns_for(std::size_t count, bool in_3d) const {
    if (count < 2) return 1;
    const Frame& frame = session_.frame();
    const Pane& pane = frame.panes.back();
    if (awaits_layout(*pane.snapshot, pane.method, frame.view)) return 2;
    const SceneInput input = pane.input(frame.view);
    return pane_columns(static_cast<int>(count), room_,
                        *(in_3d ? volume_projection(input) : map_projection(input)));
}

void Canvas::resize(const Json& room) {
    const Pixel size = pixel_from(room.at("size")).cwiseMax(Pixel(200, 160));
    room_ = {static_cast<int>(size.x()), static_cast<int>(size.y()), {room.at("dark")}, 1, room.at("ratio")};
    follow(changed::view);
}

void Canvas::arrange(const std::vector<Tile*>& tiles, int columns, const Pixel& corner,
                     const Viewport& room) {
    const int rows = (static_cast<int>(tiles.size()) + columns - 1) / columns;
    for (int i = 0; Tile * tile : tiles) {
        tile->viewport = room;
        const int width = tile->viewport.width = std::max(100, room.width / columns);
        const int height = tile->viewport.height = std::max(90, room.height / rows);
        const int row = i / columns;
        tile->corner = corner + Pixel(i++ % columns * width, row * height);
        shown_.push_back(tile);
    }
}

void Canvas::follow(unsigned parts) {
    if (room_.width == 0 || (parts & (changed::shown | changed::layouts | changed::view)) == 0) return;
    const Frame& frame = session_.frame();
    const std::vector<Pane> panes = mapped_panes(frame.panes, frame.view);
    const std::size_t volumes = frame.shows_3d() ? frame.panes.size() : 0;
    while (maps_.size() < panes.size()) maps_.emplace_back(session_, toolbox_, outbox_, maps_.size());
    while (volumes_.size() < volumes) volumes_.emplace_back(session_, toolbox_, outbox_, volumes_.size());

    Viewport for_volumes = room_;
    Viewport for_maps = room_;
    Pixel maps_at = Pixel::Zero();
    if (volumes > 0 && !panes.empty()) {
        const bool beside = columns_for(2, true) == 2;
        const auto side = beside ? &Viewport::width : &Viewport::height;
        for_volumes.*side = room_.*side * 11 / 20;
        maps_at[beside ? 0 : 1] = for_volumes.*side;
        for_maps.*side -= for_volumes.*side;
    }
    shown_.clear();
    arrange(first(volumes_, volumes), columns_for(volumes, true), Pixel::Zero(), for_volumes);
    arrange(first(maps_, panes.size()), columns_for(panes.size(), false), maps_at, for_maps);

    for (std::size_t i = 0; i < maps_.size(); ++i)
        maps_[i].show(i < panes.size() ? std::optional(panes[i]) : std::nullopt);
    for (VolumeTile& volume : volumes_) {
        const bool opened = (parts & changed::opened) != 0;
        if (opened || !volume.viewport.visible) volume.control().rest(true);
        volume.control().refresh(volume.viewport.visible);
    }
}

void Canvas::report() {
    Json tiles = Json::array();
    std::vector<LegendEntry> legend;
    for (Tile* tile : shown_) {
        tiles.push_back(tile->guides());
        legend = merged_legend({legend, tile->legend()});
    }
    outbox_.update("tiles", std::move(tiles));
    // An empty legend would move the picture, only to move it back.
    if (!legend.empty()) outbox_.update("legend", legend_json(legend, palette()));
    outbox_.update("palette", {{"paper", css_colour(palette().paper())},
                               {"ink", css_colour(palette().ink())},
                               {"muted", css_colour(palette().muted())},
                               {"highlight", css_colour(palette().highlight())}});
    outbox_.update("tool", {{"name", toolbox_.spec().name}, {"radius", toolbox_.tool().radius()}});
}

Tile* Canvas::in_hand() const {
    if (shown_.empty()) return nullptr;
    return std::ranges::count(shown_, touched_) > 0 ? touched_ : shown_.front();
}

Tile* Canvas::tile_at(const Pixel& at) const {
    Tile* found = nullptr;
    for (Tile* tile : shown_) found = (at - tile->corner).minCoeff() >= 0 ? tile : found;
    return found;
}

void Canvas::point(const Json& pointer) {
    const std::string what = pointer.at("what");
    const Pixel at = pixel_from(pointer.at("at"));
    Tile* tile = pressed_ ? in_hand() : tile_at(at);
    if (what == "cancel") let_go();
    if (!tile) return;
    const PointerEvent event{
        at - tile->corner,
        static_cast<PointerEvent::Button>(std::clamp(pointer.at("button").get<int>(), 0, 2)),
        pointer.at("shift"), pointer.at("control"), pointer.at("finger") ? 22.0 : 9.0};
    if (what == "press") {
        touched_ = tile;
        pressed_ = true;
        tile->control().press(event);
    } else if (what == "move") {
        tile->control().move(event);
    } else if (what == "release") {
        pressed_ = false;
        tile->control().release(event);
    } else if (what == "rest") {
        outbox_.send("tooltip", {{"at", pointer.at("at")}, {"html", tile->control().tooltip_at(event.at)}});
    }
}

void Canvas::zoom(const Json& wheel) {
    const Pixel at = pixel_from(wheel.at("at"));
    if (Tile* tile = tile_at(at)) tile->control().zoom(wheel.at("factor"), Pixel(at - tile->corner));
}

void Canvas::press_key(const Json& press) {
    // In the order of `KeyPress::Key`.
    static const std::vector<std::string> names{"ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "+",
                                                "-",         "Enter",      "PageUp",  "PageDown"};
    const auto name = std::ranges::find(names, press.at("key").get<std::string>());
    if (Tile* tile = in_hand(); tile && name != names.end())
        tile->control().press_key(
            {static_cast<KeyPress::Key>(name - names.begin()), press.at("shift"), press.at("alt")});
}

void Canvas::zoom_by(double factor) {
    if (Tile* tile = in_hand()) tile->control().zoom(factor, {});
}

void Canvas::fit() {
    if (!volumes_.empty()) volumes_.front().control().look_from(usual_viewpoint);
    session_.send(&ViewState::fit_map);
}

void Canvas::let_go() {
    pressed_ = false;
    if (touched_) touched_->control().let_go();
}

}  // namespace plml
