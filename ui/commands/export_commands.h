#pragma once

#include "core/storage/files.h"
#include "core/teach/lesson.h"
#include "ui/commands/file_commands.h"
#include "ui/export/figure.h"

namespace plml {

/// Everything that takes results out of the window. The functions that write throw what goes wrong.
class ExportCommands : public QObject {
public:
    ExportCommands(const Shell& shell, FileCommands& files, QMenu& file_menu);

    QImage image(QSize size);
    /// PNG, SVG or PDF, by the path's ending.
    void write_figure(const QString& path, const FigureOptions& options);
    void write_animation(const QString& path, const FigureOptions& options, const std::string& kind);

    void write_web_page(const QString& path, const Lesson& lesson);
    /// `wanted` gives the running lesson, or else the scene.
    void add_web_command(const std::function<Lesson()>& wanted);
    /// For the table at `input`.
    void write_predictions(const QString& input, const QString& path);

    static constexpr QSize usual_size{1200, 720};

private:
    Figure figure(const FigureOptions& options) const;
    void export_figure();
    void export_animation();
    /// Asks for a path and runs `write` with it, reporting how that went.
    void export_to(const QString& title, const QString& ending, const QString& filters,
                   const std::function<void(const QString&)>& write, const QString& stem = {});
    void export_table(const QString& title, const QString& ending,
                      const std::function<void(const Sink&, const Control&)>& produce);
    void export_predictions_for_file();
    void export_model_tables();
    void copy_command();

    Shell shell_;
    FileCommands& files_;
    QMenu* menu_ = nullptr;
    QAction* all_rows_ = nullptr;
    /// The dialogs start as they were last left.
    FigureOptions figure_options_{.size = {1920, 1080}};
    FigureOptions animation_options_{.size = {880, 520}};
};

/// Throws InputError unless the path ends in one of `endings`, in any case.
void require_ending(const QString& path, const QStringList& endings);
void write_png(const QImage& image, const QString& path);

}  // namespace plml
