#pragma once

#include "ui/analysis/compare_page.h"
#include "ui/analysis/slider_curves.h"
#include "ui/commands/export_commands.h"

#include <QTabWidget>

namespace plml {

/// The analysis window, with its pages and its report, and the curves under the sliders.
class AnalysisCommands : public QObject {
public:
    AnalysisCommands(const Shell& shell, ExportCommands& exports, const SettingsPanel& settings, QMenu& menu);

    /// Needs a finished comparison. Throws what goes wrong.
    void write_report(const QString& path);

private:
    void show_page(int page);

    Shell shell_;
    ExportCommands& exports_;
    SliderCurves curves_;
    QTabWidget* pages_ = nullptr;
    ComparePage* compare_ = nullptr;
};

}  // namespace plml
