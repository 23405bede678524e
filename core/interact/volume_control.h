#pragma once

#include "core/interact/view_control.h"
#include "core/interact/volume_guides.h"

namespace plml {

/// One 3D view: it builds its scene, orbits, pans and zooms, moves the plane and the probe, picks, and paints
/// on the plane. All such views share the document's camera.
class VolumeControl final : public ViewControl {
public:
    /// It shows the frame's pane at this position.
    VolumeControl(Session& session, Toolbox& toolbox, std::function<Viewport()> viewport, std::size_t pane)
        : ViewControl(session, toolbox, std::move(viewport)), pane_(pane), worker_(session.executor()) {}

    /// Catches up with the frame. Unless `builds`, only the overlay does.
    void refresh(bool builds);
    /// Stops building. With `forgets`, the scene goes too.
    void rest(bool forgets);
    /// Called when the scene or the overlay has changed.
    std::function<void()> on_change = [] {};

    const std::shared_ptr<const VolumeScene>& scene() const { return scene_; }
    std::string title() const;
    std::vector<LegendEntry> legend() const;
    /// These two need a scene.
    Camera camera() const;
    Perspective perspective() const;

    void look_from(const Point3& direction);
    /// Around the upright axis, as a drag of so many pixels would.
    void turn(double pixels) { apply(Drag::orbit, {pixels, 0}); }

    void press(const PointerEvent& event) override;
    void move(const PointerEvent& event) override;
    void release(const PointerEvent& event) override;
    void zoom(double factor, const std::optional<Pixel>& about) override;
    void press_key(const KeyPress& press) override;
    std::string tooltip_at(const Pixel& at) const override;

private:
    void show_scene(std::shared_ptr<const VolumeScene> scene);
    void refresh_overlay();
    std::optional<Pane> pane() const;
    /// The pointer as it would be on the map of the plane.
    std::optional<Pointer> pointer_on_plane(PointerEvent event) const;
    Drag drag_for(const PointerEvent& event) const;
    void apply(Drag drag, const Pixel& by);
    /// Where the pointer is on the plane, if it is within the box.
    std::optional<Vector> on_plane(const Pixel& at) const;
    void move_probe(const Pixel& at, bool pinned);
    Pick pick(const PointerEvent& event) const;

    std::size_t pane_;
    std::optional<SceneInput> asked_;
    std::shared_ptr<const VolumeScene> scene_;
    /// What the standard viewpoint frames. On a slice it outlasts retraining, which so cannot move the
    /// camera.
    std::vector<Interval> framed_;
    VolumeBuilder builder_{Quality::interactive};  ///< Touched only by the worker.
    Worker worker_;
};

}  // namespace plml
