#include "ui/document/document.h"

#include "core/project/analysis.h"
#include "core/project/edits.h"

#include <utility>

namespace plml {

Document::Document() : project_(empty_canvas()) {}

std::shared_ptr<const TrainingResult> Document::stored_training() const {
    return stored_.training && stored_.project.trains_like(project_) ? stored_.training : nullptr;
}

void Document::open(const ProjectFile& saved, const QString& path) {
    stored_ = saved.training ? saved : ProjectFile{.runs = saved.runs};
    project_ = saved.project;
    view_ = saved.view;
    // A pinned result is trained again, which gives the same one only on the same rows.
    const auto can_return = [&](const Run& run) {
        return run.pinned && is_run_of(run, with_run(project_, run));
    };
    if (view_.comparison == Comparison::pinned && std::ranges::none_of(saved.runs, can_return))
        view_.show_pinned_result(false);
    path_ = path;
    in_gesture_ = false;
    gesture_start_.reset();
    history_ = History();
    if (saved.changed_since) history_.mark_unsaved();
    emit opened();
    emit project_changed();
    emit view_changed();
    emit file_state_changed();
}

void Document::mark_saved(const Project& saved, const QString& path) {
    path_ = path;
    if (saved == project_) history_.mark_saved();
    emit file_state_changed();
}

void Document::mark_unsaved() {
    history_.mark_unsaved();
    emit file_state_changed();
}

Project Document::record(const QString& description, Project next) {
    if (next == project_) return next;
    if (gesture_start_) {
        history_.amend(*gesture_start_, next);
        if (next == *gesture_start_) gesture_start_.reset();
    } else {
        history_.record(description.toStdString(), project_, next);
        if (in_gesture_) gesture_start_ = project_;
    }
    return next;
}

void Document::undo() {
    gesture_start_.reset();
    if (history_.can_undo()) move_to([this] { return history_.undo(project_); });
}

void Document::redo() {
    if (history_.can_redo()) move_to([this] { return history_.redo(project_); });
}

void Document::edit_settings(const QString& description, const std::function<void(Settings&)>& change) {
    Settings settings = project_.settings;
    change(settings);
    edit(description, with_settings, settings);
}

void Document::begin_gesture() {
    in_gesture_ = true;
    gesture_start_.reset();
}

void Document::end_gesture() {
    gesture_start_.reset();
    if (std::exchange(in_gesture_, false)) emit gesture_ended();
}

void Document::move_to(const std::function<Project()>& step) {
    const bool was_modified = modified();
    Project other;
    try {
        other = step();
    } catch (const std::exception& error) {
        emit edit_failed(QString::fromStdString(failure_message(error).text) + " Nothing was changed.");
        return;
    }
    if (other == project_) return;
    std::swap(project_, other);
    const bool other_features = project_.data->schema.features != other.data->schema.features;
    const bool other_space =
        project_.settings.pca != other.settings.pca || project_.settings.scale != other.settings.scale;
    const bool other_classes = !numbers_classes_alike(project_.data->schema, other.data->schema);
    const ViewState before = view_;
    if (other_features) view_.start_over(first_view(project_));
    if (other_space) view_.reset_frame();
    if (other_classes) view_.show_all_classes();
    const bool lost_close_up = view_.close_up_row != 0 && project_.data != other.data &&
                               std::ranges::count(project_.data->row_numbers, view_.close_up_row) == 0;
    if (lost_close_up) view_.show_close_up(false);
    emit project_changed();
    if (view_ != before) emit view_changed();
    if (modified() != was_modified) emit file_state_changed();
}

void Document::set_view(ViewState view) {
    if (view == view_) return;
    view_ = std::move(view);
    emit view_changed();
}

}  // namespace plml
