#pragma once

#include "ui/commands/analysis_commands.h"
#include "ui/commands/teaching_commands.h"

#include <QDockWidget>
#include <QMainWindow>

namespace plml {

/// Puts the panels, the views and the commands together.
class MainWindow : public QMainWindow {
public:
    MainWindow();
    ~MainWindow() override;

    Workspace& workspace() { return workspace_; }
    Toolbox& toolbox() { return toolbox_; }
    ViewArea& views() const { return *views_; }
    NoticeBar& notices() const { return *notices_; }
    FileCommands& files() const { return *files_; }
    ExportCommands& exports() const { return *exports_; }
    TeachingCommands& teaching() const { return *teaching_; }
    AnalysisCommands& analysis() const { return *analysis_; }

    /// Takes up the size and layout of last time, and keeps them at closing.
    void remember_layout();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    Shell shell() { return {*this, workspace_, toolbox_, *views_, *notices_, actions_}; }
    QVBoxLayout* build_centre();
    void build_docks();
    void build_menus(QVBoxLayout& centre);

    QDockWidget* add_dock(const QString& caption, Qt::DockWidgetArea area, QWidget* content);
    void reset_layout();
    void back_out();
    void show_title();

    Workspace workspace_;
    Toolbox toolbox_{workspace_};
    Actions actions_;
    SettingsPanel* settings_ = nullptr;
    ViewArea* views_ = nullptr;
    NoticeBar* notices_ = nullptr;
    std::vector<QDockWidget*> docks_;
    std::unique_ptr<FileCommands> files_;
    std::unique_ptr<ExportCommands> exports_;
    std::unique_ptr<TeachingCommands> teaching_;
    std::unique_ptr<AnalysisCommands> analysis_;
    bool remembers_layout_ = false;
};

}  // namespace plml
