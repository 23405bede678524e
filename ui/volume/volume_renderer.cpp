#include "ui/volume/volume_renderer.h"

#include "ui/volume/vtk_actors.h"

#include <vtkVersion.h>

// GLEW's own header cannot be in one file with Qt's OpenGL.
#if VTK_VERSION_NUMBER < VTK_VERSION_CHECK(9, 4, 0)
extern "C" unsigned int glewInit();  // NOLINT(readability-identifier-naming): GLEW's name.
constexpr unsigned int glew_lacks_glx = 4;
#endif

#include <vtkCallbackCommand.h>
#include <vtkCamera.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkNew.h>
#include <vtkObjectFactory.h>
#include <vtkOpenGLState.h>
#include <vtkRenderer.h>
#include <vtkUnsignedCharArray.h>

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <future>
#include <utility>

namespace plml {

class QtRenderWindow final : public vtkGenericOpenGLRenderWindow {
public:
    static QtRenderWindow* New() {  // NOLINT(readability-identifier-naming): VTK's name.
        VTK_STANDARD_NEW_BODY(QtRenderWindow);
    }

    /// False if OpenGL's functions could not be loaded.
    bool load_functions() {
#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 4, 0)
        SetOpenGLSymbolLoader(
            [](void*, const char* name) { return QOpenGLContext::currentContext()->getProcAddress(name); },
            nullptr);
#else
        // Under EGL and Wayland, GLEW loads all of OpenGL and then fails on GLX, which is not needed.
        if (glewInit() == glew_lacks_glx) Initialized = GlewInitValid = true;
#endif
        OpenGLInitContext();
        return Initialized;
    }
};

/// Draws scenes with VTK into images, in an OpenGL context of its own. No widget depends on OpenGL that way,
/// and a figure of any size comes from the same code as the screen.
class VolumeRenderer::VtkCanvas {
public:
    /// Throws InputError, with the reason, if 3D cannot be drawn here.
    VtkCanvas() {
        // Qt's offscreen platform can give a context that crashes VTK.
        if (QGuiApplication::platformName() == "offscreen") throw InputError("There is no display.");
        QSurfaceFormat format;
        format.setRenderableType(QSurfaceFormat::OpenGL);
        format.setVersion(3, 2);
        format.setProfile(QSurfaceFormat::CoreProfile);
        context_.setFormat(format);
        if (!context_.create() || context_.isOpenGLES() || context_.format().version() < qMakePair(3, 2))
            throw InputError("This display does not offer OpenGL 3.2.");
        surface_.setFormat(context_.format());
        surface_.create();
        if (!make_current()) throw InputError("The graphics driver refuses to draw off the screen.");
        start_vtk();
        // When VTK fails, it draws black and goes on.
        renderer_->SetBackground(1, 1, 1);
        if (qGray(draw({8, 8}).pixel(4, 4)) >= 200) return;
        stop_vtk();
        throw InputError("VTK draws nothing with this graphics driver.");
    }

    VtkCanvas(const VtkCanvas&) = delete;
    VtkCanvas& operator=(const VtkCanvas&) = delete;
    ~VtkCanvas() { stop_vtk(); }

    QImage render(const VolumeScene& scene, const Camera& camera, QSize size, double magnification) {
        if (size.isEmpty() || !make_current()) return {};
        const bool resized = std::exchange(magnification_, magnification) != magnification;
        const Palette& palette = scene.input.palette;
        update(box_, scene.marks, resized,
               [&] { return box_actors(view_box(*scene.projection), palette, magnification); });
        update(marks_, scene.marks, resized,
               [&] { return drawing_actors(*scene.marks, palette, magnification); });
        update(fields_, scene.fields, resized,
               [&] { return drawing_actors(*scene.fields, palette, magnification); });
        update(plane_, scene.planes, resized,
               [&] { return plane_actors(*scene.planes, palette, magnification); });

        vtkCamera& eye = *renderer_->GetActiveCamera();
        eye.SetPosition(camera.position.data());
        eye.SetFocalPoint(camera.focus.data());
        eye.SetViewUp(camera.up.data());
        eye.SetViewAngle(view_angle_degrees);
        renderer_->ResetCameraClippingRange();
        renderer_->SetBackground(palette.paper().red, palette.paper().green, palette.paper().blue);
        return draw(size);
    }

private:
    /// The actors for one part of the scene, which are made again only when that part changes.
    struct Group {
        std::shared_ptr<const void> source;
        Actors actors;
    };

