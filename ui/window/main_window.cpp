#include "ui/window/main_window.h"

#include "ui/commands/help.h"
#include "ui/commands/label_drop_down.h"
#include "ui/commands/theme_commands.h"
#include "ui/commands/view_commands.h"
#include "ui/export/web_page.h"
#include "ui/inspector/inspector.h"
#include "ui/panels/convergence_panel.h"
#include "ui/panels/data_table.h"
#include "ui/panels/layers_panel.h"
#include "ui/panels/projection_bar.h"
#include "ui/panels/scores_panel.h"
#include "ui/panels/settings_panel.h"
#include "ui/panels/tool_options.h"
#include "ui/widgets/button_keys.h"
#include "ui/window/heap_policy.h"
#include "ui/window/status_bar.h"
#include "ui/window/toolbar.h"

#include <QCloseEvent>
#include <QFileInfo>
#include <QMenuBar>
#include <QSettings>
#include <QTabWidget>
#include <utility>

// Outside any namespace, as Qt requires. Nothing else would link the resources of a static library.
static void load_resources() {
    Q_INIT_RESOURCE(plml_resources);
}

namespace plml {
namespace {

QWidget* results_panel(Workspace& workspace) {
    auto* layers = new QWidget;
    auto* column = new QVBoxLayout(layers);
    column->setContentsMargins(8, 6, 6, 2);
    column->setSpacing(6);
    column->addWidget(new LayersPanel(workspace));
    auto* convergence = new ConvergencePanel(workspace);
    convergence->setMaximumHeight(460);
    column->addWidget(convergence, 100);
    column->addStretch(1);

    auto* tabs = new QTabWidget;
    tabs->setAccessibleName("Layers and inspector");
    tabs->setDocumentMode(true);
    tabs->addTab(scrolling(layers), "Layers");
    tabs->addTab(scrolling(new Inspector(workspace)), "Inspector");
    // The tab follows what the user is doing, and stays where they put it meanwhile.
    QObject::connect(&workspace.document, &Document::view_changed, tabs,
                     [&workspace, tabs, was_probing = false]() mutable {
                         const ViewState& view = workspace.document.view();
                         const bool probing =
                             !view.probe.empty() || !view.selection.empty() || view.anchor_selected;
                         if (std::exchange(was_probing, probing) != probing)
                             tabs->setCurrentIndex(probing ? 1 : 0);
                     });

    auto* panel = new QWidget;
    auto* layout = new QVBoxLayout(panel);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(new ScoresPanel(workspace));
    layout->addWidget(tabs, 1);
    return panel;
}

QWidget* button_while_enabled(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    button->setVisible(action->isEnabled());
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setVisible);
    return button;
}

}  // namespace

MainWindow::MainWindow() {
    load_resources();
    set_heap_policy(workspace_);
    set_theme(workspace_, prefers_dark());
    setWindowIcon(QIcon(themed_icon("plml-explorer").pixmap(128)));
    setAcceptDrops(true);
    let_keys_work_buttons(*this);
    setContextMenuPolicy(Qt::NoContextMenu);
    QVBoxLayout* centre = build_centre();
    build_docks();
    setStatusBar(new StatusBar(workspace_));
    build_menus(*centre);
    addToolBar(make_toolbar(actions_));
    centre->insertWidget(centre->indexOf(views_) + 1, button_while_enabled(actions_.train_on_classes));
    resize(1366, 730);
    reset_layout();
    views_->map().setFocus();
    connect(&workspace_, &Workspace::failed, this,
            [this](const QString& message) { notices_->tell(NoticeBar::Tone::error, message); });
    connect(&workspace_.document, &Document::file_state_changed, this, &MainWindow::show_title);
    show_title();
}

MainWindow::~MainWindow() {
    // Widgets and actions refer to the members, which would otherwise go first.
    workspace_.blockSignals(true);
    workspace_.document.blockSignals(true);

    views_->place_legend(nullptr);
    analysis_.reset();
    teaching_.reset();
    exports_.reset();
    files_.reset();
    while (auto* child = findChild<QWidget*>({}, Qt::FindDirectChildrenOnly)) delete child;
}

QVBoxLayout* MainWindow::build_centre() {
    setCentralWidget(new QWidget);
    auto* row = new QHBoxLayout(centralWidget());
    row->setContentsMargins({});
    row->setSpacing(0);
    auto* layout = new QVBoxLayout;
    row->addLayout(layout, 1);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(notices_ = new NoticeBar);
    layout->addWidget(new ToolOptions(workspace_, toolbox_));
    layout->addWidget(new ProjectionBar(workspace_));
    layout->addWidget(views_ = new ViewArea(workspace_, toolbox_), 1);
    return layout;
}

QDockWidget* MainWindow::add_dock(const QString& caption, Qt::DockWidgetArea area, QWidget* content) {
    const QString title = QString(caption).remove('&');
    auto* dock = docks_.emplace_back(new QDockWidget(title, this));
    dock->setObjectName(title);
    dock->toggleViewAction()->setText(caption);
    dock->setFeatures(QDockWidget::DockWidgetClosable);
    dock->setWidget(content);
    addDockWidget(area, dock);
    if (area == Qt::BottomDockWidgetArea) return dock;
    dock->setTitleBarWidget(new QWidget);
    content->setMinimumWidth(fontMetrics().horizontalAdvance('0') * 31);
    return dock;
}

