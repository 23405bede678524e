#include "app/arguments.h"
#include "app/console.h"
#include "core/base/parallel.h"
#include "core/base/system.h"
#include "core/base/text.h"
#include "core/teach/lesson.h"
#include "core/teach/web_page.h"
#include "ui/export/animation.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QTimer>

namespace plml {
namespace {

const Path& output_of(const ExplorerArguments& arguments) {
    if (!arguments.screenshot.empty()) return arguments.screenshot;
    if (!arguments.web.empty()) return arguments.web;
    return arguments.figure.empty() ? arguments.animation : arguments.figure;
}

void choose_platform(const ExplorerArguments& arguments) {
    if (may_have_a_display() || !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) return;
    if (output_of(arguments).empty())
        throw InputError("There is no display to open a window on. --figure and the plml command need none.");
    qputenv("QT_QPA_PLATFORM", "offscreen");
}

/// Qt aborts when it cannot reach the display, and chatters about things that do not concern the user.
void filter_qt_messages(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    if (message.contains("propagateSizeHints") || message.contains("XDG_RUNTIME_DIR")) return;
    std::fputs((message + "\n").toLocal8Bit().constData(), stderr);
    if (type == QtFatalMsg && message.contains("platform plugin")) std::_Exit(exit_failed);
}

void start_lesson(Session& session, const ExplorerArguments& arguments, const Files::Adjust& adjust) {
    Lesson lesson = load_lesson(arguments.lesson);
    for (LessonStep& step : lesson.steps) adjust(step.scene);
    session.send(&LessonPlayer::start, lesson, arguments.step - 1);
}

void require_what_was_asked(const Frame& frame, const ExplorerArguments& arguments) {
    if (frame.notice && frame.notice->is_error()) throw std::runtime_error(frame.notice->message.text);
    const Snapshot& snapshot = *frame.shown;
    if (!snapshot.problem.empty() && !snapshot.project.source.edited) throw InputError(snapshot.problem);
    if (arguments.view.three_d == true && !frame.shows_3d())
        throw InputError("--view 3d needs data with three dimensions or more.");
    if (arguments.view.anchor && snapshot.fit() &&
        *arguments.view.anchor > snapshot.fit()->model().anchors.rows())
        throw InputError("--anchor: the model has no anchor " + std::to_string(*arguments.view.anchor) + ".");
    if (arguments.view.slice == false && !frame.shows_embedding())
        throw InputError("--projection embedding needs a model with more than three dimensions.");
}

/// Opens what the flags name, and returns when all of it has been worked out.
void open_and_finish(Session& session, const ExplorerArguments& arguments, bool can_show_3d) {
    const auto adjust = [&](ProjectFile& saved) {
        if (!can_show_3d && saved.view.three_d) saved.view.set_three_d(false);
        arguments.view.adjust(saved);
        if (!arguments.web.empty()) require_fits_a_page(saved.project);
    };
    session.executor().interrupted = interrupted;
    if (!arguments.lesson.empty()) {
        start_lesson(session, arguments, adjust);
    } else {
        ProjectFile saved = open_with_split(arguments.open, console_control());
        print_warnings(saved.project.source.all_warnings());
        adjust(saved);
        session.send(&Files::open, saved);
    }
    session.finish_work();
    if (interrupted()) throw Cancelled();
    require_what_was_asked(session.frame(), arguments);
    if (const auto fit = session.frame().shown_fit()) print_warnings(fit->training->warnings);
}

QSize size_of(const ExplorerArguments& arguments, QSize usual) {
    return arguments.size ? QSize((*arguments.size)[0], (*arguments.size)[1]) : usual;
}

void write_screenshot(const ExplorerArguments& arguments, bool dark) {
    require_ending(arguments.screenshot, {".png"});
    MainWindow window;
    window.set_theme(dark);
    window.resize(size_of(arguments, {1366, 768}));
    window.setAttribute(Qt::WA_DontShowOnScreen);
    window.show();
    open_and_finish(window.session(), arguments, true);
    // Layout and painting go through the event queue, and may start more work.
    for (int quiet = 0; quiet < 3;) {
        QApplication::processEvents();
        quiet = window.session().idle() ? quiet + 1 : 0;
        window.session().finish_work();
    }
    write_png(window.grab().toImage(), arguments.screenshot);
}

void write_page(const ExplorerArguments& arguments) {
    require_ending(arguments.web, {".html", ".htm"});
    Executor executor(Executor::Threads::callers);
    Session session(executor);
    Json start = course_start();
    if (arguments.lesson != whole_course) {
        open_and_finish(session, arguments, true);
        const LessonProgress& progress = session.frame().lesson;
        start =
            progress.lesson ? lesson_start(*progress.lesson, progress.step) : scene_start(session.to_step());
    }
    write_web_page(start, to_path(QApplication::applicationDirPath()), arguments.web);
}

/// A figure or an animation, from a session alone.
void write_picture(const ExplorerArguments& arguments, bool dark) {
    const Path& path = output_of(arguments);
    if (!arguments.figure.empty()) require_ending(path, {".png", ".svg", ".pdf"});

    apply_theme({dark});
    Executor executor(Executor::Threads::callers);
    Session session(executor);
    const bool takes_3d = ascii_lower(path_text(path.extension())) == ".png";
    open_and_finish(session, arguments, takes_3d && QGuiApplication::platformName() != "offscreen");

    VolumeRenderer volumes;
    const FigureOptions options{size_of(arguments, {1200, 720}), arguments.size_in_millimetres,
                                arguments.font_size, to_qt(arguments.title), !arguments.no_legend};
    Figure figure = figure_of(session.frame(), {dark}, volumes.for_figures(executor), options);
    const Control control{interrupted};
    if (!arguments.figure.empty()) {
        write_figure(figure, path, control);
    } else {
        figure.view = session.frame().view;
        write_animation(figure, arguments.animate, path, control);
    }
}

int run_window(const ExplorerArguments& arguments, bool dark) {
    MainWindow window;
    QtSession& session = window.session();
    window.set_theme(dark);
    window.remember_layout();
    window.resize(size_of(arguments, window.size()));

    // The example is there at once, and stays if the file turns out to be unreadable.
    const bool is_example = arguments.open.example.has_value();
    ProjectFile first =
        open_with_split(is_example ? arguments.open : OpenRequest{.example = usual_example("lanes")});
    if (is_example) arguments.view.adjust(first);
    session.send(&Files::open, first);
    window.show();
    const auto adjust = [arguments](ProjectFile& saved) { arguments.view.adjust(saved); };
    if (!arguments.lesson.empty()) {
        start_lesson(session, arguments, adjust);
    } else if (!is_example) {
        session.send(&Files::load, arguments.open, adjust);
    }
    window.files().offer_recovery();

    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, &window, [] {
        if (interrupted()) QApplication::exit(exit_interrupted);
    });
    watch.start(100);
    const auto keep_work = [&] {
        window.files().recovery().write_now();
        for (Recovery* recovery : window.teaching().recoveries()) recovery->write_now();
    };
    try {
        const int code = QApplication::exec();
        if (code == exit_interrupted) keep_work();
        return code;
    } catch (const std::bad_alloc&) {
        keep_work();
        throw;
    }
}

}  // namespace
}  // namespace plml

int main(int argc, char** argv) {
    using namespace plml;
    return run_guarded("plml-explorer", [&]() -> int {
        const auto arguments = parse_explorer(argc, argv);
        if (!arguments) return exit_done;
        const auto thread_limit = arguments->threads > 0 ? limit_threads(arguments->threads) : nullptr;
        choose_platform(*arguments);
        qInstallMessageHandler(filter_qt_messages);
        int only_the_name = 1;
        const QApplication application(only_the_name, argv);
        QApplication::setOrganizationName("plml");
        QApplication::setApplicationName("plml-explorer");
        QApplication::setDesktopFileName("plml-explorer");
        const bool dark = arguments->dark.value_or(prefers_dark());
        const Path& output = output_of(*arguments);
        if (output.empty()) return run_window(*arguments, dark);

        std::vector<Path> inputs = arguments->open.inputs();
        inputs.push_back(arguments->lesson);
        require_separate({output}, inputs);
        require_writable(output);
        if (arguments->web.empty()) {
            (arguments->screenshot.empty() ? write_picture : write_screenshot)(*arguments, dark);
        } else {
            write_page(*arguments);
        }
        return exit_done;
    });
}
