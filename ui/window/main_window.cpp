#include "ui/window/main_window.h"

#include "ui/export/export_menu.h"
#include "ui/inspect/inspect.h"
#include "ui/kit/keyboard.h"
#include "ui/kit/qt_session.h"
#include "ui/kit/widgets.h"
#include "ui/settings/settings_panel.h"
#include "ui/tools/toolbox.h"
#include "ui/views/view_controls.h"
#include "ui/window/help.h"

#include <QActionGroup>
#include <QCloseEvent>
#include <QFileInfo>
#include <QMenuBar>
#include <QSettings>
#include <QStyleHints>
#include <QTableView>
#include <QTimer>
#include <QToolBar>

#ifdef __GLIBC__
#include <malloc.h>

#include <QDockWidget>
#endif

// Outside any namespace, as Qt requires. Nothing else would link the resources of a static library.
static void load_resources() {
    Q_INIT_RESOURCE(plml_resources);
}

namespace plml {
namespace {

/// Keeps freed memory for the next picture while the user works, and hands it back to the system in a pause,
/// or when another project is opened.
void set_heap_policy([[maybe_unused]] QtSession& session) {
#ifdef __GLIBC__
    // Every picture takes a few buffers of some megabytes. Handing them back each time costs a tenth of the
    // picture's time in page faults.
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
    // But each worker's heap would then stay at its largest, and together they would creep up for hours.
    auto* pause = new QTimer(&session);
    pause->setSingleShot(true);
    pause->setInterval(5000);
    QObject::connect(pause, &QTimer::timeout, pause, [] { malloc_trim(0); });
    session.follow(changed::activity, pause, [pause] { pause->start(); });
    session.follow(changed::opened, pause, [] { malloc_trim(0); });
#endif
}

}  // namespace

MainWindow::MainWindow() {
    load_resources();
    set_heap_policy(session_);
    set_theme(prefers_dark());
    setWindowIcon(QIcon(themed_icon("plml-explorer").pixmap(128)));
    setAcceptDrops(true);
    let_keys_work_buttons(*this);
    setContextMenuPolicy(Qt::NoContextMenu);
    QVBoxLayout* centre = column_of({tool_options(session_, toolbox_), projection_bar(session_)}, {}, 0);
    setCentralWidget(holding(row_of({{centre, 1}}, {}, 0)));
    centre->addWidget(views_ = named("views", new ViewArea(session_, toolbox_)), 1);
    build_docks();
    setStatusBar(status_bar(session_));
    build_menus(*centre);
    build_toolbar();
    QWidget* train = button_while_enabled(findChild<QAction*>("train on shown classes"));
    train->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    centre->insertWidget(centre->indexOf(views_) + 1, train);
    resize(1366, 730);
    reset_layout();
    views_->map().setFocus();

    session_.follow(changed::file, this, &MainWindow::show_title);
    session_.follow(changed::activity, this, [this] {
        if (session_.frame().activity.task.empty() && std::exchange(closes_after_task_, false))
            session_.perform_later([this] { close(); });
    });
    show_title();
}

MainWindow::~MainWindow() {
    // Widgets and actions refer to the members, which would otherwise go first.
    session_.blockSignals(true);
    session_.send(&Status::cancel);
    session_.finish_tasks();
    views_->place_legend(nullptr);
    analysis_.reset();
    teaching_.reset();
    exports_.reset();
    files_.reset();
    while (auto* child = findChild<QWidget*>({}, Qt::FindDirectChildrenOnly)) delete child;
}

QDockWidget* MainWindow::add_dock(const QString& caption, Qt::DockWidgetArea area, QWidget* content,
                                  int digits) {
    const QString title = QString(caption).remove('&');
    auto* dock = docks_.emplace_back(new QDockWidget(title, this));
    dock->setObjectName(title);
    dock->toggleViewAction()->setText(caption);
    dock->setFeatures(QDockWidget::DockWidgetClosable);
    dock->setWidget(content);
    addDockWidget(area, dock);
    if (area == Qt::BottomDockWidgetArea) return dock;
    dock->setTitleBarWidget(new QWidget);
    content->setMinimumWidth(fontMetrics().horizontalAdvance('0') * digits);
    return dock;
}

void MainWindow::build_docks() {
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    QWidget* label = label_drop_down(session_, [this] { files_->show_import_options(); });
    add_dock("&Settings", Qt::LeftDockWidgetArea, scrolling(settings_panel(session_, label)), 31);
    add_dock("Res&ults", Qt::RightDockWidgetArea, results_panel(session_), 35);
    QWidget* rows = data_table(session_);
    QAction* table = add_dock("&Data Table", Qt::BottomDockWidgetArea, rows)->toggleViewAction();
    connect(table, &QAction::triggered, this, [this, rows](bool shown) {
        shown ? rows->findChild<QTableView*>()->setFocus() : views_->take_focus();
    });

    table->setObjectName("table");
    table->setIcon(themed_icon("table"));
    table->setShortcut(QKeySequence("Ctrl+T"));

    // It takes turns with the settings, so that the map stays in sight.
    QDockWidget* analysis = add_dock("Analysis", Qt::LeftDockWidgetArea, new QTabWidget, 68);
    setTabPosition(Qt::LeftDockWidgetArea, QTabWidget::North);
    tabifyDockWidget(docks_.front(), analysis);
    connect(
        analysis, &QDockWidget::visibilityChanged, this,
        [this, analysis] {
            if (analysis->isHidden()) narrow_side_docks();
        },
        Qt::QueuedConnection);
}

void MainWindow::build_menus(QVBoxLayout& centre) {
    const auto add_menu = [this](const QString& text) {
        return Menu(*this, session_, *menuBar()->addMenu(text));
    };
    const Menu file = add_menu("&File");
    files_ = std::make_unique<FileMenu>(file);
    centre.insertWidget(0, notices_ = new NoticeBar(session_, *files_));
    file->addSeparator();
    exports_ = std::make_unique<ExportMenu>(file, *files_, toolbox_, views_->volume().renderer());
    file->addSeparator();
    file.add({"quit", "&Quit", {QKeySequence("Ctrl+Q")}}, [this] { close(); });

    const Menu edit = add_menu("&Edit");
    add_edit_items(edit);
    edit.add({"escape", "&Cancel or Deselect", {Qt::Key_Escape}}, [this] { back_out(); });

    const Menu view = add_menu("&View");
    add_view_items(view, *views_);
    add_anchor_sheet_item(view);
    view->addSeparator();
    for (const QDockWidget* dock : std::span(docks_).first(3)) view->addAction(dock->toggleViewAction());
    add_themes(view.add_menu({"theme", "&Theme"}));
    view.add({"reset layout", "&Reset the Layout"}, [this] { reset_layout(); });

    toolbox_.add_to(add_menu("&Tools"));
    const Menu learn = add_menu("&Learn");
    // First, so that its panel makes way before a lesson's needs the room.
    analysis_ = std::make_unique<AnalyseMenu>(add_menu("&Analyse"), *exports_, *docks_.back());
    teaching_ =
        std::make_unique<LearnMenu>(learn, *files_, toolbox_, *views_, centre,
                                    static_cast<QHBoxLayout&>(*centralWidget()->layout()), *docks_.front());
    add_help_items(add_menu("&Help"));
}

void MainWindow::set_theme(bool dark) {
    apply_theme({dark});
    session_.set_style({{dark}, session_.style().magnification});
}

void MainWindow::add_themes(const Menu& menu) {
    auto* group = new QActionGroup(this);
    for (const QString name : {"Desktop", "Light", "Dark"}) {
        QAction* action = group->addAction(menu.add({"theme " + name.toLower(), name}, [this, name] {
            QSettings().setValue("theme", name);
            set_theme(prefers_dark());
        }));
        action->setCheckable(true);
        action->setChecked(QSettings().value("theme", "Desktop") == name);
    }
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    connect(QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, this,
            [this] { set_theme(prefers_dark()); });
#endif
}

void MainWindow::build_toolbar() {
    QToolBar* bar = addToolBar("Toolbar");
    bar->setObjectName("toolbar");
    bar->setMovable(false);
    bar->setIconSize({19, 19});
    QStringList tools;
    for (const ToolSpec& tool : tool_specs()) tools << to_qt(tool.name);
    const QStringList with_text{"open",  "examples", "lessons",   "probe", "cube",
                                "plane", "beside",   "viewpoint", "play",  "analyse"};
    for (const QStringList& group : {{"open", "examples", "lessons", "save"},
                                     {"undo", "redo"},
                                     tools,
                                     {"fit", "cube", "plane", "beside", "viewpoint", "side-by-side", "pin"},
                                     {"play"},
                                     {"table", "analyse"}}) {
        if (!bar->actions().empty()) bar->addSeparator();
        for (const QString& name : group) {
            bar->addAction(findChild<QAction*>(name));
            auto* button = static_cast<QToolButton*>(bar->widgetForAction(bar->actions().back()));
            button->setPopupMode(QToolButton::InstantPopup);
            button->setToolButtonStyle(with_text.contains(name) ? Qt::ToolButtonTextBesideIcon
                                                                : Qt::ToolButtonIconOnly);
        }
    }
}

void MainWindow::reset_layout() {
    for (std::size_t i = 0; i < docks_.size(); ++i) docks_[i]->setVisible(i < 2);
    narrow_side_docks();
    resizeDocks({docks_[2]}, {230}, Qt::Vertical);
}

void MainWindow::narrow_side_docks() {
    resizeDocks({docks_[0], docks_[1]},
                {docks_[0]->widget()->minimumWidth(), docks_[1]->widget()->minimumWidth()}, Qt::Horizontal);
}

void MainWindow::remember_layout() {
    remembers_layout_ = true;
    restoreGeometry(QSettings().value("geometry").toByteArray());
    restoreState(QSettings().value("layout").toByteArray());
}

/// Escape undoes the most pressing thing first.
void MainWindow::back_out() {
    const ViewState& view = session_.frame().view;
    if (teaching_->presentation().is_on()) {
        teaching_->presentation().turn(false);
    } else if (session_.frame().activity.busy && !session_.frame().timeline.playing) {
        session_.send(&Status::cancel);
    } else if (session_.frame().shows_close_up()) {
        session_.send(&ViewState::show_close_up, false);
    } else if (!view.probe.empty() || !view.selection.empty() || view.anchor_selected ||
               toolbox_.kind() != ToolKind::select) {
        toolbox_.choose(ToolKind::select);
        session_.send(&ViewState::remove_probe);
        session_.send(&ViewState::select, std::vector<int>());
    } else {
        session_.send(&Timeline::close);
    }
}

void MainWindow::show_title() {
    const Frame& frame = session_.frame();
    QString name = frame.path.empty() ? to_qt(frame.project.source.title) : from_path(frame.path.filename());
    setWindowTitle(name.replace("[*]", "[*][*]") + "[*] – PLML Explorer");
    setWindowModified(frame.modified);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    const auto has_task = [this] { return !session_.frame().activity.task.empty(); };
    bool may_close = false;
    session_.perform(
        [&] { may_close = !has_task() && files_->ask_about_changes() && teaching_->ask_about_changes(); });
    closes_after_task_ = has_task();
    if (!may_close) {
        event->ignore();
        return;
    }
    for (Recovery* recovery : teaching_->recoveries()) recovery->discard();
    files_->recovery().discard();
    // Asked first, since the window manager takes its time to leave full screen.
    const QByteArray usual_geometry = teaching_->presentation().usual_geometry();
    teaching_->presentation().turn(false);
    session_.send(&LessonPlayer::end);
    session_.send(&Status::cancel);
    if (!remembers_layout_) return;
    QSettings().setValue("geometry", usual_geometry);
    QSettings().setValue("layout", saveState());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->hasUrls() || event->mimeData()->hasText()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Never a move, or the file manager would delete what was dropped.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    files_->open_mime(*event->mimeData());
}

}  // namespace plml
