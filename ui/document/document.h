#pragma once
#include "core/project/history.h"

#include <QObject>

namespace plml {

/// The open project, its undo history, and the user's view of it.
class Document : public QObject {
    Q_OBJECT

public:
    Document();

    const Project& project() const { return project_; }
    const ViewState& view() const { return view_; }
    const History& history() const { return history_; }
    /// The project file, or empty if there is none yet.
    const QString& path() const { return path_; }
    bool modified() const { return !history_.is_saved(); }
    /// The model that came with the project, for as long as it still is the project's model.
    std::shared_ptr<const TrainingResult> stored_training() const;

    /// That model's embedding, or an empty one.
    Matrix stored_embedding() const { return stored_training() ? stored_.embedding : Matrix(); }

    /// Those that came with the project.
    const std::vector<Run>& stored_runs() const { return stored_.runs; }

    /// Replaces everything, and forgets the history.
    void open(const ProjectFile& saved, const QString& path = {});
    /// Records that `saved` is now in the file at `path`.
    void mark_saved(const Project& saved, const QString& path);

    /// For work that is no edit, such as a comparison.
    void mark_unsaved();

    /// One undoable step, or part of one during a gesture: the project becomes `change(project,
    /// arguments...)`.
    /// If that fails, as for lack of memory, nothing changes and `edit_failed` says why.
    template <class Change, class... Arguments>
    void edit(const QString& description, const Change& change, const Arguments&... arguments) {
        move_to([&] { return record(description, change(project_, arguments...)); });
    }
    void undo();
    void redo();
    void edit_settings(const QString& description, const std::function<void(Settings&)>& change);
    /// Between these, as during a drag, all edits make one step.
    void begin_gesture();
    void end_gesture();
    bool in_gesture() const { return in_gesture_; }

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
    void gesture_ended();
    void edit_failed(const QString& message);

private:
    Project record(const QString& description, Project next);
    /// `step` changes the history, and gives the project that is then current.
    void move_to(const std::function<Project()>& step);

    Project project_;
    ViewState view_;
    /// What came with the project: any model, and the runs.
    ProjectFile stored_;
    QString path_;
    History history_;
    bool in_gesture_ = false;
    /// The project before the step that this gesture is making, once there is one.
    std::optional<Project> gesture_start_;
};

}  // namespace plml
