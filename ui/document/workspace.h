#pragma once

#include "ui/document/embedder.h"
#include "ui/document/run_log.h"
#include "ui/document/timeline.h"
#include "ui/style/look.h"

#include <QPointer>

namespace plml {

/// What all parts of the window share: the document, the work done on it, and what is on show.
class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace();

    Document document;
    Trainer trainer{document};
    Timeline timeline{document, trainer};
    Embedder embedder{document};
    RunLog runs{document, trainer};

    /// The timeline's frame, or else the trainer's latest result. Null until a new project has a first one.
    std::shared_ptr<const Snapshot> shown() const;
    /// The shown snapshot's own fit, or null.
    std::shared_ptr<const Fit> shown_fit() const;

    /// The document's view, with the layers that show what a held slider or the timeline is changing.
    ViewState shown_view() const;
    /// While its slider is held. Null lets it go.
    void hold_setting(const SettingSpec* setting);
    /// What was on show when the slider was taken, or null.
    const std::shared_ptr<const Snapshot>& before_drag() const { return before_drag_; }
    void emphasise_changes(bool on) { emphasises_ = on; }

    /// The models on the maps: one, or several side by side. None until the project has a first result.
    std::vector<Subject> subjects() const;

    /// False if the data has too few dimensions, perhaps because of PCA or a constant column.
    bool can_show_3d() const;
    bool shows_3d() const { return document.view().three_d && can_show_3d() && !shows_close_up(); }
    bool shows_embedding() const;
    bool shows_close_up() const;
    bool shows_map() const { return !shows_3d() || document.view().map_beside; }
    /// The project, the view, and the model and its embedding if they are finished.
    ProjectFile to_save();

    /// A result put aside, to compare later ones with.
    const std::shared_ptr<const Snapshot>& pinned() const { return pinned_; }
    void pin_shown();
    /// Trains the run again on the present rows, and shows it beside the live result.
    void pin_run(const Run& run);

    const Look& look() const { return look_; }
    void set_look(const Look& look);

    /// Makes a worker's progress, failures and cancelling the window's business. `cancel` may be empty.
    void watch(const Worker& worker, std::function<void()> cancel = {});
    /// The busy worker that matters most to the user, or null.
    const Worker* busiest() const;
    /// Whether all work has ended and been delivered.
    bool idle() const;
    void cancel_all();
    /// Goes on with what was cancelled.
    void resume();

signals:
    void shown_changed();
    void look_changed();
    void activity_changed();
    /// Something that the user asked for could not be done.
    void failed(const QString& message);
    /// A short remark for the status bar.
    void remarked(const QString& message);
    /// The name of the setting under the pointer, or empty.
    void setting_hovered(const QString& name);

private:
    struct Watched {
        QPointer<const Worker> worker;
        std::function<void()> cancel;
    };

    void embed_subjects();

    std::shared_ptr<const Snapshot> pinned_;
    const SettingSpec* held_ = nullptr;
    std::shared_ptr<const Snapshot> before_drag_;
    bool emphasises_ = true;
    Look look_;
    std::vector<Watched> watched_;
    Worker pinner_;
};

}  // namespace plml
