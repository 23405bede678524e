#include "ui/export/export_menu.h"

#include "core/base/text.h"
#include "core/scene/map_samplers.h"
#include "core/scene/scene.h"
#include "core/tables/export/command_text.h"
#include "core/tables/export/csv.h"
#include "core/teach/web_page.h"
#include "ui/export/animation.h"
#include "ui/export/figure_dialog.h"
#include "ui/map/map_painter.h"

#include <QApplication>
#include <QClipboard>
#include <QDialogButtonBox>
#include <QListWidget>
#include <QPushButton>

namespace plml {
namespace {

bool is_trained(const Frame& frame) {
    return frame.trained != nullptr;
}

constexpr double sheet_ratio = 2;

struct Tiles {
    std::vector<QImage> images;
    Legend legend;
};

Tiles paint_tiles(const Pane& pane, const ViewState& view, const FigureStyle& style, const Control& control) {
    const SceneInput input = settled(pane, view, control).input(view, style.palette);
    const auto projection = map_projection(input);
    // About twenty fill the dialog, and each has the data's shape.
    const double shape =
        std::clamp(projection->axes()[0].extent.length() / projection->axes()[1].extent.length(), 0.6, 2.0);
    const QSize size(qRound(150 * std::sqrt(shape)), qRound(150 / std::sqrt(shape)));
    const Scene scene =
        map_scene(input, MapGeometry(projection, *input.placed, {}, nullptr, size.width(), size.height()),
                  sheet_ratio, Quality::exact);
    const AnchorSheet sheet = anchor_sheet(scene, control);
    Tiles tiles{.legend = Legend({sheet.scale}, style)};
    for (const Drawing& map : sheet.maps) {
        QImage image = render_map(scene, map, {}, style);
        QPainter painter(&image);
        painter.setPen(to_color(style.palette.muted(), 0.5));
        painter.drawRect(QRect(QPoint(), size));
        draw_heading(painter, style, QRectF(5, 0, 60, 20), QString::number(tiles.images.size() + 1), {});
        painter.end();
        tiles.images.push_back(image);
    }
    return tiles;
}

/// All tiles in a grid, with the legend below. Without tiles, the legend alone.
QImage sheet_image(std::span<const QImage> images, const Legend& legend, const FigureStyle& style) {
    const int count = static_cast<int>(images.size());
    const int columns = std::max(1, qCeil(std::sqrt(count)));
    const QSize tile = images.empty() ? QSize() : images.front().size() / sheet_ratio + QSize(4, 4);
    const QRect below(0, (count + columns - 1) / columns * tile.height(),
                      std::max(420, columns * tile.width()), 26);
    QImage sheet(QSize(below.width(), below.bottom()) * sheet_ratio, QImage::Format_RGB32);
    sheet.setDevicePixelRatio(sheet_ratio);
    sheet.fill(to_color(style.palette.paper()));
    QPainter painter(&sheet);
    for (int i = 0; i < count; ++i)
        painter.drawImage(i % columns * tile.width() + 2, i / columns * tile.height() + 2, images[i]);
    legend.paint(painter, below);
    return sheet;
}

void show_sheet(const Menu& menu, const Tiles& tiles, const FigureStyle& style) {
    QtSession& session = menu.session;
    auto* dialog = new QDialog(&menu.window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Sheet of All Anchors");
    auto* list = new QListWidget;
    list->setAccessibleName("Anchors' maps");
    list->setViewMode(QListView::IconMode);
    list->setMovement(QListView::Static);
    list->setResizeMode(QListView::Adjust);
    list->setIconSize(tiles.images.front().size() / sheet_ratio);
    for (const QImage& image : tiles.images) {
        list->addItem(new QListWidgetItem(QPixmap::fromImage(image), {}));
        list->item(list->count() - 1)
            ->setData(Qt::AccessibleTextRole, QString("Anchor %1").arg(list->count()));
    }
    const auto choose = [&session, dialog, list](const QListWidgetItem* item) {
        session.send(&ViewState::show_weights_of, list->row(item));
        dialog->close();
    };
    QObject::connect(list, &QListWidget::itemClicked, dialog, choose);
    QObject::connect(list, &QListWidget::itemActivated, dialog, choose);
    auto* scale = new QLabel;
    scale->setPixmap(QPixmap::fromImage(sheet_image({}, tiles.legend, style)));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);
    QObject::connect(buttons->addButton("&Save as a Picture…", QDialogButtonBox::ActionRole),
                     &QPushButton::clicked, dialog, [menu, tiles, style] {
                         menu.session.perform([&] {
                             const Path path =
                                 menu.ask_save_path("Save the Sheet", "-anchors.png", "PNG (*.png)");
                             if (!path.empty())
                                 write_png(sheet_image(tiles.images, tiles.legend, style), path);
                         });
                     });
    auto* layout = new QGridLayout(dialog);
    layout->addWidget(list, 0, 0, 1, 2);
    layout->addWidget(scale, 1, 0);
    layout->addWidget(buttons, 1, 1);
    dialog->resize(1130, 660);
    dialog->open();
}

}  // namespace

ExportMenu::ExportMenu(const Menu& file_menu, FileMenu& files, const QtToolbox& toolbox,
                       VolumeRenderer& volumes)
    : menu_(file_menu), session_(file_menu.session), files_(files), toolbox_(toolbox), volumes_(volumes) {
    const Menu menu = file_menu.add_menu({"export", "E&xport"});
    menu.add({"export figure", "Export a &Figure…", {QKeySequence("Ctrl+E")}, has_picture},
             [this] { export_figure(); });
    menu.add({"export web", "The Scene or Lesson as a &Web Page…", {}, has_picture},
             [this] { export_web_page(); });
    menu.add({"export animation", "&Animation…", {}, is_trained}, [this] { export_animation(); });
    menu->addSeparator();
    add_table_items(menu);

    file_menu.add({"copy figure", "&Copy the Figure", {QKeySequence("Ctrl+Shift+C")}, has_picture}, [this] {
        const QSize size = menu_.window.findChild<QWidget*>("views")->size() * 2;
        session_.send(&Status::run, "Drawing",
                      [this, wanted = figure({.size = size})](const Control& control) {
                          return [this, image = figure_image(wanted, control)] {
                              QApplication::clipboard()->setImage(image);
                              session_.send(&Status::remark, "The figure is on the clipboard.");
                          };
                      });
    });
    file_menu.add({"copy command", "Copy as Co&mmand", {}, is_trained},
                  [this] { copy_command(session_.frame().path); });
}

Figure ExportMenu::figure(const FigureOptions& options) const {
    return figure_of(session_.frame(), session_.style().palette, volumes_.for_figures(session_.executor()),
                     options);
}

void ExportMenu::export_figure() {
    FigureDialog dialog(session_.executor(), std::bind_front(&ExportMenu::figure, this), figure_options_, {},
                        &menu_.window);
    if (dialog.exec() != QDialog::Accepted) return;
    figure_options_ = dialog.options();
    const bool for_paper = figure_options_.millimetres;
    menu_.export_to(
        "Export a Figure", for_paper ? ".pdf" : ".png",
        for_paper ? "PDF (*.pdf);;SVG (*.svg);;PNG (*.png)" : "PNG (*.png);;SVG (*.svg);;PDF (*.pdf)",
        std::bind_front(write_figure, figure(figure_options_)));
}

void ExportMenu::export_animation() {
    FigureDialog dialog(session_.executor(), std::bind_front(&ExportMenu::figure, this), animation_options_,
                        animation_kinds(figure()), &menu_.window);
    if (dialog.exec() != QDialog::Accepted) return;
    animation_options_ = dialog.options();
    // It makes its own emphasis, frame by frame.
    Figure wanted = figure(animation_options_);
    wanted.view = session_.frame().view;
    if (!animation_options_.probe_and_selection) wanted.view.selection.clear();
    if (!animation_options_.probe_and_selection && dialog.animation() != "warp") wanted.view.remove_probe();
    menu_.export_to("Export an Animation", ".gif", "GIF (*.gif)",
                    std::bind_front(write_animation, wanted, dialog.animation()));
}

void ExportMenu::export_web_page() {
    LessonStep scene = session_.to_step();
    scene.tool = toolbox_.spec().name;
    const auto& running = session_.frame().lesson.lesson;
    require_fits_a_page(scene.scene.project);
    menu_.export_to("Export a Web Page", ".html", "Web page (*.html)",
                    [running, scene](const Path& path, const Control&) {
                        require_ending(path, {".html", ".htm"});
                        write_web_page(running ? lesson_start(*running, 0) : scene_start(scene),
                                       to_path(QApplication::applicationDirPath()), path);
                    });
}

void ExportMenu::add_table_items(const Menu& menu) {
    const Frame& frame = session_.frame();
    menu.add({"export predictions", "&Predictions…", {}, is_trained}, [this, &frame] {
        menu_.export_to("Export the Predictions", "-predictions.csv", csv_filter,
                        [trained = frame.trained](const Path& path, const Control& control) {
                            write_file(path, [&](const Sink& sink) {
                                write_project_predictions(trained->project, trained->fit()->classifier, sink,
                                                          control);
                            });
                        });
    });
    menu.add({"export other predictions", "Predictions for An&other Table…", {}, is_trained}, [this] {
        const Path input = menu_.ask_open_path("Choose the Table to Classify", table_filter);
        if (input.empty()) return;
        const Path path = menu_.ask_save_path("Export the Predictions", "-predictions.csv", csv_filter,
                                              QFileInfo(input).baseName());
        if (!path.empty()) write_predictions(input, path);
    });
    all_rows_ = menu.add({"predict with all rows", "Train on A&ll Rows for Another Table"}, [] {});
    all_rows_->setCheckable(true);
    all_rows_->setChecked(true);
    menu.add({"export data", "&Data…", {}, has_picture}, [this, &frame] {
        menu_.export_to("Export the Data", "-data.csv", csv_filter,
                        [data = frame.project.data](const Path& path, const Control&) {
                            write_file(path, [&](const Sink& sink) { write_dataset(*data, sink); });
                        });
    });
    menu.add({"export model", "Anchors, Weights and &Metrics…", {}, is_trained}, [this, &frame] {
        // A folder of its own, so that no file of the user's is replaced for being called points.csv.
        menu_.export_to("Name a New Folder for the Tables", "-model", "Folder (*)",
                        [trained = frame.trained](const Path& folder, const Control& control) {
                            export_model(trained->fit()->model(), *trained->project.data, folder, control);
                        });
    });
}

void ExportMenu::write_predictions(const Path& input, const Path& path) {
    const Frame& frame = session_.frame();
    const bool retrains = all_rows_->isChecked() && frame.project.holdout > 0;
    const Project project = retrains ? with_holdout(frame.project, 0) : frame.project;
    session_.send(&Status::run, "Predicting",
                  [=, this, fit = retrains ? nullptr : frame.trained_fit()](const Control& control) {
                      require_separate({path}, {input});
                      const std::string rows = counted(std::ssize(project.training_rows()), "row");
                      Warnings notes{"Wrote " + in_quotes(path_text(path.filename())) +
                                     ". The predictions are from a model trained on " +
                                     (retrains ? "all " + rows + ", the held-out ones too." : rows + ".")};
                      const Classifier classifier =
                          fit ? fit->classifier : Classifier(train_project(project, control).model, control);
                      write_file(path, [&](const Sink& sink) {
                          append(notes, write_file_predictions(input, {}, project, classifier,
                                                               {.probabilities = true, .in_training = true},
                                                               sink, control));
                      });
                      return session_.sending(&Status::tell, Notice{.message = text_of(notes)});
                  });
}

void ExportMenu::copy_command(const Path& saved) {
    session_.send(
        &Status::run, "Checking the data file",
        [this, saved, project = session_.frame().project](const Control& control) {
            const QString why = source_state(project.source, control) == SourceState::same
                                    ? "No flag can repeat these points and anchors, so the command reads "
                                      "them from a project file."
                                    : "The data file has changed or gone since it was read, so the command "
                                      "reads the rows from a project file.";
            return [this, saved, why, by_flags = reproducible_from_source(project),
                    text = command_text("train", project, saved)] {
                if (by_flags ||
                    (!saved.empty() && session_.frame().path == saved && !session_.frame().modified)) {
                    QApplication::clipboard()->setText(to_qt(text));
                    session_.send(&Status::remark, "Copied: " + text);
                    return;
                }
                session_.perform_later([this, why] {
                    if (QMessageBox::question(&menu_.window, "Copy as Command", why + " Save it now?",
                                              QMessageBox::Save | QMessageBox::Cancel) != QMessageBox::Save)
                        return;
                    if (const Path path = files_.save(); !path.empty()) copy_command(path);
                });
            };
        });
}

void add_anchor_sheet_item(const Menu& menu) {
    const auto has_anchors = [](const Frame& frame) {
        return frame.shown_fit() && frame.shown_fit()->model().anchors.rows() > 1;
    };
    menu.add({"anchor sheet", "Sheet of A&ll Anchors…", {}, has_anchors}, [menu] {
        const Frame& frame = menu.session.frame();
        Pane pane = *std::ranges::find(frame.panes, Pane::Role::own, &Pane::role);
        // The map keeps an earlier model until the new one has its embedding.
        if (pane.fit() != frame.shown_fit())
            pane = pane_for(frame.shown, frame.shown->project.settings.method);
        const FigureStyle style{menu.session.style().palette};
        menu.session.send(
            &Status::run, "Drawing", [menu, pane, view = frame.view, style](const Control& control) {
                return std::bind_front(show_sheet, menu, paint_tiles(pane, view, style, control), style);
            });
    });
}

}  // namespace plml
