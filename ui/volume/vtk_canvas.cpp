#include "ui/volume/vtk_canvas.h"

#include "core/scene/volume_scene.h"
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

struct VtkCanvas::Parts {
    /// The actors for one part of the scene, which are made again only when that part changes.
    struct Group {
        std::shared_ptr<const void> source;
        Actors actors;
    };

    QOffscreenSurface surface;
    QOpenGLContext context;
    vtkNew<QtRenderWindow> window;
    vtkNew<vtkRenderer> renderer;
    Group box;
    Group marks;
    Group fields;
    Group plane;
    double magnification = 0;

    bool make_current() { return context.makeCurrent(&surface); }

    void update(Group& group, const std::shared_ptr<const void>& source, bool force,
                const std::function<Actors()>& make) const {
        if (group.source == source && !force) return;
        for (const auto& actor : group.actors) renderer->RemoveActor(actor);
        group = {source, source ? make() : Actors()};
        for (const auto& actor : group.actors) renderer->AddActor(actor);
    }

    void start_vtk() {
        // VTK asks for the context through events. Without answers it draws wrongly, and says nothing.
        const vtkNew<vtkCallbackCommand> answer;
        answer->SetClientData(this);
        answer->SetCallback([](vtkObject*, unsigned long event, void* self, void* result) {
            auto& parts = *static_cast<Parts*>(self);
            const bool current = QOpenGLContext::currentContext() == &parts.context;
            if (event == vtkCommand::WindowIsCurrentEvent) {
                *static_cast<bool*>(result) = current;
            } else if (!current) {
                parts.make_current();
            }
        });
        window->AddObserver(vtkCommand::WindowMakeCurrentEvent, answer);
        window->AddObserver(vtkCommand::WindowIsCurrentEvent, answer);
        window->SetMultiSamples(0);
        window->SetFrameBlitModeToNoBlit();
        window->AddRenderer(renderer);
        window->SetSize(64, 64);
        window->SetReadyForRendering(true);
        if (!window->load_functions()) throw InputError("VTK cannot load the functions of OpenGL.");
        window->OpenGLInit();
        // Drivers promise wide lines, and then draw them one pixel wide. This way VTK widens them itself.
        window->SetForceMaximumHardwareLineWidth(1);
        renderer->UseFXAAOn();
    }

    QImage draw(QSize size) const {
        window->SetSize(size.width(), size.height());
        window->GetState()->Reset();
        window->GetState()->vtkglDepthFunc(GL_LEQUAL);
        window->Render();

        const vtkNew<vtkUnsignedCharArray> pixels;
        window->GetRGBACharPixelData(0, 0, size.width() - 1, size.height() - 1, 1, pixels);
        // VTK's alpha is not opacity, and OpenGL's rows run upwards.
        return QImage(pixels->GetPointer(0), size.width(), size.height(), QImage::Format_RGBX8888)
            .convertToFormat(QImage::Format_RGB888)
            .transformed(QTransform::fromScale(1, -1));
    }
};

std::unique_ptr<VtkCanvas> VtkCanvas::create() {
    // Qt's offscreen platform can give a context that crashes VTK.
    if (QGuiApplication::platformName() == "offscreen") throw InputError("There is no display.");
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 2);
    format.setProfile(QSurfaceFormat::CoreProfile);
    auto parts = std::make_unique<Parts>();
    parts->context.setFormat(format);
    if (!parts->context.create() || parts->context.isOpenGLES() ||
        parts->context.format().version() < qMakePair(3, 2))
        throw InputError("This display does not offer OpenGL 3.2.");
    parts->surface.setFormat(parts->context.format());
    parts->surface.create();
    if (!parts->make_current()) throw InputError("The graphics driver refuses to draw off the screen.");
    parts->start_vtk();
    std::unique_ptr<VtkCanvas> canvas(new VtkCanvas(std::move(parts)));
    // When VTK fails, it draws black and goes on.
    canvas->parts_->renderer->SetBackground(1, 1, 1);
    if (qGray(canvas->parts_->draw({8, 8}).pixel(4, 4)) < 200)
        throw InputError("VTK draws nothing with this graphics driver.");
    return canvas;
}

VtkCanvas::VtkCanvas(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

VtkCanvas::~VtkCanvas() {
    parts_->make_current();
    parts_->window->Finalize();
    parts_->window->SetReadyForRendering(false);
}

QImage VtkCanvas::render(const VolumeScene& scene, const Camera& camera, QSize size, double magnification) {
    Parts& parts = *parts_;
    if (size.isEmpty() || !parts.make_current()) return {};
    const bool resized = std::exchange(parts.magnification, magnification) != magnification;
    const Palette& palette = scene.input.palette;
    parts.update(parts.box, scene.marks, resized,
                 [&] { return box_actors(view_box(*scene.projection), palette, magnification); });
    parts.update(parts.marks, scene.marks, resized,
                 [&] { return drawing_actors(*scene.marks, palette, magnification); });
    parts.update(parts.fields, scene.fields, resized,
                 [&] { return drawing_actors(*scene.fields, palette, magnification); });
    parts.update(parts.plane, scene.planes, resized,
                 [&] { return plane_actors(*scene.planes, palette, magnification); });

    vtkCamera& eye = *parts.renderer->GetActiveCamera();
    eye.SetPosition(camera.position.data());
    eye.SetFocalPoint(camera.focus.data());
    eye.SetViewUp(camera.up.data());
    eye.SetViewAngle(view_angle_degrees);
    parts.renderer->ResetCameraClippingRange();
    parts.renderer->SetBackground(palette.paper().red, palette.paper().green, palette.paper().blue);
    return parts.draw(size);
}

}  // namespace plml
