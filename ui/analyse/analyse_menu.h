#pragma once

#include "ui/analyse/compare_page.h"
#include "ui/export/export_menu.h"

#include <QTabWidget>

namespace plml {

/// The analysis window, with its pages and its report.
class AnalyseMenu : public QObject {
public:
    AnalyseMenu(const Menu& menu, const ExportMenu& exports);

    /// Throws InputError without a finished comparison.
    void write_report(const Path& path);

private:
    void show_page(int page);
    void export_answers();

    Menu menu_;
    const ExportMenu& exports_;
    QTabWidget* pages_ = nullptr;
    ComparePage* compare_ = nullptr;
};

}  // namespace plml
