#include "app/web/engine/panels.h"
#include "core/base/text.h"
#include "core/project/edits.h"
#include "core/scene/slice.h"
#include "core/texts/html.h"

namespace plml {
namespace {

void list_tools(const PageParts& page) {
    const Frame& frame = page.frame();
    Toolbox& toolbox = page.toolbox;
    page.controls.open("tools");
    const std::string own = page.is_guided() ? frame.lesson.shown().tool : "";
    for (const ToolSpec& spec : tool_specs()) {
        const bool is_needed = spec.kind == ToolKind::select || spec.kind == ToolKind::probe ||
                               spec.name == own || (spec.kind == ToolKind::erase && own == "brush");
        if (!toolbox.can_use(spec.kind) || (page.is_guided() && !is_needed)) continue;
        const std::string name(spec.name);
        page.controls.toggle({"tool " + name, std::string(spec.title), std::string(spec.hint), true, name,
                              std::string(spec.key)},
                             toolbox.kind() == spec.kind,
                             [&toolbox, &spec](bool) { toolbox.choose(spec.kind); });
    }
}

void list_brush(const PageParts& page) {
    Controls& controls = page.controls;
    Toolbox& toolbox = page.toolbox;
    const Brush brush = toolbox.brush();
    const auto choose = [&toolbox, brush](int label) {
        toolbox.set_brush({label, brush.radius, brush.sparse});
    };
    const std::vector<std::string>& classes = page.frame().project.data->schema.classes;
    const int count = static_cast<int>(classes.size());
    if (toolbox.spec().uses_class && count > 6) {
        controls.choice({"class", "Class"}, classes, brush.label, choose);
    } else if (toolbox.spec().uses_class) {
        for (int label = 0; label < count; ++label)
            controls.toggle(
                {"class " + std::to_string(label), printable(classes[label]), "Paint in this class."},
                label == brush.label, [choose, label](bool) { choose(label); })["dot"] =
                colour_text(page.canvas.palette().of_class(label));
    }
    if (page.is_guided()) return;
    if (toolbox.spec().uses_class) {
        controls.button({.id = "add class", .title = "Add a class", .icon = "add"},
                        [&session = page.session, choose, count] {
                            session.edit("Add a class", with_class_added);
                            choose(count);
                        });
    }
    if (toolbox.tool().radius() > 0)
        controls.range(
            {"brush size", "Size"}, static_cast<int>(brush.radius) - 2, 78, "",
            [&toolbox, brush](int size) { toolbox.set_brush({brush.label, size + 2.0, brush.sparse}); });
}

void list_projections(const PageParts& page) {
    const Frame& frame = page.frame();
    Controls& controls = page.controls;
    if (!frame.shown) return;
    const PlacedRows& placed = *frame.shown->placed;
    if (frame.can_show_3d())
        controls.toggle({.id = "3d", .title = "3D", .key = "3"}, frame.shows_3d(),
                        controls.sending(&ViewState::set_three_d));
    if (frame.shows_3d())
        controls.toggle({"plane", "Plane", "Cut through the space with a plane."}, frame.view.plane.shown,
                        controls.sending(&ViewState::show_plane));
    if (can_embed(placed)) {
        controls.choice({"projection", "Projection"}, {"Slice", "Embedding"}, frame.shows_embedding() ? 1 : 0,
                        [&session = page.session](int kind) {
                            session.send(&ViewState::choose_projection, static_cast<ProjectionKind>(kind));
                        });
    }
    const int axes = frame.shows_3d() ? 3 : 2;
    if (placed.points.cols() <= axes || frame.shows_embedding() || frame.shows_close_up()) return;
    const SliceChoice slice = valid_choice(placed, frame.view.slice);
    std::vector<int> positions;
    std::vector<std::string> names;
    for (const auto& [position, name] : axis_choices(placed, slice.components)) {
        positions.push_back(position);
        names.push_back(name);
    }
    for (int axis = 0; axis < axes; ++axis) {
        const auto choose = [&session = page.session, slice, positions, axis](int choice) {
            SliceChoice wanted = slice;
            std::ranges::replace(wanted.axes, positions[choice], slice.axes[axis]);
            wanted.axes[axis] = positions[choice];
            session.send(&ViewState::choose_slice, slice, wanted);
        };
        controls.choice({"axis " + std::to_string(axis),
                         std::array{"Horizontal axis", "Vertical axis", "Third axis"}.at(axis)},
                        names, std::ranges::find(positions, slice.axes[axis]) - positions.begin(), choose);
    }
}

void list_view_menu(const PageParts& page) {
    const Frame& frame = page.frame();
    const ViewState& view = frame.view;
    Controls& controls = page.controls;
    controls.open("View");
    controls.button({"zoom in", "Zoom In"}, [&canvas = page.canvas] { canvas.zoom_by(1.25); });
    controls.button({"zoom out", "Zoom Out"}, [&canvas = page.canvas] { canvas.zoom_by(0.8); });
    if (frame.shows_3d())
        controls.toggle({"beside", "Map Beside"}, view.map_beside,
                        controls.sending(&ViewState::show_map_beside));
    controls.toggle({"close-up",
                     "Close-up of the Selected Row",
                     {},
                     frame.shown_fit() && frame.can_show_3d() && view.selection.size() == 1},
                    view.close_up_row != 0, controls.sending(&ViewState::show_close_up));
    controls.toggle({"side by side", "All Methods Side by Side"}, view.comparison == Comparison::methods,
                    controls.sending(&ViewState::show_methods_side_by_side));
    controls.toggle({"pin", "Pin This Result to Compare", {}, frame.shown_fit() != nullptr},
                    view.comparison == Comparison::pinned, [&session = page.session](bool on) {
                        on ? session.send(&RunLog::pin, session.frame().shown)
                           : session.send(&ViewState::show_pinned_result, false);
                    });
    controls.button({"remove probe", "Remove the Probe", {}, !view.probe.empty()},
                    controls.sending(&ViewState::remove_probe));
    controls.button({"show all rows", "Show All Rows", {}, !view.hidden_rows.empty()},
                    controls.sending(&ViewState::show_all_rows));
}

}  // namespace

void list_view_controls(const PageParts& page) {
    const Frame& frame = page.frame();
    Controls& controls = page.controls;
    list_tools(page);
    controls.open("options");
    list_brush(page);
    // Under plain distance, a warp would change nothing.
    if (page.toolbox.offers_warp() &&
        (frame.project.settings.method != Method::euclidean || frame.view.warp > 0)) {
        const bool has_centre = !frame.view.probe.empty() || frame.shows_close_up();
        controls.toggle(
            {"warp", "Warp", "Stretch the map until the probe's ellipse is a circle. Press again to go back.",
             has_centre},
            frame.view.warp >= 0.5, [&toolbox = page.toolbox](bool) { toolbox.morph(); });
    }
    list_projections(page);

    controls.open("history");
    controls.button({"undo", "Undo", frame.undo_step, !frame.undo_step.empty(), "undo", "Ctrl+Z"},
                    controls.sending(&Document::undo));
    controls.button({"redo", "Redo", frame.redo_step, !frame.redo_step.empty(), "redo", "Ctrl+Y"},
                    controls.sending(&Document::redo));
    controls.button({"fit", "Fit the data", {}, true, "fit", "F"}, [&canvas = page.canvas] { canvas.fit(); });

    controls.open("Edit");
    const bool has_rows =
        std::ranges::any_of(frame.view.selection, [](int id) { return id < test_row_offset; });
    controls.button({"delete", "Delete the Selected Rows", {}, has_rows, {}, "Delete"},
                    controls.sending(&Document::delete_selected_rows));
    controls.button({"keep", "Train on the Selected Rows", {}, has_rows},
                    controls.sending(&Document::keep_selected_rows));
    controls.button({"reset", "Reset the Learning Settings"}, controls.sending(&Document::reset_settings));
    list_view_menu(page);
}

}  // namespace plml
