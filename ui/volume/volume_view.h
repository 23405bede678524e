#pragma once

#include "core/interact/volume_control.h"
#include "ui/tools/view_widget.h"
#include "ui/volume/volume_renderer.h"

namespace plml {

/// One 3D view in the window.
class VolumeView : public ViewWidget {
    Q_OBJECT

public:
    /// It shows the pane at this position.
    VolumeView(QtSession& session, QtToolbox& toolbox, std::size_t pane, QWidget* parent);

    VolumeControl& control() override { return control_; }
    VolumeRenderer& renderer() { return renderer_; }
    const std::shared_ptr<const VolumeScene>& scene() const { return control_.scene(); }
    std::vector<LegendEntry> legend() const { return control_.legend(); }

signals:
    void legend_changed();

protected:
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* /*event*/) override { refresh(); }
    void hideEvent(QHideEvent* event) override;

private:
    struct Shot {
        std::shared_ptr<const VolumeScene> scene;
        Camera camera;
        QSize size;
        double magnification = 0;
        bool operator==(const Shot&) const = default;
    };

    void refresh();

    VolumeRenderer renderer_;
    Shot rendered_;
    QImage image_;
    VolumeControl control_;
};

}  // namespace plml
