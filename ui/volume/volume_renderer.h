#pragma once

#include "core/scene/volume_scene.h"
#include "core/session/executor.h"

#include <QImage>
#include <memory>

namespace plml {

/// Renders a scene at a size in device pixels, with its marks magnified. Throws InputError without OpenGL.
using RenderVolume =
    std::function<QImage(const std::shared_ptr<const VolumeScene>& scene, const Camera& camera, QSize size,
                         double magnification, const Control& control)>;

/// A canvas that is made when it is first needed, which takes a moment.
class VolumeRenderer {
public:
    VolumeRenderer();
    ~VolumeRenderer();

    /// False without OpenGL 3.2.
    bool available();
    const std::string& why_unavailable() const { return why_unavailable_; }
    /// It must be available. `size` is in device pixels, and marks are `magnification` times their usual size
    /// in those.
    QImage render(const VolumeScene& scene, const Camera& camera, QSize size, double magnification);
    /// For this thread, or for one of the executor's.
    RenderVolume for_figures(Executor& executor);

private:
    class VtkCanvas;

    std::unique_ptr<VtkCanvas> canvas_;
    std::string why_unavailable_;
};

}  // namespace plml