void MainWindow::build_docks() {
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    add_dock("&Settings", Qt::LeftDockWidgetArea, scrolling(settings_ = new SettingsPanel(workspace_)));
    add_dock("Res&ults", Qt::RightDockWidgetArea, results_panel(workspace_));
    auto* rows = new DataTable(workspace_);
    QAction* table =
        add_dock("&Data Table", Qt::BottomDockWidgetArea, rows->with_filter())->toggleViewAction();
    connect(table, &QAction::triggered, this,
            [this, rows](bool shown) { shown ? rows->setFocus() : views_->take_focus(); });
    actions_.table = table;
    table->setObjectName("table");
    table->setIcon(themed_icon("table"));
    table->setShortcut(QKeySequence("Ctrl+T"));
}

void MainWindow::build_menus(QVBoxLayout& centre) {
    QMenu& file = *menuBar()->addMenu("&File");
    files_ = std::make_unique<FileCommands>(shell(), file);
    settings_->add_below_name(label_drop_down(workspace_, *files_));
    exports_ = std::make_unique<ExportCommands>(shell(), *files_, file);
    file.addSeparator();
    actions_.quit =
        add_command(shell(), file, {"quit", "&Quit", {QKeySequence("Ctrl+Q")}}, [this] { close(); });

    QMenu& edit = *menuBar()->addMenu("&Edit");
    add_edit_commands(shell(), edit);
    add_command(shell(), edit, {"escape", "&Cancel or Deselect", {Qt::Key_Escape}}, [this] { back_out(); });

    QMenu& view = *menuBar()->addMenu("&View");
    add_view_commands(shell(), view);
    for (const QDockWidget* dock : docks_) view.addAction(dock->toggleViewAction());
    add_theme_commands(shell(), view);
    add_command(shell(), view, {"reset layout", "&Reset the Layout"}, [this] { reset_layout(); });

    add_tool_commands(shell(), *menuBar()->addMenu("&Tools"));
    teaching_ = std::make_unique<TeachingCommands>(shell(), *files_, *menuBar()->addMenu("&Learn"), centre,
                                                   static_cast<QHBoxLayout&>(*centralWidget()->layout()),
                                                   *docks_.front());
    exports_->add_web_command([this] {
        return teaching_->lesson().steps.empty() ? scene_as_lesson(teaching_->capture())
                                                 : teaching_->lesson();
    });
    analysis_ =
        std::make_unique<AnalysisCommands>(shell(), *exports_, *settings_, *menuBar()->addMenu("&Analyse"));
    add_help_commands(shell(), *menuBar()->addMenu("&Help"));
}

void MainWindow::reset_layout() {
    for (QDockWidget* dock : docks_) dock->setVisible(dockWidgetArea(dock) != Qt::BottomDockWidgetArea);
    const int width = docks_[0]->widget()->minimumWidth();
    resizeDocks({docks_[0], docks_[1]}, {width, width}, Qt::Horizontal);
    resizeDocks({docks_[2]}, {230}, Qt::Vertical);
}

void MainWindow::remember_layout() {
    remembers_layout_ = true;
    restoreGeometry(QSettings().value("geometry").toByteArray());
    restoreState(QSettings().value("layout").toByteArray());
}

/// Escape undoes the most pressing thing first.
void MainWindow::back_out() {
    const ViewState& view = workspace_.document.view();
    if (teaching_->presentation().is_on()) {
        teaching_->presentation().turn(false);
    } else if (workspace_.busiest() && !workspace_.timeline.playing()) {
        workspace_.cancel_all();
    } else if (workspace_.shows_close_up()) {
        workspace_.document.change_view(&ViewState::show_close_up, false);
    } else if (!view.probe.empty() || !view.selection.empty() || view.anchor_selected ||
               toolbox_.kind() != ToolKind::select) {
        toolbox_.choose(ToolKind::select);
        workspace_.document.change_view(&ViewState::remove_probe);
        workspace_.document.change_view(&ViewState::select, std::vector<int>());
    } else {
        workspace_.timeline.close();
    }
}

void MainWindow::show_title() {
    const Document& document = workspace_.document;
    QString name = document.path().isEmpty() ? to_qt(document.project().source.title)
                                             : QFileInfo(document.path()).fileName();
    setWindowTitle(name.replace("[*]", "[*][*]") + "[*] – PLML Explorer");
    setWindowModified(document.modified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!teaching_->ask_about_changes() || !files_->saving().ask_about_changes()) {
        event->ignore();
        return;
    }
    teaching_->recovery().discard();
    files_->saving().recovery().discard();
    // Asked first, since the window manager takes its time to leave full screen.
    const QByteArray usual_geometry = teaching_->presentation().usual_geometry();
    teaching_->presentation().turn(false);
    teaching_->end_lesson();
    workspace_.cancel_all();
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
