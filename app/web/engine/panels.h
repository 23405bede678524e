#pragma once

#include "app/web/engine/canvas.h"
#include "app/web/engine/controls.h"

namespace plml {

/// What the panels read and act on.
struct PageParts {
    Session& session;
    Toolbox& toolbox;
    Canvas& canvas;
    Controls& controls;
    Outbox& outbox;

    const Frame& frame() const { return session.frame(); }
    /// Whether a beginner is to meet only what the lesson's step needs.
    bool is_guided() const { return frame().lesson.lesson && frame().lesson.lesson->hides_settings; }
};

// Each lists some of the page's controls for the newest frame.

/// The tools, the choice of view, and the Edit and View menus.
void list_view_controls(const PageParts& page);
/// The scores, the settings and the layers.
void list_model_controls(const PageParts& page);
/// The lesson and its outline, shaping by hand, and the timeline.
void list_teaching_controls(const PageParts& page);
/// The File and Examples menus, the notice and the status line.
void list_file_controls(const PageParts& page);

/// A table, a project, a lesson or answers, whichever the bytes are. Two files are a table and its labels.
void open_files(Session& session, Json files);
/// `place` is a lesson's name, a slash, and a step from 1. One that is not there is ignored.
void go_to_place(Session& session, const std::string& place);

}  // namespace plml
