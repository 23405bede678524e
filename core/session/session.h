#pragma once

#include "core/session/embedder.h"
#include "core/session/hand_shaping.h"
#include "core/session/lesson_player.h"

namespace plml {

/// Ends something when it goes, and so cannot be left open. It must go before its session does.
using Token = std::shared_ptr<void>;

/// All that a person does with an open project. Commands go in, and frames come out.
///
/// A command is a member function of one of the session's parts, or of `ViewState`, with its arguments:
///
///     session.send(&Timeline::seek, 12);
///
/// Only a command reaches a part. After each one, and after each result from the background, the parts catch
/// up with each other in one fixed order, and there is a new frame. A command that throws becomes a notice.
class Session {
public:
    explicit Session(Executor& executor);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    /// The newest frame. Copy it to keep it past the next command.
    const Frame& frame() const { return frame_; }
    /// Called with the parts that have `changed`. It may send commands, whose frames it hears of afterwards.
    std::function<void(unsigned)> on_frame;
    Executor& executor() const { return executor_; }

    template <class Part, class... Parameters>
    void send(void (Part::*command)(Parameters...),
              std::type_identity_t<const std::decay_t<Parameters>&>... arguments) {
        obey([&] {
            if constexpr (std::is_same_v<Part, ViewState>) {
                document_.change_view(command, arguments...);
            } else {
                (std::get<Part&>(std::tie(document_, status_, runs_, timeline_, files_, lessons_, shaping_)).*
                 command)(arguments...);
            }
        });
    }
    /// One undoable step, or part of one during a gesture: the project becomes `change(project,
    /// arguments...)`.
    template <class Change, class... Arguments>
    void edit(const std::string& description, const Change& change, const Arguments&... arguments) {
        send(&Document::edit, description,
             [&](const Project& project) { return change(project, arguments...); });
    }
    /// While the token lives, as during a drag, all edits make one step, and training gives previews. The
    /// view shows what the `held` setting changes.
    [[nodiscard]] Token begin_gesture(const SettingSpec* held = nullptr);
    /// While the token lives, as during a dialog, no other project takes the place of this one.
    [[nodiscard]] Token hold();
    /// Runs a front end's own work under a hold. What it throws becomes a notice.
    void perform(const std::function<void()>& work);
    void emphasise_changes(bool on);
    /// Goes on with the training and the embedding that were cancelled.
    void resume();
    void save(const Path& path);

    /// The project, the view, the runs, and the model and its embedding if they are finished.
    ProjectFile to_save();
    /// The same as a step of a lesson, without text.
    LessonStep to_step();
    /// Whether all work has ended and been delivered.
    bool idle() const;
    /// For a program without an event loop: returns once the session is idle.
    void finish_work() {
        executor_.run_until([this] { return idle(); });
    }

    /// The same, but only for the tasks that the user waits for.
    void finish_tasks() {
        executor_.run_until([this] { return !status_.has_task(); });
    }

private:
    void obey(const std::function<void()>& command);
    void attempt(const std::function<void()>& work);
    void follow();
    std::shared_ptr<const Snapshot> shown() const {
        return timeline_.snapshot() ? timeline_.snapshot() : trainer_.snapshot();
    }
    /// Without layouts and titles.
    std::vector<Pane> bare_panes() const;
    std::vector<Pane> panes() const;
    Frame next_frame() const;

    Executor& executor_;
    Document document_;
    Status status_{executor_, document_};
    Trainer trainer_{executor_, document_};
    RunLog runs_{executor_, document_, trainer_};
    Timeline timeline_{executor_, document_, trainer_};
    Embedder embedder_{executor_, document_};
    Files files_{executor_, document_, runs_, status_};
    LessonPlayer lessons_{document_, trainer_, timeline_, files_, status_};
    HandShaping shaping_{executor_, document_, trainer_, runs_, status_};

    /// The slider that is held, and what was on show when it was taken.
    struct Drag {
        int gesture = 0;
        const SettingSpec* setting = nullptr;
        std::shared_ptr<const Snapshot> before;
    };
    Drag drag_;
    bool emphasises_ = true;
    Frame frame_;
    unsigned unannounced_ = 0;
    bool announcing_ = false;
};

}  // namespace plml
