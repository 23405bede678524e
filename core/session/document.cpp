#include "core/session/document.h"

#include "core/project/analysis.h"
#include "core/project/edits.h"
#include "core/project/project.h"

#include <set>

namespace plml {

Rows selected_rows(const Dataset& table, const ViewState& view, bool selected, int offset) {
    const std::set<int> ids(view.selection.begin(), view.selection.end());
    Rows rows = table.all_rows();
    std::erase_if(rows, [&](int row) { return ids.contains(table.row_numbers[row] + offset) != selected; });
    return rows;
}

Document::Document() : project_(empty_canvas()) {}

std::shared_ptr<const TrainingResult> Document::stored_training() const {
    return stored_.training && stored_.project.trains_like(project_) ? stored_.training : nullptr;
}

void Document::describe(Frame& frame) const {
    frame.opening = opening_;
    frame.project = project_;
    frame.view = view_;
    frame.path = path_;
    frame.modified = modified();
    frame.undo_step = history_.undo_description();
    frame.redo_step = history_.redo_description();
    frame.in_gesture = gesture_ != 0;
}

void Document::open(const ProjectFile& saved, const Path& path) {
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
    end_gesture(gesture_);
    history_ = History();
    if (saved.changed_since) history_.mark_unsaved();
    ++opening_;
    ++revision_;
}

void Document::mark_saved(const Project& saved, const Path& path) {
    path_ = path;
    if (saved != project_) {
        history_.mark_unsaved();
        return;
    }
    history_.mark_saved();
    // The saved step must stay as it is.
    gesture_start_.reset();
}

void Document::edit(const std::string& description, const Change& change) {
    move_to([&] {
        Project next = change(project_);
        if (next == project_) return next;
        if (gesture_start_) {
            history_.amend(*gesture_start_, next);
            if (next == *gesture_start_) gesture_start_.reset();
        } else {
            history_.record(description, project_, next);
            if (gesture_ != 0) gesture_start_ = project_;
        }
        return next;
    });
}

void Document::edit_settings(const std::string& description, const std::function<void(Settings&)>& change) {
    edit(description, [&](const Project& project) {
        Settings settings = project.settings;
        change(settings);
        return with_settings(project, settings);
    });
}

void Document::reset_settings() {
    edit("Reset the settings", [](Project project) {
        const Settings old = std::exchange(project.settings, default_settings(project));
        project.settings.scale = old.scale;
        project.settings.pca = old.pca;
        project.settings.seed = old.seed;
        project.before_tuning.reset();
        return project;
    });
}

void Document::keep_rows(const std::string& description, bool selected) {
    edit(description, [&](const Project& project) {
        return without_rows(project, selected_rows(*project.data, view_, !selected));
    });
    view_.select({});
}

void Document::relabel_selected_rows(int label) {
    edit("Relabel rows", [&](const Project& project) {
        return with_rows_relabelled(project, selected_rows(*project.data, view_), label);
    });
}

void Document::undo() {
    gesture_start_.reset();
    if (history_.can_undo()) move_to([this] { return history_.undo(project_); });
}

void Document::redo() {
    if (history_.can_redo()) move_to([this] { return history_.redo(project_); });
}

int Document::begin_gesture() {
    gesture_start_.reset();
    return gesture_ = ++gestures_;
}

void Document::end_gesture(int number) {
    if (number != gesture_) return;
    gesture_ = 0;
    gesture_start_.reset();
}

void Document::move_to(const std::function<Project()>& step) {
    Project other;
    try {
        other = step();
    } catch (const std::exception& error) {
        const Message cause = failure_message(error);
        throw InputError({cause.text + " Nothing was changed.", cause.options});
    }
    if (other == project_) return;
    std::swap(project_, other);
    ++revision_;

    if (project_.data->schema.features != other.data->schema.features) view_.start_over(first_view(project_));
    if (project_.settings.pca != other.settings.pca || project_.settings.scale != other.settings.scale)
        view_.reset_frame();
    if (!numbers_classes_alike(project_.data->schema, other.data->schema)) view_.show_all_classes();
    if (view_.close_up_row != 0 && project_.data != other.data &&
        std::ranges::count(project_.data->row_numbers, view_.close_up_row) == 0)
        view_.show_close_up(false);
}

}  // namespace plml
