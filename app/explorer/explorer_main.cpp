#include "app/arguments.h"
#include "app/console.h"
#include "core/base/parallel.h"
#include "core/base/system.h"
#include "core/teach/course.h"
#include "ui/commands/theme_commands.h"
#include "ui/export/web_page.h"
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

void adjust_view(const ExplorerArguments& arguments, ProjectFile& saved) {
    ViewState& view = saved.view;
    if (arguments.slice)
        view.choose_projection(*arguments.slice ? ProjectionKind::slice : ProjectionKind::embedding);
    if (const auto& row = arguments.selected_row) {
        if (std::ranges::count(saved.project.data->row_numbers, *row) == 0)
            throw InputError("--select: the data has no row " + std::to_string(*row) + ".");
        view.select({*row});
    }
    if (arguments.layers) view.layers = *arguments.layers;
    if (arguments.ellipse_size) view.size_ellipses(*arguments.ellipse_size);
    if (!arguments.methods.empty()) view.methods = methods_named(arguments.methods);
    if (arguments.anchor) view.show_weights_of(*arguments.anchor - 1);
    if (arguments.animate == "turn") view.set_three_d(true);
    if (arguments.three_d) view.set_three_d(*arguments.three_d);
}

void start_lesson(MainWindow& window, const ExplorerArguments& arguments,
                  const std::function<void(ProjectFile&)>& adjust) {
    Lesson lesson = load_lesson(arguments.lesson);
    for (LessonStep& step : lesson.steps) adjust(step.scene);
    window.teaching().start(std::move(lesson), arguments.step - 1);
}

void wait_until_drawn(MainWindow& window) {
    // Layout and painting go through the event queue, and may start more work.
    for (int quiet = 0; quiet < 3; quiet = window.workspace().idle() ? quiet + 1 : 0) {
        if (interrupted()) throw Cancelled();
        QEventLoop loop;
        QTimer::singleShot(5, &loop, &QEventLoop::quit);
        loop.exec();
    }
}

void require_what_was_asked(const Workspace& workspace, const Snapshot& snapshot,
                            const ExplorerArguments& arguments) {
    if (!snapshot.problem.empty() && !snapshot.project.source.edited) throw InputError(snapshot.problem);
    if (arguments.three_d == true && !workspace.shows_3d())
        throw InputError("--view 3d needs data with three dimensions or more.");
    if (arguments.anchor && snapshot.fit() && *arguments.anchor > snapshot.fit()->model().anchors.rows())
        throw InputError("--anchor: the model has no anchor " + std::to_string(*arguments.anchor) + ".");
    if (arguments.slice == false && !workspace.shows_embedding())
        throw InputError("--projection embedding needs a model with more than three dimensions.");
}

/// Writes the one file that the flags ask for. It touches none of the user's settings, and asks nothing.
void write_output(MainWindow& window, const ExplorerArguments& arguments) {
    const QString path = path_of(output_of(arguments));
    const bool whole_window = !arguments.screenshot.empty();
    if (whole_window) require_ending(path, {".png"});
    if (!arguments.figure.empty()) require_ending(path, {".png", ".svg", ".pdf"});
    if (!arguments.web.empty()) require_ending(path, {".html", ".htm"});
    const OpenRequest& open = arguments.open;
    require_separate({output_of(arguments)},
                     {open.path, open.test_path, open.anchors_path, arguments.lesson});
    require_writable(output_of(arguments));
    const QSize usual = whole_window ? QSize(1366, 768) : ExportCommands::usual_size;
    const QSize size = arguments.size ? QSize((*arguments.size)[0], (*arguments.size)[1]) : usual;
    QString failure;
    QObject::connect(&window.workspace(), &Workspace::failed, &window,
                     [&](const QString& message) { failure = message; });
    if (whole_window) window.resize(size);
    window.setAttribute(Qt::WA_DontShowOnScreen);
    window.show();

    const auto adjust = [&](ProjectFile& saved) {
        if (!whole_window && saved.view.three_d &&
            ((!path.endsWith(".png", Qt::CaseInsensitive) && arguments.web.empty()) ||
             QGuiApplication::platformName() == "offscreen"))
            saved.view.set_three_d(false);
        adjust_view(arguments, saved);
    };
    if (!arguments.lesson.empty()) {
        start_lesson(window, arguments, adjust);
    } else {
        ProjectFile saved = open_with_split(arguments.open, console_control());
        print_warnings(saved.project.source.all_warnings());
        adjust(saved);
        window.workspace().document.open(saved);
    }
    wait_until_drawn(window);
    const auto snapshot = window.workspace().shown();
    if (!failure.isEmpty() || !snapshot) throw std::runtime_error(failure.toStdString());
    require_what_was_asked(window.workspace(), *snapshot, arguments);
    if (snapshot->fit()) print_warnings(snapshot->fit()->training->warnings);

    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, &window, [&] {
        if (auto* dialog = window.findChild<QDialog*>(); dialog && interrupted()) dialog->close();
    });
    watch.start(50);
    const FigureOptions options{size, arguments.size_in_millimetres, arguments.font_size,
                                to_qt(arguments.title), !arguments.no_legend};
    if (whole_window) {
        write_png(window.grab().toImage(), path);
    } else if (!arguments.web.empty()) {
        const TeachingCommands& teaching = window.teaching();
        window.exports().write_web_page(
            path, arguments.lesson.empty() ? scene_as_lesson(teaching.capture()) : teaching.lesson());
    } else if (!arguments.figure.empty()) {
        window.exports().write_figure(path, options);
    } else {
        window.exports().write_animation(path, options, arguments.animate);
    }
}

int run_window(MainWindow& window, const ExplorerArguments& arguments) {
    window.remember_layout();
    DesktopTheme desktop(window.workspace());
    if (!arguments.dark) desktop.listen();
    if (arguments.size) window.resize((*arguments.size)[0], (*arguments.size)[1]);
    // The example is there at once, and stays if the file turns out to be unreadable.
    const bool is_example = arguments.open.example.has_value();
    ProjectFile first = open_with_split(is_example ? arguments.open : example_request("lanes"));
    if (is_example) adjust_view(arguments, first);
    window.workspace().document.open(first);
    window.show();
    const auto adjust = [arguments](ProjectFile& saved) { adjust_view(arguments, saved); };
    if (!arguments.lesson.empty()) {
        start_lesson(window, arguments, adjust);
    } else if (!is_example) {
        window.files().open(arguments.open, adjust);
    }
    window.files().offer_recovery();

    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, &window, [] {
        if (interrupted()) QApplication::exit(exit_interrupted);
    });
    watch.start(100);
    const auto keep_work = [&] {
        window.files().saving().recovery().write_now();
        window.teaching().recovery().write_now();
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
        MainWindow window;
        if (arguments->dark) set_theme(window.workspace(), *arguments->dark);
        if (output_of(*arguments).empty()) return run_window(window, *arguments);
        write_output(window, *arguments);
        return exit_done;
    });
}
