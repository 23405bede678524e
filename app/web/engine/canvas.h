#pragma once

#include "app/web/engine/tiles.h"

#include <deque>

namespace plml {

/// The page's one canvas: it lays out the frame's panes, and hands the pointer to the view under it.
class Canvas {
public:
    Canvas(Session& session, Toolbox& toolbox, Outbox& outbox)
        : session_(session), toolbox_(toolbox), outbox_(outbox) {}

    const Palette& palette() const { return room_.palette; }
    /// These take the page's messages of those names.
    void resize(const Json& room);
    void point(const Json& pointer);
    void zoom(const Json& wheel);
    void press_key(const Json& press);

    void zoom_by(double factor);
    void fit();
    void let_go();

    /// Catches up with the parts of the frame that have changed.
    void follow(unsigned parts);
    void report();

private:
    int columns_for(std::size_t count, bool in_3d) const;
    void arrange(const std::vector<Tile*>& tiles, int columns, const Pixel& corner, const Viewport& room);
    /// The one that was last touched, or else the first.
    Tile* in_hand() const;
    Tile* tile_at(const Pixel& at) const;

    Session& session_;
    Toolbox& toolbox_;
    Outbox& outbox_;
    Viewport room_;
    // A tile never goes, since its worker cannot be waited for.
    std::deque<MapTile> maps_;
    std::deque<VolumeTile> volumes_;
    std::vector<Tile*> shown_;
    Tile* touched_ = nullptr;
    bool pressed_ = false;
};

}  // namespace plml