    bool make_current() { return context_.makeCurrent(&surface_); }

    void update(Group& group, const std::shared_ptr<const void>& source, bool force,
                const std::function<Actors()>& make) const {
        if (group.source == source && !force) return;
        for (const auto& actor : group.actors) renderer_->RemoveActor(actor);
        group = {source, source ? make() : Actors()};
        for (const auto& actor : group.actors) renderer_->AddActor(actor);
    }

    void start_vtk() {
        // VTK asks for the context through events. Without answers it draws wrongly, and says nothing.
        const vtkNew<vtkCallbackCommand> answer;
        answer->SetClientData(this);
        answer->SetCallback([](vtkObject*, unsigned long event, void* self, void* result) {
            auto& canvas = *static_cast<VtkCanvas*>(self);
            const bool current = QOpenGLContext::currentContext() == &canvas.context_;
            if (event == vtkCommand::WindowIsCurrentEvent) {
                *static_cast<bool*>(result) = current;
            } else if (!current) {
                canvas.make_current();
            }
        });
        window_->AddObserver(vtkCommand::WindowMakeCurrentEvent, answer);
        window_->AddObserver(vtkCommand::WindowIsCurrentEvent, answer);
        window_->SetMultiSamples(0);
        window_->SetFrameBlitModeToNoBlit();
        window_->AddRenderer(renderer_);
        window_->SetSize(64, 64);
        window_->SetReadyForRendering(true);
        if (!window_->load_functions()) throw InputError("VTK cannot load the functions of OpenGL.");
        window_->OpenGLInit();
        // Drivers promise wide lines, and then draw them one pixel wide. This way VTK widens them itself.
        window_->SetForceMaximumHardwareLineWidth(1);
        renderer_->UseFXAAOn();
    }

    void stop_vtk() {
        make_current();
        window_->Finalize();
        window_->SetReadyForRendering(false);
    }

    QImage draw(QSize size) const {
        window_->SetSize(size.width(), size.height());
        window_->GetState()->Reset();
        window_->GetState()->vtkglDepthFunc(GL_LEQUAL);
        window_->Render();

        const vtkNew<vtkUnsignedCharArray> pixels;
        window_->GetRGBACharPixelData(0, 0, size.width() - 1, size.height() - 1, 1, pixels);
        // VTK's alpha is not opacity, and OpenGL's rows run upwards.
        return QImage(pixels->GetPointer(0), size.width(), size.height(), QImage::Format_RGBX8888)
            .convertToFormat(QImage::Format_RGB888)
            .transformed(QTransform::fromScale(1, -1));
    }

    QOffscreenSurface surface_;
    QOpenGLContext context_;
    vtkNew<QtRenderWindow> window_;
    vtkNew<vtkRenderer> renderer_;
    Group box_;
    Group marks_;
    Group fields_;
    Group plane_;
    double magnification_ = 0;
};

VolumeRenderer::VolumeRenderer() = default;
VolumeRenderer::~VolumeRenderer() = default;

bool VolumeRenderer::available() {
    try {
        if (!canvas_ && why_unavailable_.empty()) canvas_ = std::make_unique<VtkCanvas>();
    } catch (const InputError& error) {
        why_unavailable_ = error.what();
    }
    return canvas_ != nullptr;
}

QImage VolumeRenderer::render(const VolumeScene& scene, const Camera& camera, QSize size,
                              double magnification) {
    return canvas_->render(scene, camera, size, magnification);
}

RenderVolume VolumeRenderer::for_figures(Executor& executor) {
    return [this, &executor, owner = std::this_thread::get_id()](
               const std::shared_ptr<const VolumeScene>& scene, const Camera& camera, QSize size,
               double magnification, const Control& control) {
        const auto render = std::make_shared<std::packaged_task<QImage()>>([=, this] {
            if (!available())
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
