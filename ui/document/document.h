#pragma once

#include "core/project/project.h"

#include <QUndoStack>

namespace plml {

/// The open project, its undo history, and the user's view of it.
class Document : public QObject {
    Q_OBJECT

public:
    Document();

    const Project& project() const { return project_; }
    const ViewState& view() const { return view_; }
    QUndoStack& undo_stack() { return undo_; }
    /// The project file, or empty if there is none yet.
    const QString& path() const { return path_; }
    bool modified() const { return !undo_.isClean(); }
    /// The model that came with the project, for as long as it still is the project's model.
    std::shared_ptr<const TrainingResult> stored_training() const;

    /// Replaces everything, and forgets the history.
    void open(const Saved& saved, const QString& path = {});
    /// Records that `saved` is now in the file at `path`.
    void mark_saved(const Project& saved, const QString& path);

    /// One undoable step, or part of one during a gesture.
    void edit(const QString& description, Project project);
    void edit_settings(const QString& description, const std::function<void(Settings&)>& change);
    /// Between these, as during a drag, all edits make one step.
    void begin_gesture();
    void end_gesture();
    bool in_gesture() const { return gesture_ != 0; }

    /// Calls one of the view's own functions.
    template <class... Parameters, class... Arguments>
    void change_view(void (ViewState::*change)(Parameters...), Arguments&&... arguments) {
        ViewState view = view_;
        (view.*change)(std::forward<Arguments>(arguments)...);
        set_view(std::move(view));
    }
    void set_view(ViewState view);

signals:
    /// Comes before the other two, when the project is replaced by an unrelated one.
    void opened();
    void project_changed();
    void view_changed();
    void file_state_changed();

private:
    class Edit;
    void swap_project(Project& other);

    Project project_;
    ViewState view_;
    Saved stored_;
    QString path_;
    QUndoStack undo_;
    int gesture_ = 0;
    int gestures_ = 0;
};

}  // namespace plml
