#pragma once

#include "ui/analyse/analyse_menu.h"
#include "ui/teach/learn_menu.h"
#include "ui/window/message_bars.h"

#include <QMainWindow>

namespace plml {

/// Puts the panels, the views and the menus together.
class MainWindow : public QMainWindow {
public:
    MainWindow();
    ~MainWindow() override;

    QtSession& session() { return session_; }
    QtToolbox& toolbox() { return toolbox_; }
    ViewArea& views() const { return *views_; }
    NoticeBar& notices() const { return *notices_; }
    FileMenu& files() const { return *files_; }
    ExportMenu& exports() const { return *exports_; }
    LearnMenu& teaching() const { return *teaching_; }
    AnalyseMenu& analysis() const { return *analysis_; }

    void set_theme(bool dark);
    /// Takes up the size and layout of last time, and keeps them at closing.
    void remember_layout();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void build_docks();
    void build_menus(QVBoxLayout& centre);
    void add_themes(const Menu& menu);
    void build_toolbar();
    /// One at a side is at least as wide as so many digits.
    QDockWidget* add_dock(const QString& caption, Qt::DockWidgetArea area, QWidget* content, int digits = 0);
    void narrow_side_docks();
    void reset_layout();
    void back_out();
    void show_title();

    QtExecutor executor_;
    QtSession session_{executor_};
    QtToolbox toolbox_{session_};
    ViewArea* views_ = nullptr;
    NoticeBar* notices_ = nullptr;
    std::vector<QDockWidget*> docks_;
    std::unique_ptr<FileMenu> files_;
    std::unique_ptr<ExportMenu> exports_;
    std::unique_ptr<LearnMenu> teaching_;
    std::unique_ptr<AnalyseMenu> analysis_;
    bool remembers_layout_ = false;
    /// As after Save in the question at closing.
    bool closes_after_task_ = false;
};

}  // namespace plml
