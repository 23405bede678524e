#pragma once

#include "core/interact/map_layout.h"
#include "core/scene/layer.h"

namespace plml {

/// One map: it shows a pane, pans and zooms, and hands the pointer to the tool in hand.
class MapControl final : public ViewControl {
public:
    using ViewControl::ViewControl;

    /// With no pane, the last picture stays.
    void set_pane(std::optional<Pane> pane);
    /// Catches up with the frame and the viewport. Gives the scene to draw, unless the picture is to stay.
    std::optional<Scene> refresh(bool has_picture);

    const std::optional<Pane>& pane() const { return pane_; }
    /// Null until there is something to show.
    const MapGeometry* geometry() const { return geometry_ ? &*geometry_ : nullptr; }
    const Margins& margins() const { return margins_; }
    /// Until a new picture is ready, an `old` one follows the pan, zoom or warp by this. It needs a geometry.
    Eigen::Affine2d following(const MapGeometry& old) const;
    /// What the tool is drawing around, in the map's pixels.
    std::vector<Pixel> outline() const {
        return drag_ == Drag::tool ? toolbox_.tool().outline() : std::vector<Pixel>();
    }

    void press(const PointerEvent& event) override;
    void move(const PointerEvent& event) override;
    void release(const PointerEvent& event) override;
    void zoom(double factor, const std::optional<Pixel>& about) override;
    void press_key(const KeyPress& press) override;
    std::string tooltip_at(const Pixel& at) const override;

private:
    Pixel corner() const { return {margins_.left, margins_.top}; }
    void pan(const Pixel& by);
    std::optional<Pointer> pointer(PointerEvent event) const;
    /// False, with a remark, if the tool must wait for a preview to end.
    bool tool_is_ready(const Pointer& at) const;

    std::optional<Pane> pane_;
    /// What the projection was made from.
    std::optional<SceneInput> projected_;
    std::shared_ptr<const Projection> projection_;
    std::optional<MapGeometry> geometry_;
    Margins margins_;
};

/// A worker's job: refines the fields, and calls `show` for each draft that is worth showing, and for the
/// result. A picture `is_awaited` if there is no other to look at meanwhile.
void refine_in_drafts(Fields& fields, const Executor& executor, const Worker::Context& context,
                      bool is_awaited, const std::function<void()>& show);

}  // namespace plml
