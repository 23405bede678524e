#pragma once

#include "core/project/history.h"
#include "core/session/frame.h"

#include <utility>

namespace plml {

/// The open project, its undo history, and the user's view of it.
class Document {
public:
    using Change = std::function<Project(const Project&)>;

    Document();

    const Project& project() const { return project_; }
    const ViewState& view() const { return view_; }
    const Path& path() const { return path_; }
    bool modified() const { return !history_.is_saved(); }
    /// These count the projects that were opened, and those and all edits, for the parts that follow them.
    int opening() const { return opening_; }
    int revision() const { return revision_; }
    /// The model that came with the project, for as long as it still is the project's model.
    std::shared_ptr<const TrainingResult> stored_training() const;
    /// That model's embedding, or an empty one.
    Matrix stored_embedding() const { return stored_training() ? stored_.embedding : Matrix(); }
    const std::vector<Run>& stored_runs() const { return stored_.runs; }
    void describe(Frame& frame) const;

    /// Replaces everything, and forgets the history.
    void open(const ProjectFile& saved, const Path& path);
    /// Records that `saved` is now in the file at `path`.
    void mark_saved(const Project& saved, const Path& path);
    /// For work that is no edit, such as a comparison.
    void mark_unsaved() { history_.mark_unsaved(); }

    /// One undoable step, or part of one during a gesture. If it throws, as for lack of memory, nothing
    /// changes.
    void edit(const std::string& description, const Change& change);
    void edit_settings(const std::string& description, const std::function<void(Settings&)>& change);
    /// All but those that decide the data's space.
    void reset_settings();
    void delete_selected_rows() { keep_rows("Delete rows", false); }
    void keep_selected_rows() { keep_rows("Train on the selection", true); }
    void relabel_selected_rows(int label);
    void undo();
    void redo();

    template <class... Parameters, class... Arguments>
    void change_view(void (ViewState::*change)(Parameters...), Arguments&&... arguments) {
        (view_.*change)(std::forward<Arguments>(arguments)...);
    }
    void set_view(const ViewState& view) { view_ = view; }

    /// Until the gesture with this number ends, or another begins, all edits make one step.
    int begin_gesture();
    void end_gesture(int number);
    /// The number of the open one, or 0.
    int gesture() const { return gesture_; }

private:
    void keep_rows(const std::string& description, bool selected);
    /// `step` changes the history, and gives the project that is then current.
    void move_to(const std::function<Project()>& step);

    Project project_;
    ViewState view_;
    /// What came with the project: any model, and the runs.
    ProjectFile stored_;
    Path path_;
    History history_;
    int opening_ = 0;
    int revision_ = 0;
    int gestures_ = 0;
    int gesture_ = 0;
    /// The project before the step that this gesture is making, once there is one.
    std::optional<Project> gesture_start_;
};

/// For a part that follows another: whether `now` is news, which `seen` then takes up.
template <class Value>
bool catch_up(Value& seen, const std::type_identity_t<Value>& now) {
    return std::exchange(seen, now) != now;
}

/// The positions in `table` of the rows that are selected, or that are not. `offset` is added to its row
/// numbers.
Rows selected_rows(const Dataset& table, const ViewState& view, bool selected = true, int offset = 0);

}  // namespace plml
