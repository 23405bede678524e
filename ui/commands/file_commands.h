#pragma once

#include "core/tables/import/open_project.h"
#include "ui/commands/save_commands.h"
#include "ui/commands/source_watch.h"

#include <QMimeData>

namespace plml {

/// The File menu's ways to get a project: files, pasted text, examples, and work left by a crash.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(const Shell& shell, QMenu& file_menu);

    /// Loads in the background. What is open stays until the new project is ready, and stays if it fails.
    /// `adjust` may change the view before it is shown.
    void open(const OpenRequest& request, const std::function<void(ProjectFile&)>& adjust = {});
    void open_path(const QString& path);
    /// A dropped or pasted file, or a table as text.
    void open_mime(const QMimeData& mime);
    void open_test_file(const QString& path);
    /// Shows `saved` in place of what is open, if the user does not mind.
    bool replace_project(const ProjectFile& saved, const QString& path = {});

    /// Reads the data file again as one undoable step, which keeps the settings, the view and the runs.
    void reload() { read_again("Reload", {}); }
    /// The same, but as the offer proposes.
    void accept(const QString& title, const Ambiguity& ambiguity) { read_again(title, ambiguity); }
    bool can_read_again() const { return request_for_current().has_value(); }
    void show_import_options();

    /// False if there is nothing to recover.
    bool offer_recovery();
    SaveCommands& saving() { return saving_; }

    /// Lesson files are handed over to this.
    std::function<void(const QString& path)> open_lesson;
    /// And the copy of a lesson that was being made, to this. False if the user kept another one instead.
    std::function<bool(const QString& path)> recover_lesson;

signals:
    /// Whether the data can be read again may have changed.
    void source_changed();

private:
    void add_example_menu(QMenu& file_menu);
    void present(const OpenRequest& request, const ProjectFile& saved);
    void read_again(const QString& title, const Ambiguity& ambiguity);
    void tell_of_import(const ProjectFile& saved, const QString& more,
                        std::vector<NoticeBar::Button> buttons);
    void show_import_dialog(const OpenRequest& request);
    std::optional<OpenRequest> request_for_current() const;
    void recover(const QString& path);

    Shell shell_;
    SaveCommands saving_;
    /// Text that was pasted or shipped, which has no path to read again.
    std::shared_ptr<const std::string> content_;
    QAction* import_ = nullptr;
    SourceWatch source_watch_{shell_, [this] { reload(); }};
    Worker loader_;
};

/// As the window opens things: with a held-out share.
OpenRequest example_request(std::string_view name);

}  // namespace plml
