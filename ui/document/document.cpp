#include "ui/document/document.h"

#include "core/project/edits.h"

namespace plml {

/// Holds the project that is not current, so undo and redo are the same swap.
class Document::Edit : public QUndoCommand {
public:
    Edit(Document& document, const QString& description, Project project)
        : QUndoCommand(description),
          document_(document),
          other_(std::move(project)),
          gesture_(document.gesture_) {}

    void redo() override { document_.swap_project(other_); }
    void undo() override { document_.swap_project(other_); }
    int id() const override { return gesture_ > 0 ? gesture_ : -1; }

    bool mergeWith(const QUndoCommand* /*later*/) override {
        setObsolete(other_ == document_.project_);
        return true;
    }

private:
    Document& document_;
    Project other_;
    int gesture_;
};

Document::Document() : project_(empty_canvas()) {
    undo_.setUndoLimit(2000);
    connect(&undo_, &QUndoStack::cleanChanged, this, &Document::file_state_changed);
}

std::shared_ptr<const TrainingResult> Document::stored_training() const {
    return stored_.training && stored_.project.trains_like(project_) ? stored_.training : nullptr;
}

void Document::open(const Saved& saved, const QString& path) {
    stored_ = saved;
    project_ = saved.project;
    view_ = saved.view;
    // A pinned result is not kept with a project.
    if (view_.comparison == Comparison::pinned) view_.show_pinned_result(false);
    path_ = path;
    gesture_ = 0;
    undo_.clear();
    if (saved.changed_since) undo_.resetClean();
    emit opened();
    emit project_changed();
    emit view_changed();
    emit file_state_changed();
}

void Document::mark_saved(const Project& saved, const QString& path) {
    path_ = path;
    if (saved == project_) undo_.setClean();
    emit file_state_changed();
}

void Document::edit(const QString& description, Project project) {
    if (project != project_) undo_.push(new Edit(*this, description, std::move(project)));
}

void Document::edit_settings(const QString& description, const std::function<void(Settings&)>& change) {
    Settings settings = project_.settings;
    change(settings);
    edit(description, with_settings(project_, settings));
}

void Document::begin_gesture() {
    gesture_ = ++gestures_;
}

void Document::end_gesture() {
    gesture_ = 0;
}

void Document::swap_project(Project& other) {
    std::swap(project_, other);
    const bool other_features = project_.data->schema.features != other.data->schema.features;
    const bool other_space =
        project_.settings.pca != other.settings.pca || project_.settings.scale != other.settings.scale;
    const ViewState before = view_;
    if (other_features) view_.start_over(first_view(project_));
    if (other_space) view_.reset_frame();
    emit project_changed();
    if (view_ != before) emit view_changed();
}

void Document::set_view(ViewState view) {
    if (view == view_) return;
    view_ = std::move(view);
    emit view_changed();
}

}  // namespace plml
