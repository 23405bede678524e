#pragma once

#include "core/live/live_training.h"
#include "core/live/snapshot.h"
#include "core/project/project.h"
#include "core/scene/scene.h"
#include "core/session/executor.h"
#include "core/tables/import/open_project.h"
#include "core/teach/answers.h"

namespace plml {

/// A model on a map of its own.
struct Pane {
    enum class Role { own, pinned, baseline };

    std::shared_ptr<const Snapshot> snapshot;
    Method method = Method::plml;
    Role role = Role::own;
    std::string title;
    /// The model that a drag began with, or null.
    std::shared_ptr<const Fit> ghost;

    const std::shared_ptr<const Fit>& fit() const { return snapshot->fit(method); }
    const std::string& problem() const { return snapshot->problem_of(method); }
    SceneInput input(const ViewState& view, const Palette& palette = {}) const;
};

/// With the method's name and its score as the title.
Pane pane_for(std::shared_ptr<const Snapshot> snapshot, Method method);
/// Those that get a map. Beside the 3D view, only the project's own model does.
std::vector<Pane> mapped_panes(const std::vector<Pane>& panes, const ViewState& view);

/// Something that the user is told without being stopped. Each front end offers the remedies in its own way.
struct Notice {
    enum class Cause {
        note,
        failure,
        unreadable_table,  ///< Other read options for `request` may help.
        table_read,        ///< With its `ambiguities`, and the `image` that its rows may be.
        source_changed,    ///< Reading the file again helps.
        work_left,         ///< A program ended without saving it, and `request` names the copy.
    };

    Cause cause = Cause::note;
    Message message;
    OpenRequest request;
    std::vector<Ambiguity> ambiguities;
    std::optional<ImageShape> image;

    bool is_error() const { return cause == Cause::failure || cause == Cause::unreadable_table; }
};

struct Activity {
    bool busy = false;
    /// Of the work that matters most. Empty until it has taken longer than a blink.
    std::optional<Worker::Progress> progress;
    /// The title of the task that the user is waiting for, or empty.
    std::string task;
    bool training_stopped = false;
    bool embedding_stopped = false;
    /// A short remark, for a few seconds.
    std::string remark;

    bool operator==(const Activity&) const = default;
};

struct Playback {
    bool open = false;
    bool playing = false;
    /// Empty while it is being made.
    Recording recording;
    int position = 0;
    /// Whether a frame of the recording stands in for the trained model.
    bool on_show = false;

    bool operator==(const Playback&) const = default;
};

struct LessonProgress {
    /// Null if none is running.
    std::shared_ptr<const Lesson> lesson;
    int step = 0;
    std::optional<int> first_choice;
    bool goal_reached = false;
    /// What kept the last training from the goal.
    std::string shortfall;
    bool answers_unsaved = false;
    /// To all lessons.
    std::shared_ptr<const AnswerSheet> answers;

    const LessonStep& shown() const { return lesson->steps[step]; }
    bool operator==(const LessonProgress&) const = default;
};

/// All that a front end shows, as one value. The large parts are shared and never change, so a copy is cheap,
/// and safe to hand to another thread.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there are only a few at a time.
struct Frame {
    /// Counts the projects that were opened.
    int opening = 0;
    Project project;
    ViewState view;
    /// The project file, or empty if there is none yet.
    Path path;
    bool modified = false;
    /// Empty if there is no such step.
    std::string undo_step;
    std::string redo_step;
    bool in_gesture = false;
    /// The request that holds a table without a file, as when it was pasted.
    std::shared_ptr<const OpenRequest> content;
    /// Another project is ready to open, but this one has unsaved work: see `Files`.
    bool asks_to_save = false;

    /// The timeline's frame, or else the latest result of training. Null until a new project has a first one.
    std::shared_ptr<const Snapshot> shown;
    /// The view, with the layers that show what a held slider or the timeline is changing.
    ViewState shown_view;
    bool emphasises_changes = true;
    /// The latest result of training, if it has the final model of the project as it is now.
    std::shared_ptr<const Snapshot> trained;
    /// Whether more results are on their way.
    bool training = false;
    /// A result put aside, to compare later ones with.
    std::shared_ptr<const Snapshot> pinned;
    /// One, or several side by side. None until the project has a first result.
    std::vector<Pane> panes;
    /// Counts the changes to the embeddings.
    int layouts = 0;
    /// The oldest first.
    std::shared_ptr<const std::vector<Run>> runs;
    Playback timeline;
    LessonProgress lesson;

    std::shared_ptr<const Notice> notice;
    Activity activity;

    /// Each is null if there is none.
    std::shared_ptr<const Fit> shown_fit() const { return shown ? shown->fit() : nullptr; }
    std::shared_ptr<const Fit> trained_fit() const { return trained ? trained->fit() : nullptr; }
    /// False if the data has too few dimensions, perhaps because of PCA or a constant column.
    bool can_show_3d() const;
    bool shows_3d() const { return view.three_d && can_show_3d() && !shows_close_up(); }
    bool shows_embedding() const;
    bool shows_close_up() const;
    bool shows_map() const { return !shows_3d() || view.map_beside; }
    /// What training and reading had to say.
    Warnings warnings() const;
};

/// The parts in which two frames can differ, so that a front end need not redo the rest.
namespace changed {
enum Part : unsigned {
    opened = 1U << 0U,  ///< The project is an unrelated one, and so all other parts count as changed.
    project = 1U << 1U,
    view = 1U << 2U,
    file = 1U << 3U,
    gesture = 1U << 4U,
    shown = 1U << 5U,
    layouts = 1U << 6U,
    runs = 1U << 7U,
    timeline = 1U << 8U,
    lesson = 1U << 9U,
    notice = 1U << 10U,
    activity = 1U << 11U,
    all = (1U << 12U) - 1,
};
}  // namespace changed

unsigned changes_between(const Frame& before, const Frame& after);

}  // namespace plml
