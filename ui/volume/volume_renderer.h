#pragma once

#include "core/session/executor.h"
#include "ui/volume/vtk_canvas.h"

#include <QImage>

namespace plml {

/// Renders a scene at a size in device pixels, with its marks magnified. Throws InputError without OpenGL.
using RenderVolume =
    std::function<QImage(const std::shared_ptr<const VolumeScene>& scene, const Camera& camera, QSize size,
                         double magnification, const Control& control)>;

/// A canvas that is made when it is first needed, which takes a moment.
class VolumeRenderer {
public:
    /// Null without OpenGL 3.2.
    VtkCanvas* canvas();
    const std::string& why_unavailable() const { return why_unavailable_; }
    /// For this thread, or for one of the executor's.
    RenderVolume for_figures(Executor& executor);

private:
    std::unique_ptr<VtkCanvas> canvas_;
    std::string why_unavailable_;
};

}  // namespace plml
