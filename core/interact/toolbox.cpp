#include "core/interact/toolbox.h"

namespace plml {

std::span<const ToolSpec> tool_specs() {
    static constexpr std::array specs{
        ToolSpec{ToolKind::select, "select", "Select", "V",
                 "Click a point or an anchor to inspect it; Shift adds a second point. Drag to pan, scroll "
                 "to zoom."},
        ToolSpec{ToolKind::lasso, "lasso", "Lasso", "L", "Draw around points to select them; Shift adds."},
        ToolSpec{ToolKind::box, "box", "Box", "X", "Drag a box around points to select them; Shift adds."},
        ToolSpec{ToolKind::probe, "probe", "Probe", "P",
                 "The probe follows the pointer. Click or drag to pin it, right-click to let it go."},
        ToolSpec{ToolKind::brush, "brush", "Brush", "B", "Drag to spray. Hollow points are held out.", true,
                 true},
        ToolSpec{ToolKind::point, "point", "Single point", "N", "Click to add one point.", true, true},
        ToolSpec{ToolKind::move, "move", "Move a point", "M", "Drag a point.", true},
        ToolSpec{ToolKind::erase, "erase", "Erase", "E", "Drag over points to erase them.", true},
        ToolSpec{ToolKind::relabel, "relabel", "Relabel", "R", "Drag over points to give them the class.",
                 true, true},
        ToolSpec{ToolKind::anchors, "anchors", "Edit anchors", "A",
                 "Drag an anchor to pin it, click to add one, right-click to delete one."},
    };
    return specs;
}

Toolbox::Toolbox(Session& session)
    : session_(session),
      tools_(make_tools(session, brush_)),
      morph_(session.executor(), [this](double progress) {
          session_.send(&ViewState::set_warp, std::lerp(morph_from_, morph_from_ < 0.5 ? 1 : 0, progress));
      }) {}

void Toolbox::follow(unsigned parts) {
    if ((parts & changed::opened) != 0) start_over();
    if (!can_use(kind_)) choose(ToolKind::select);
}

void Toolbox::start_over() {
    const Frame& frame = session_.frame();
    morph_.stop();
    if (std::exchange(brush_is_a_lessons_, false)) brush_ = {};
    brush_.label = 0;
    choose(frame.project.data->size() == 0 ? ToolKind::brush : ToolKind::select);
    if (!frame.lesson.lesson) return;
    const LessonStep& step = frame.lesson.shown();
    brush_is_a_lessons_ = step.goal && step.goal->own_points > 0;
    if (brush_is_a_lessons_) set_brush({.radius = 2, .sparse = true});
    for (const ToolSpec& spec : tool_specs()) {
        if (spec.name == step.tool) choose(spec.kind);
    }
}

bool Toolbox::can_use(ToolKind kind) const {
    const Frame& frame = session_.frame();
    if (kind == ToolKind::lasso || kind == ToolKind::box) return frame.shows_map();
    if (kind == ToolKind::anchors)
        return method_spec(frame.project.settings.method).has_anchors() && frame.shows_map() &&
               !frame.shows_embedding() && !frame.shows_close_up();
    return !tool_specs()[static_cast<std::size_t>(kind)].paints || is_paintable(frame.project, frame.view);
}

void Toolbox::choose(ToolKind kind) {
    if (!can_use(kind)) return;
    kind_ = kind;
    if (kind != ToolKind::probe && !session_.frame().view.probe_pinned)
        session_.send(&ViewState::remove_probe);
    if ((kind == ToolKind::probe || spec().paints) && session_.frame().shows_3d())
        session_.send(&ViewState::show_plane, true);
    if (kind == ToolKind::anchors) session_.send(&ViewState::show_layer, Layer::anchors, true);
    if (spec().paints) session_.send(&ViewState::show_layer, Layer::points, true);
    on_change();
}

void Toolbox::set_brush(const Brush& brush) {
    brush_ = brush;
    on_change();
}

bool Toolbox::offers_warp() const {
    const Frame& frame = session_.frame();
    return (kind_ == ToolKind::probe || frame.view.warp > 0 || frame.shows_close_up()) && frame.shows_map() &&
           !frame.shows_embedding();
}

void Toolbox::morph() {
    morph_from_ = session_.frame().view.warp;
    morph_.start(900, Animation::Easing::in_and_out);
}

}  // namespace plml
