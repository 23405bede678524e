#include "ui/analyse/analyse_menu.h"

#include "core/project/analysis.h"
#include "core/project/project.h"
#include "core/storage/project_file.h"
#include "core/tables/export/command_text.h"
#include "core/tables/export/csv.h"
#include "core/tables/export/html_report.h"
#include "ui/analyse/pages.h"

#include <QBuffer>

namespace plml {
namespace {

/// The user may have gone on working in the project beside an earlier report.
Path unused_project_path(const QString& stem) {
    QString path = stem + ".plml";
    for (int number = 2; QFileInfo::exists(path); ++number) path = stem + QString("-%1.plml").arg(number);
    return to_path(path);
}

}  // namespace

AnalyseMenu::AnalyseMenu(const Menu& menu, const ExportMenu& exports, QDockWidget& dock)
    : menu_(menu), exports_(exports), dock_(dock), pages_(static_cast<QTabWidget*>(dock.widget())) {
    menu.add({"analyse", "Show or Hide the &Analysis"},
             [this] {
                 dock_.visibleRegion().isEmpty() ? show_page(std::max(0, pages_->currentIndex()))
                                                 : dock_.hide();
             })
        ->setIconText("Analyse");
    menu->addSeparator();
    menu.add({"compare", "&Compare the Methods", {QKeySequence("Ctrl+1")}}, [this] { show_page(0); });
    menu.add({"tune", "&Tune the Settings", {QKeySequence("Ctrl+2")}}, [this] { show_page(1); });
    menu.add({"columns", "&Which Columns Matter", {QKeySequence("Ctrl+3")}}, [this] { show_page(2); });
    menu.add({"runs", "&Runs", {QKeySequence("Ctrl+4")}}, [this] { show_page(3); });
    menu->addSeparator();
    menu.add({"differences", "&Mark Where It Differs from Euclidean"},
             menu.session.sending(&ViewState::show_differences_from, Method::euclidean));
    menu->addSeparator();
    menu->addAction(menu.window.findChild<QAction*>("export other predictions"));
    // A lesson's panel needs the room.
    menu.session.follow(changed::lesson, this, [this] {
        if (catch_up(in_lesson_, menu_.session.frame().lesson.lesson != nullptr) && in_lesson_) dock_.hide();
    });
    connect(&dock, &QDockWidget::visibilityChanged, this, [this](bool visible) {
        if (visible) build_pages();
    });
}

void AnalyseMenu::build_pages() {
    if (compare_) return;
    QtSession& session = menu_.session;
    pages_->setAccessibleName("Analyses");
    pages_->setDocumentMode(true);
    pages_->setCornerWidget(icon_button("close", "Close the analysis", [this] { dock_.hide(); }));
    pages_->addTab(scrolling(compare_ = new ComparePage(session)), "Compare");
    pages_->addTab(tune_page(session), "Tune");
    pages_->addTab(columns_page(session), "Columns");
    pages_->addTab(runs_page(session), "Runs");
    connect(compare_, &ComparePage::answers_requested, this,
            [this] { menu_.session.perform([this] { export_answers(); }); });
    connect(compare_, &ComparePage::report_requested, this, [this] {
        menu_.session.perform([this] {
            write_report(menu_.ask_save_path("Export a Report", "-report.html", "Web page (*.html)"));
        });
    });
}

void AnalyseMenu::show_page(int page) {
    build_pages();
    pages_->setCurrentIndex(page);
    dock_.show();
    dock_.raise();
}

void AnalyseMenu::export_answers() {
    const auto write = [result = compare_->result()](const Path& path, const Control&) {
        write_file(path, [&](const Sink& sink) {
            write_comparison_predictions(result->comparison,
                                         scored_table(result->project, result->comparison.options), sink);
        });
    };
    menu_.export_to("Export the Answers", "-answers.csv", csv_filter, write);
}

void AnalyseMenu::write_report(const Path& path) {
    if (path.empty()) return;
    const auto result = compare_ ? compare_->result() : nullptr;
    if (!result) throw InputError("Compare the methods first.");
    const bool is_on_show = result->project == menu_.session.frame().project && exports_.can_draw();
    menu_.session.write("Writing the report", path, [=, figure = exports_.figure()](const Control& control) {
        const Project& project = result->project;
        QBuffer picture;
        if (is_on_show) figure_image(figure, control).save(&picture, "PNG");
        // Painted points and pinned anchors exist nowhere else, so the command needs a copy of them.
        const Path copy = unused_project_path(QFileInfo(path).absoluteFilePath());
        if (!reproducible_from_source(project))
            save_project({for_handing_out(project), first_view(project)}, copy, control);
        write_file(path, html_report(project, result->comparison,
                                     comparison_command(project, result->comparison.options, copy),
                                     picture.data().toStdString(), control));
    });
}

}  // namespace plml
