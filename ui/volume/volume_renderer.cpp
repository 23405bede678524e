#include "ui/volume/volume_renderer.h"

#include <future>

namespace plml {

VtkCanvas* VolumeRenderer::canvas() {
    try {
        if (!canvas_ && why_unavailable_.empty()) canvas_ = VtkCanvas::create();
    } catch (const InputError& error) {
        why_unavailable_ = error.what();
    }
    return canvas_.get();
}

RenderVolume VolumeRenderer::for_figures(Executor& executor) {
    return [this, &executor, owner = std::this_thread::get_id()](
               const std::shared_ptr<const VolumeScene>& scene, const Camera& camera, QSize size,
               double magnification, const Control& control) {
        const auto render = std::make_shared<std::packaged_task<QImage()>>([=, this] {
            if (!canvas())
                throw InputError({"A 3D figure needs a display with OpenGL 3.2. " + why_unavailable_ +
                                      " The 2D view needs none.",
                                  {"view"}});
            return canvas_->render(*scene, camera, size, magnification);
        });
        std::future<QImage> image = render->get_future();
        // The OpenGL context belongs to the owner's thread, which may itself be waiting for this one to stop.
        std::this_thread::get_id() == owner ? (*render)() : executor.post([render] { (*render)(); });
        while (image.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) control.check();
        return image.get();
    };
}

}  // namespace plml
