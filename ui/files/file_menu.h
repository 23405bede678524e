#pragma once

#include "ui/files/recovery.h"
#include "ui/kit/menu.h"

#include <QFileSystemWatcher>
#include <QMimeData>

namespace plml {

/// The File menu's ways to get and to save a project. It sees to it that unsaved work is not lost.
class FileMenu : public QObject {
public:
    explicit FileMenu(const Menu& menu);

    /// A table, a project or a lesson.
    void open(const Path& path);
    /// A dropped or pasted file, or a table as text.
    void open_mime(const QMimeData& mime);
    void open_test_file(const Path& path);
    /// Without a request, for the open table.
    /// Asks for a file of labels for this table, or for the open one.
    void open_labels(std::optional<OpenRequest> request);
    void show_import_options(std::optional<OpenRequest> request = {});
    /// Starts saving, and gives the file. Empty if the user chose none.
    Path save();
    /// Before the window closes. False if the user wants to stay, or has started to save.
    bool ask_about_changes();

    /// Offers the newest work that a crash has left, if there is any.
    void offer_recovery();
    void recover(const Path& copy);
    void discard(const Path& copy);
    Recovery& recovery() { return recovery_; }
    /// Takes the copy of a lesson that was being made. False if the user kept another one instead.
    std::function<bool(const Path& copy)> recover_lesson;
    std::function<void(const Path& copy)> recover_answers;

private:
    void add_examples();
    Path save_as();
    int ask_to_save() const;
    void follow_files();

    Menu menu_;
    QtSession& session_;
    Recovery recovery_;
    std::tuple<int, Path, Path, Path> followed_;
    QFileSystemWatcher watcher_;
    Timer written_;
    bool asking_ = false;
};

/// A drop-down that shows the label column, and reads the table again with another.
QWidget* label_drop_down(QtSession& session, const std::function<void()>& show_options);

inline bool can_reread(const Frame& frame) {
    return frame.content || !frame.project.source.path.empty();
}

}  // namespace plml
