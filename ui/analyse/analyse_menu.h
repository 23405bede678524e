#pragma once

#include "ui/analyse/compare_page.h"
#include "ui/export/export_menu.h"

#include <QDockWidget>
#include <QTabWidget>

namespace plml {

/// The panel of analyses, with its pages and its report.
class AnalyseMenu : public QObject {
public:
    AnalyseMenu(const Menu& menu, const ExportMenu& exports, QDockWidget& dock);

    /// Throws InputError without a finished comparison.
    void write_report(const Path& path);

private:
    void build_pages();
    void show_page(int page);
    void export_answers();

    Menu menu_;
    const ExportMenu& exports_;
    QDockWidget& dock_;
    bool in_lesson_ = false;
    QTabWidget* pages_;
    ComparePage* compare_ = nullptr;
};

}  // namespace plml
