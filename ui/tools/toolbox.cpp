#include "ui/tools/toolbox.h"

#include "ui/tools/anchor_tool.h"
#include "ui/tools/look_tools.h"

namespace plml {

std::span<const ToolSpec> tool_specs() {
    static constexpr std::array specs{
        ToolSpec{ToolKind::select, "select", "Select", "V",
                 "Click a point or an anchor to inspect it; Shift adds a second point. Drag to pan, scroll "
                 "to zoom."},
        ToolSpec{ToolKind::lasso, "lasso", "Lasso", "L",
                 "Draw around points to select them; Shift adds. The Edit menu acts on the selection."},
        ToolSpec{ToolKind::box, "box", "Box", "X",
                 "Drag a box around points to select them; Shift adds. The Edit menu acts on the selection."},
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

Toolbox::Toolbox(Workspace& workspace) : workspace_(workspace), document_(workspace.document) {
    Document& document = document_;
    tools_.push_back(std::make_unique<SelectTool>(document));
    tools_.push_back(std::make_unique<LassoTool>(document, false));
    tools_.push_back(std::make_unique<LassoTool>(document, true));
    tools_.push_back(std::make_unique<ProbeTool>(document));
    tools_.push_back(std::make_unique<SprayTool>(document, brush_));
    tools_.push_back(std::make_unique<PointTool>(document, brush_));
    tools_.push_back(std::make_unique<MoveTool>(document, brush_));
    tools_.push_back(std::make_unique<EraseTool>(document, brush_));
    tools_.push_back(std::make_unique<RelabelTool>(document, brush_));
    tools_.push_back(std::make_unique<AnchorTool>(document));
    const auto keep_usable = [this] {
        if (!can_use(kind_)) choose(ToolKind::select);
    };
    connect(&document, &Document::project_changed, this, keep_usable);
    connect(&document, &Document::view_changed, this, keep_usable);
    connect(&workspace, &Workspace::shown_changed, this, keep_usable);
    connect(&document, &Document::opened, this, [this] {
        brush_.label = 0;
        choose(document_.project().data->size() == 0 ? ToolKind::brush : ToolKind::select);
    });
}

bool Toolbox::can_use(ToolKind kind) const {
    if (kind == ToolKind::lasso || kind == ToolKind::box) return workspace_.shows_map();
    if (kind == ToolKind::anchors)
        return method_spec(document_.project().settings.method).has_anchors() && workspace_.shows_map() &&
               !workspace_.shows_embedding() && !workspace_.shows_close_up();
    return !tool_specs()[static_cast<std::size_t>(kind)].paints ||
           is_paintable(document_.project(), document_.view());
}

void Toolbox::choose(ToolKind kind) {
    if (!can_use(kind)) return;
    kind_ = kind;
    if (kind != ToolKind::probe && !document_.view().probe_pinned)
        document_.change_view(&ViewState::remove_probe);
    if ((kind == ToolKind::probe || spec().paints) && workspace_.shows_3d())
        document_.change_view(&ViewState::show_plane, true);
    if (kind == ToolKind::anchors) document_.change_view(&ViewState::show_layer, Layer::anchors, true);
    if (spec().paints) document_.change_view(&ViewState::show_layer, Layer::points, true);
    emit changed();
}

void Toolbox::set_brush(const Brush& brush) {
    brush_ = brush;
    emit changed();
}

}  // namespace plml
