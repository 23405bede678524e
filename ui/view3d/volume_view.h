#pragma once

#include "core/scene/camera.h"
#include "core/scene/overlay.h"
#include "ui/document/workspace.h"
#include "ui/style/keyboard_cue.h"
#include "ui/tools/toolbox.h"
#include "ui/view3d/vtk_canvas.h"

#include <QWidget>

namespace plml {

/// The 3D view: it orbits, pans and zooms, moves the plane and the probe, and picks.
class VolumeView : public QWidget {
    Q_OBJECT

public:
    VolumeView(Workspace& workspace, Toolbox& toolbox, QWidget* parent = nullptr);

    /// False without OpenGL 3.2. The first call finds out, which takes a moment.
    bool available();
    const std::shared_ptr<const VolumeScene>& scene() const { return scene_; }
    /// These need a scene.
    Camera camera(QSizeF size) const;
    Perspective perspective() const {
        return {camera(size()), static_cast<double>(width()), static_cast<double>(height())};
    }
    /// A scene of the same data, through this view's camera and with its overlay. Null if it cannot be drawn.
    QImage picture(const std::shared_ptr<const VolumeScene>& scene, QSize size, const Look& look);
    std::vector<LegendEntry> legend(const VolumeScene& scene) const;

    void look_from(const Point3& direction);
    void zoom(double factor);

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
    enum class Drag { none, undecided, orbit, pan, slide, tilt, probe };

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
    void paint(QPainter& painter, const std::shared_ptr<const VolumeScene>& scene, QSize size,
               double pixel_ratio, const Look& look);
    Drag drag_for(const QMouseEvent& event) const;
    void apply(Drag drag, QPointF by);
    /// Where the pointer is on the plane, if it is within the box.
    std::optional<Vector> on_plane(QPointF at) const;
    void move_probe(QPointF at, bool pinned);
    Pick pick(QPointF at) const;

    Workspace& workspace_;
    Toolbox& toolbox_;
    std::optional<std::unique_ptr<VtkCanvas>> canvas_;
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
