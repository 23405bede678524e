#include "ui/commands/export_commands.h"

#include "core/base/text.h"
#include "core/tables/export/command_text.h"
#include "core/tables/export/predictions.h"
#include "core/tables/export/tables.h"
#include "ui/dialogs/figure_dialog.h"
#include "ui/export/web_page.h"

#include <QApplication>
#include <QBuffer>
#include <QClipboard>
#include <QFileInfo>
#include <QMessageBox>

namespace plml {

void require_ending(const QString& path, const QStringList& endings) {
    if (endings.contains("." + QFileInfo(path).suffix(), Qt::CaseInsensitive)) return;
    throw InputError(printable(native_path(path)) + ": The name must end in " +
                     endings.join(" or ").toStdString() + ".");
}

void write_png(const QImage& image, const QString& path) {
    QBuffer buffer;
    if (!image.save(&buffer, "PNG")) throw std::runtime_error("The picture cannot be encoded.");
    write_file(native_path(path), buffer.data().toStdString());
}

ExportCommands::ExportCommands(const Shell& shell, FileCommands& files, QMenu& file_menu)
    : shell_(shell), files_(files) {
    Workspace& workspace = shell.workspace;
    const auto has_picture = [&workspace] { return workspace.shown() != nullptr; };
    const auto has_model = [&workspace] { return workspace.trainer.current_fit() != nullptr; };
    const auto add = [&](QMenu& menu, const Command& command, const std::function<bool()>& possible,
                         const std::function<void()>& run) {
        QAction* action = add_command(shell, menu, command, [this, run] { try_reporting(shell_, run); });
        enable_when(shell, action, possible);
        return action;
    };
    file_menu.addSeparator();
    menu_ = file_menu.addMenu("E&xport");
    QMenu& menu = *menu_;
    add(menu, {"export figure", "Export a &Figure…", {QKeySequence("Ctrl+E")}}, has_picture,
        [this] { export_figure(); });
    shell.actions.export_animation =
        add(menu, {"export animation", "&Animation…"}, has_model, [this] { export_animation(); });
    menu.addSeparator();
    add(menu, {"export predictions", "&Predictions…"}, has_model, [this, &workspace] {
        export_table("Export the Predictions", "-predictions.csv",
                     [project = workspace.document.project(), fit = workspace.trainer.current_fit()](
                         const Sink& sink, const Control& control) {
                         write_project_predictions(project, fit->classifier, sink, control);
                     });
    });
    add(menu, {"export other predictions", "Predictions for Another &Table…"}, has_model,
        [this] { export_predictions_for_file(); });
    all_rows_ =
        add_command(shell, menu, {"predict with all rows", "Train on A&ll Rows for Another Table"}, [] {});
    all_rows_->setCheckable(true);
    all_rows_->setChecked(true);
    add(menu, {"export data", "&Data…"}, has_picture, [this, &workspace] {
        export_table("Export the Data", "-data.csv",
                     [data = workspace.document.project().data](const Sink& sink, const Control&) {
                         write_dataset(*data, sink);
                     });
    });
    add(menu, {"export model", "Anchors, Weights and &Metrics…"}, has_model,
        [this] { export_model_tables(); });
    add(file_menu, {"copy figure", "&Copy the Figure", {QKeySequence("Ctrl+Shift+C")}}, has_picture, [this] {
        QApplication::clipboard()->setImage(image(shell_.views.size() * 2));
        emit shell_.workspace.remarked("The figure is on the clipboard.");
    });
    add(file_menu, {"copy command", "Copy as Co&mmand"}, has_model, [this] { copy_command(); });
}

Figure ExportCommands::figure(const FigureOptions& options) const {
    return figure_of(shell_.workspace, shell_.views.volume(), options);
}

QImage ExportCommands::image(QSize size) {
    QImage picture;
    run_with_progress(&shell_.window, "Drawing",
                      [&picture, wanted = figure({.size = size})](const Control& control) {
                          picture = figure_image(wanted, control);
                      });
    return picture;
}

void ExportCommands::write_figure(const QString& path, const FigureOptions& options) {
    require_ending(path, {".png", ".svg", ".pdf"});
    run_with_progress(&shell_.window, "Drawing", [&path, wanted = figure(options)](const Control& control) {
        if (path.endsWith(".png", Qt::CaseInsensitive)) {
            write_png(figure_image(wanted, control), path);
        } else {
            const auto encode = path.endsWith(".svg", Qt::CaseInsensitive) ? figure_svg : figure_pdf;
            write_file(native_path(path), encode(wanted, control).toStdString());
        }
    });
}

void ExportCommands::write_animation(const QString& path, const FigureOptions& options,
                                     const std::string& kind) {
    require_ending(path, {".gif"});
    Figure wanted = figure(options);
    wanted.view = shell_.workspace.document.view();
    if (!options.probe_and_selection) wanted.view.selection.clear();
    if (!options.probe_and_selection && kind != "warp") wanted.view.remove_probe();
    run_with_progress(&shell_.window, "Drawing", [&](const Control& control) {
        write_file(native_path(path),
                   [&](const Sink& sink) { write_animation_of(wanted, kind, sink, control); });
    });
}

void ExportCommands::add_web_command(const std::function<Lesson()>& wanted) {
    QAction* action =
        add_command(shell_, *menu_, {"export web", "The Scene or Lesson as a &Web Page…"}, [this, wanted] {
            try_reporting(shell_, [&] {
                export_to("Export a Web Page", ".html", "Web page (*.html)",
                          [&](const QString& path) { write_web_page(path, wanted()); });
            });
        });
    menu_->insertAction(shell_.actions.export_animation, action);
    enable_when(shell_, action, [this] { return shell_.workspace.shown() != nullptr; });
}

void ExportCommands::write_web_page(const QString& path, const Lesson& lesson) {
    require_ending(path, {".html", ".htm"});
    const RenderVolume render_volume =
        QGuiApplication::platformName() == "offscreen" ? nullptr : shell_.views.volume().renderer();
    run_with_progress(&shell_.window, "Computing the frames", [&](const Control& control) {
        write_file(native_path(path), web_page(lesson, render_volume, control));
    });
}

void ExportCommands::export_figure() {
    FigureDialog dialog(std::bind_front(&ExportCommands::figure, this), figure_options_, {}, &shell_.window);
    if (dialog.exec() != QDialog::Accepted) return;
    figure_options_ = dialog.options();
    const bool for_paper = figure_options_.millimetres;
    export_to("Export a Figure", for_paper ? ".pdf" : ".png",
              for_paper ? "PDF (*.pdf);;SVG (*.svg);;PNG (*.png)" : "PNG (*.png);;SVG (*.svg);;PDF (*.pdf)",
              [this](const QString& path) { write_figure(path, figure_options_); });
}

void ExportCommands::export_animation() {
    if (!shell_.workspace.shown()) return;
    FigureDialog dialog(std::bind_front(&ExportCommands::figure, this), animation_options_,
                        animation_kinds(figure({})), &shell_.window);
    if (dialog.exec() != QDialog::Accepted) return;
    animation_options_ = dialog.options();
    export_to("Export an Animation", ".gif", "GIF (*.gif)",
              [&](const QString& path) { write_animation(path, animation_options_, dialog.animation()); });
}

void ExportCommands::export_to(const QString& title, const QString& ending, const QString& filters,
                               const std::function<void(const QString&)>& write, const QString& stem) {
    const QString path = ask_save_path(shell_, title, ending, filters, stem);
    if (path.isEmpty()) return;
    write(path);
    emit shell_.workspace.remarked("Wrote " + path);
}

void ExportCommands::export_table(const QString& title, const QString& ending,
                                  const std::function<void(const Sink&, const Control&)>& produce) {
    export_to(title, ending, "CSV (*.csv)", [&](const QString& path) {
        run_with_progress(&shell_.window, title, [&](const Control& control) {
            write_file(native_path(path), [&](const Sink& sink) { produce(sink, control); });
        });
    });
}

void ExportCommands::export_predictions_for_file() {
    const QString input = ask_open_path(shell_, "Choose the Table to Classify", table_filter);
    if (input.isEmpty()) return;
    export_to(
        "Export the Predictions", "-predictions.csv", "CSV (*.csv)",
        [&](const QString& path) { write_predictions(input, path); }, QFileInfo(input).baseName());
}

void ExportCommands::write_predictions(const QString& input, const QString& path) {
    if (QFileInfo(input) == QFileInfo(path))
        throw InputError("The predictions would replace the table. Choose another name.");
    Project project = shell_.workspace.document.project();
    const auto fit = shell_.workspace.trainer.current_fit();
    const bool retrains = all_rows_->isChecked() && project.holdout > 0;
    if (retrains) project = with_holdout(project, 0);
    Warnings warnings;
    run_with_progress(&shell_.window, "Predicting", [&](const Control& control) {
        const Classifier classifier =
            retrains || !fit ? Classifier(train_project(project, control).model, control) : fit->classifier;
        write_file(native_path(path), [&](const Sink& sink) {
            warnings = write_file_predictions(native_path(input), {}, project, classifier,
                                              {.probabilities = true, .in_training = true}, sink, control);
        });
    });
    const std::string rows = counted(std::ssize(project.training_rows()), "row");
    warnings.insert(warnings.begin(),
                    "The predictions are from a model trained on " +
                        (retrains ? "all " + rows + ", the held-out ones too." : rows + "."));
    shell_.notices.tell(NoticeBar::Tone::note, to_qt(text_of(warnings)));
}

void ExportCommands::export_model_tables() {
    const auto fit = shell_.workspace.trainer.current_fit();
    const auto data = shell_.workspace.document.project().data;
    // A folder of its own, so that no file of the user's is replaced for being called points.csv.
    const QString folder = ask_save_path(shell_, "Name a New Folder for the Tables", "-model", "Folder (*)");
    if (folder.isEmpty()) return;
    run_with_progress(&shell_.window, "Exporting", [&](const Control& control) {
        export_model(fit->model(), *data, native_path(folder), control);
    });
    emit shell_.workspace.remarked("Wrote the tables in " + folder);
}

void ExportCommands::copy_command() {
    const Document& document = shell_.workspace.document;
    // Painted points and pinned anchors exist only in a project file.
    if (!reproducible_from_source(document.project()) && (document.modified() || document.path().isEmpty())) {
        const auto answer =
            QMessageBox::question(&shell_.window, "Copy as Command",
                                  source_state(document.project().source) == SourceState::same
                                      ? "No flag can repeat these points and anchors, so the command reads "
                                        "them from a project file. Save it now?"
                                      : "The data file has changed or gone since it was read, so the command "
                                        "reads the rows from a project file. Save it now?",
                                  QMessageBox::Save | QMessageBox::Cancel);
        if (answer != QMessageBox::Save || !files_.saving().save()) return;
    }
    const QString text = path_of(command_text("train", document.project(), native_path(document.path())));
    QApplication::clipboard()->setText(text);
    emit shell_.workspace.remarked("Copied: " + text);
}

}  // namespace plml
