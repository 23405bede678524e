#pragma once

#include "app/web/engine/outbox.h"
#include "core/interact/map_control.h"
#include "core/interact/volume_control.h"

namespace plml {

/// One view's part of the page's canvas.
class Tile {
public:
    Tile(const Tile&) = delete;
    Tile& operator=(const Tile&) = delete;
    virtual ~Tile() = default;

    virtual ViewControl& control() = 0;
    /// All but the picture, which goes out by itself when it changes.
    virtual Json guides() = 0;
    virtual std::vector<LegendEntry> legend() const = 0;

    Pixel corner = Pixel::Zero();
    Viewport viewport{.visible = false};

protected:
    Tile(Session& session, Outbox& outbox, std::string name)
        : session_(session), outbox_(outbox), name_(std::move(name)) {}

    Json placed(std::string_view kind, const std::string& title, const std::string& caption) const;
    /// Sends a part of the picture, unless the page has that very one.
    void send_part(const std::string& part, const std::shared_ptr<const void>& source,
                   const std::function<Json()>& json);

    Session& session_;

private:
    Outbox& outbox_;
    std::string name_;
    std::map<std::string, std::shared_ptr<const void>> sent_;
};

class MapTile final : public Tile {
public:
    MapTile(Session& session, Toolbox& toolbox, Outbox& outbox, std::size_t number);

    void show(std::optional<Pane> pane);
    ViewControl& control() override { return control_; }
    Json guides() override;
    std::vector<LegendEntry> legend() const override {
        return merged_legend({legend_, control_.overlay().legend});
    }

private:
    void draw(const Scene& scene, const Worker::Context& context);

    MapControl control_;
    std::optional<Scene> asked_;
    std::optional<Scene> pictured_;
    std::vector<LegendEntry> legend_;
    /// Counts the models that were pictured.
    int models_ = 0;
    std::unique_ptr<Fields> fields_;  ///< Touched only by the worker.
    Worker worker_;
};

class VolumeTile final : public Tile {
public:
    VolumeTile(Session& session, Toolbox& toolbox, Outbox& outbox, std::size_t number);

    VolumeControl& control() override { return control_; }
    Json guides() override;
    std::vector<LegendEntry> legend() const override { return control_.legend(); }

private:
    VolumeControl control_;
};

}  // namespace plml
