#include "ui/commands/analysis_commands.h"

#include "core/project/sharing.h"
#include "core/storage/files.h"
#include "core/storage/project_file.h"
#include "core/tables/export/command_text.h"
#include "core/tables/export/html_report.h"
#include "core/tables/export/predictions.h"
#include "ui/analysis/explain_page.h"
#include "ui/analysis/runs_page.h"
#include "ui/analysis/tune_page.h"

#include <QBuffer>
#include <QDialog>
#include <QFileInfo>

namespace plml {
namespace {

/// The user may have gone on working in the project beside an earlier report.
QString unused_project_path(const QString& stem) {
    QString path = stem + ".plml";
    for (int number = 2; QFileInfo::exists(path); ++number) path = stem + QString("-%1.plml").arg(number);
    return path;
}

}  // namespace

AnalysisCommands::AnalysisCommands(const Shell& shell, ExportCommands& exports, const SettingsPanel& settings,
                                   QMenu& menu)
    : shell_(shell), exports_(exports), curves_(shell.workspace, settings) {
    shell.actions.analyse = add_command(shell, menu, {"analyse", "&Analysis Window"},
                                        [this] { show_page(pages_ ? pages_->currentIndex() : 0); });
    shell.actions.analyse->setIconText("Analyse");
    menu.addSeparator();
    const std::array<Command, 4> pages{{{"compare", "&Compare the Methods…", {QKeySequence("Ctrl+1")}},
                                        {"tune", "&Tune the Settings…", {QKeySequence("Ctrl+2")}},
                                        {"explain", "&Explain the Model…", {QKeySequence("Ctrl+3")}},
                                        {"runs", "&Runs…", {QKeySequence("Ctrl+4")}}}};
    for (int page = 0; page < std::ssize(pages); ++page)
        shell.actions.analysis_pages.push_back(
            add_command(shell, menu, pages.at(page), [this, page] { show_page(page); }));
}

void AnalysisCommands::show_page(int page) {
    if (!pages_) {
        QDialog* dialog = add_side_window(shell_, "analysis window", "Analysis");
        dialog->resize(900, 660);
        (new QVBoxLayout(dialog))->addWidget(pages_ = new QTabWidget);
        pages_->setAccessibleName("Analyses");
        pages_->addTab(compare_ = new ComparePage(shell_.workspace), "&Compare");
        pages_->addTab(new TunePage(shell_.workspace), "&Tune");
        pages_->addTab(new ExplainPage(shell_.workspace), "&Explain");
        pages_->addTab(new RunsPage(shell_.workspace), "&Runs");
        connect(compare_, &ComparePage::answers_requested, this, [this] {
            const auto result = compare_->result();
            const QString path = ask_save_path(shell_, "Export the Answers", "-answers.csv", "CSV (*.csv)");
            const auto write = [&](const Sink& sink) {
                write_comparison_predictions(result->comparison,
                                             scored_table(result->project, result->comparison.options), sink);
            };
            if (!path.isEmpty()) try_reporting(shell_, [&] { write_file(native_path(path), write); });
        });
        connect(compare_, &ComparePage::report_requested, this, [this] {
            const QString path =
                ask_save_path(shell_, "Export a Report", "-report.html", "Web page (*.html)");
            if (!path.isEmpty()) try_reporting(shell_, [&] { write_report(path); });
        });
    }
    pages_->setCurrentIndex(page);
    pages_->window()->show();
    pages_->window()->raise();
    pages_->window()->activateWindow();
}

void AnalysisCommands::write_report(const QString& path) {
    const auto result = compare_ ? compare_->result() : nullptr;
    if (!result) throw InputError("Compare the methods first.");
    const Project& project = result->project;
    // Painted points and pinned anchors exist nowhere else, so the command needs a copy of them.
    const std::string copy = native_path(unused_project_path(QFileInfo(path).absoluteFilePath()));
    QBuffer picture;
    if (project == shell_.workspace.document.project() &&
        (!shell_.workspace.shows_3d() || shell_.views.volume().available())) {
        exports_.image(ExportCommands::usual_size).save(&picture, "PNG");
    }
    run_with_progress(&shell_.window, "Writing the report", [&](const Control& control) {
        if (!reproducible_from_source(project))
            save_project({for_handing_out(project), first_view(project)}, copy, control);
        write_file(native_path(path),
                   html_report(project, result->comparison,
                               comparison_command(project, result->comparison.options, copy),
                               picture.data().toStdString(), control));
    });
    emit shell_.workspace.remarked("Wrote " + path);
}

}  // namespace plml
