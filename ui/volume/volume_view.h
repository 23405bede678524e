#pragma once

#include "core/scene/overlay.h"
#include "core/scene/volume_scene.h"
#include "core/session/frame.h"
#include "ui/kit/keyboard.h"
#include "ui/kit/qt_session.h"
#include "ui/tools/toolbox.h"
#include "ui/volume/volume_renderer.h"

namespace plml {

/// The 3D view: it orbits, pans and zooms, moves the plane and the probe, picks, and paints on the plane.
class VolumeView : public SessionWidget {
    Q_OBJECT

public:
    /// It shows the pane at this position. All such views share the document's camera.
    VolumeView(QtSession& session, Toolbox& toolbox, std::size_t pane, QWidget* parent);

    VolumeRenderer& renderer() { return renderer_; }
    const std::shared_ptr<const VolumeScene>& scene() const { return scene_; }
    /// These need a scene.
    Camera camera(QSizeF size) const;
    Perspective perspective() const {
        return {camera(size()), static_cast<double>(width()), static_cast<double>(height())};
    }

    std::vector<LegendEntry> legend() const;

    void look_from(const Point3& direction);
    void zoom(double factor);
    /// Around the upright axis, as a drag of so many pixels would.
    void turn(double pixels);

signals:
    void legend_changed();

protected:
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* /*event*/) override { refresh(); }
    void hideEvent(QHideEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool event(QEvent* event) override;

private:
    enum class Drag { none, undecided, orbit, pan, slide, tilt, probe, paint };

    struct Shot {
        std::shared_ptr<const VolumeScene> scene;
        Camera camera;
        QSize size;
        double magnification = 0;

        bool operator==(const Shot&) const = default;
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

    Toolbox& toolbox_;
    std::size_t pane_;
    VolumeRenderer renderer_;
    std::optional<SceneInput> asked_;
    std::shared_ptr<const VolumeScene> scene_;
    /// What the standard viewpoint frames. On a slice it outlasts retraining, which so cannot move the
    /// camera.
    std::vector<Interval> framed_;
    Drawing overlay_;
    Shot rendered_;
    QImage image_;
    Drag drag_ = Drag::none;
    Token stroke_;
    QPointF last_position_;
    KeyboardCue cue_{*this, [this] { update(); }};
    VolumeBuilder builder_{Quality::interactive};  ///< Touched only by the worker.
    Worker worker_;
};

}  // namespace plml
