#pragma once

#include "core/scene/volume_scene.h"
#include "ui/kit/theme.h"

#include <QImage>
#include <memory>

namespace plml {

/// Draws scenes with VTK into images, in an OpenGL context of its own. No widget depends on OpenGL that way,
/// and a figure of any size comes from the same code as the screen.
class VtkCanvas {
public:
    /// Throws InputError, with the reason, if 3D cannot be drawn here.
    static std::unique_ptr<VtkCanvas> create();
    VtkCanvas(const VtkCanvas&) = delete;
    VtkCanvas& operator=(const VtkCanvas&) = delete;
    ~VtkCanvas();

    /// `size` is in device pixels, and marks are `magnification` times their usual size in those.
    QImage render(const VolumeScene& scene, const Camera& camera, QSize size, double magnification);

private:
    struct Parts;
    explicit VtkCanvas(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

}  // namespace plml
