#pragma once

#include "core/scene/camera.h"
#include "core/scene/overlay.h"
#include "ui/document/workspace.h"
#include "ui/plot2d/panes.h"
#include "ui/style/keyboard_cue.h"
#include "ui/tools/toolbox.h"
#include "ui/view3d/vtk_canvas.h"

#include <QWidget>

namespace plml {

/// Renders a scene at a size in device pixels, with its marks magnified. For any thread but the window's,
/// whose event loop must be running. Throws InputError without OpenGL.
using RenderVolume =
    std::function<QImage(const std::shared_ptr<const VolumeScene>& scene, const Camera& camera, QSize size,
                         double magnification, const Control& control)>;

/// The 3D view: it orbits, pans and zooms, moves the plane and the probe, picks, and paints on the plane.
class VolumeView : public QWidget {
    Q_OBJECT

public:
    /// It shows the pane at this position. All such views share the document's camera.
    VolumeView(Workspace& workspace, Toolbox& toolbox, std::size_t pane, QWidget* parent = nullptr);

    /// False without OpenGL 3.2. The first call finds out, which takes a moment.
    bool available();
    const std::shared_ptr<const VolumeScene>& scene() const { return scene_; }
    /// These need a scene.
    Camera camera(QSizeF size) const;
    Perspective perspective() const {
        return {camera(size()), static_cast<double>(width()), static_cast<double>(height())};
    }
    RenderVolume renderer();
    std::vector<LegendEntry> legend() const;

    void look_from(const Point3& direction);
    void zoom(double factor);
    /// Around the upright axis, as a drag of so many pixels would.
    void turn(double pixels);

signals:
    void legend_changed();

protected:
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool event(QEvent* event) override;

private:
    enum class Drag { none, undecided, orbit, pan, slide, tilt, probe, paint };

    struct Frame {
        std::shared_ptr<const VolumeScene> scene;
        Camera camera;
        QSize size;
        double magnification = 0;

        bool operator==(const Frame&) const = default;
    };

    void refresh();
    void show_scene(std::shared_ptr<const VolumeScene> scene);
    void refresh_overlay();
    std::optional<Pane> pane() const;
    /// The pointer as it would be on the map of the plane.
    std::optional<Pointer> pointer_on_plane(const QMouseEvent& event) const;
    Drag drag_for(const QMouseEvent& event) const;
    void apply(Drag drag, QPointF by);
    /// Where the pointer is on the plane, if it is within the box.
    std::optional<Vector> on_plane(QPointF at) const;
    void move_probe(QPointF at, bool pinned);
    Pick pick(QPointF at) const;

    Workspace& workspace_;
    Toolbox& toolbox_;
    std::size_t pane_;
    std::unique_ptr<VtkCanvas> canvas_;
    std::string why_unavailable_;
    std::optional<SceneInput> asked_;
    std::shared_ptr<const VolumeScene> scene_;
    /// What the standard viewpoint frames. On a slice it outlasts retraining, which so cannot move the
    /// camera.
    std::vector<Interval> framed_;
    Drawing overlay_;
    Frame rendered_;
    QImage image_;
    Drag drag_ = Drag::none;
    QPointF last_position_;
    KeyboardCue cue_{*this, [this] { update(); }};
    VolumeBuilder builder_{Quality::interactive};  ///< Touched only by the worker.
    Worker worker_;
};

}  // namespace plml
