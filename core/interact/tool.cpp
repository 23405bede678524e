#include "core/interact/tool.h"

#include "core/data/random.h"
#include "core/project/edits.h"
#include "core/scene/overlay.h"
#include "core/scene/shown_rows.h"

#include <numbers>

namespace plml {

namespace {

/// A tool that also drags the handles of ellipses that are being shaped by hand.
class HandleTool : public Tool {
public:
    using Tool::Tool;

    Token press(const Pointer& pointer) final {
        held_ = handle_at(pointer);
        if (!held_) return press_elsewhere(pointer);
        session().send(&ViewState::choose_anchor, static_cast<int>(held_->anchor));
        return session().begin_gesture();
    }

    void drag(const Pointer& pointer) final {
        const HandMetric& hand = frame().project.settings.by_hand;
        if (!held_) {
            drag_elsewhere(pointer);
        } else if (!hand.ellipses.empty() && pointer.point().size() == 2) {
            session().edit("Shape an ellipse", with_hand_ellipse, held_->anchor,
                           hand.at(held_->anchor).pulled(held_->axis, pointer.point() - held_->centre));
        }
    }

private:
    /// The same two, away from any handle.
    virtual Token press_elsewhere(const Pointer& /*pointer*/) { return nullptr; }
    virtual void drag_elsewhere(const Pointer& /*pointer*/) {}

    struct Handle {
        Index anchor;
        Index axis;
        Vector centre;
    };

    std::optional<Handle> handle_at(const Pointer& pointer) const {
        if (!pointer.fit() || !pointer.fit()->model().is_by_hand() ||
            !frame().project.settings.by_hand.replaces(pointer.method))
            return std::nullopt;
        const Model& model = pointer.fit()->model();
        std::optional<Handle> nearest;
        double reach = pointer.event.reach + 2;
        for (Index l = 0; l < model.anchors.rows(); ++l) {
            const Matrix pixels = pointer.geometry.pixels_of(hand_handles(model, l));
            for (Index i = 0; i < pixels.rows(); ++i) {
                const double away = (pixel_in(pixels, i) - pointer.event.at).norm();
                if (away >= reach) continue;
                reach = away;
                nearest = {l, i % 2, model.anchors.row(l)};
            }
        }
        return nearest;
    }

    std::optional<Handle> held_;
};

// The tools that change the view and leave the rows alone.

class SelectTool final : public HandleTool {
public:
    using HandleTool::HandleTool;

    void click(const Pointer& pointer) override {
        apply_pick(pointer.pick(frame().view), *pointer.snapshot.placed, pointer.event, session());
    }
};

/// By the winding number, so that a loop within the outline is inside too.
bool encloses(const std::vector<Pixel>& outline, const Pixel& pixel) {
    int winding = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Pixel from = outline[i] - pixel;
        const Pixel to = outline[(i + 1) % outline.size()] - pixel;
        const bool goes_down = to.y() > 0;
        if ((from.y() > 0) != goes_down && (from.x() * to.y() > from.y() * to.x()) == goes_down)
            winding += goes_down ? 1 : -1;
    }
    return winding != 0;
}

/// Selects the visible rows inside a free outline, or inside a box.
class LassoTool final : public Tool {
public:
    LassoTool(Session& session, bool box) : Tool(session), box_(box) {}

    Token press(const Pointer& pointer) override {
        path_ = {pointer.event.at};
        return session().hold();
    }

    void drag(const Pointer& pointer) override { path_.push_back(pointer.event.at); }

    void release(const Pointer& pointer) override {
        const std::vector<Pixel> around = outline();

        path_.clear();
        const ViewState& view = frame().view;
        const SceneInput input(pointer.snapshot, pointer.method, view, {});
        const Matrix pixels =
            pointer.geometry.pixels_of_places(places_of(pointer.geometry.projection(), *input.placed));
        std::set<int> ids;
        if (pointer.event.shift) ids.insert(view.selection.begin(), view.selection.end());
        for (const PointMark& mark : point_marks(input)) {
            if (encloses(around, pixel_in(pixels, mark.row))) ids.insert(input.placed->ids[mark.row]);
        }
        session().send(&ViewState::select, std::vector(ids.begin(), ids.end()));
    }

    std::vector<Pixel> outline() const override {
        if (!box_ || path_.empty()) return path_;
        const Pixel& from = path_.front();
        const Pixel& to = path_.back();
        return {from, {from.x(), to.y()}, to, {to.x(), from.y()}};
    }

    bool needs_all_rows() const override { return true; }

private:
    bool box_;
    std::vector<Pixel> path_;
};

/// The probe follows the pointer until a click pins it. A pinned probe can be dragged.
class ProbeTool final : public HandleTool {
public:
    using HandleTool::HandleTool;

    void hover(const Pointer& pointer) override {
        if (frame().view.probe_pinned) return;
        const Vector values = pointer.values();
        session().send(&ViewState::place_probe, values, false);
    }

    void secondary_click(const Pointer& /*pointer*/) override { session().send(&ViewState::unpin_probe); }

private:
    Token press_elsewhere(const Pointer& pointer) override {
        pressed_on_ = pointer.geometry;
        drag_elsewhere(pointer);
        return session().hold();
    }

    void drag_elsewhere(const Pointer& pointer) override {
        if (!pressed_on_ || pressed_on_->points_at(Matrix::Zero(1, 2)).size() != pointer.point().size())
            return;
        const Vector values = Pointer{pointer.snapshot, pointer.method, *pressed_on_, pointer.event}.values();
        session().send(&ViewState::place_probe, values, true);
    }

    /// The map as it was at the press. A warped map moves with the probe, and would run away from the hand.
    std::optional<MapGeometry> pressed_on_;
};

// The tools that change the points of two-column data.

class PaintTool : public Tool {
public:
    PaintTool(Session& session, const Brush& brush) : Tool(session), brush_(brush) {}

    /// Starts a stroke, if this map shows the document's own two columns.
    Token press(const Pointer& pointer) final {
        if (!can_edit(pointer)) return nullptr;
        Token gesture = begin_edit(pointer);
        last_ = pointer.event.at;
        apply(pointer, pointer.event.at, true);
        return gesture;
    }

    void drag(const Pointer& pointer) final {
        if (can_edit(pointer)) apply(pointer, std::exchange(last_, pointer.event.at), false);
    }

protected:
    const Brush& brush() const { return brush_; }

    int label() const {
        return std::min(brush_.label, static_cast<int>(frame().project.data->schema.classes.size()) - 1);
    }

    /// The visible rows within `distance` pixels of the segment from `from` to the pointer, nearest first.
    Rows rows_near(const Pointer& pointer, const Pixel& from, double distance) const {
        const Project& project = frame().project;
        const ViewState& view = frame().view;
        const auto is_visible = [&](int row) {
            return ((*project.held_out)[row] ? view.layers.has(Layer::held_out)
                                             : view.layers.has(Layer::points)) &&
                   std::ranges::count(view.hidden_classes, project.data->labels[row]) == 0 &&
                   !std::ranges::binary_search(view.hidden_rows, project.data->row_numbers[row]);
        };
        const Matrix points = pointer.snapshot.placed->space.without_limits().to_model(project.data->values);
        const Matrix pixels = pointer.geometry.pixels_of(points);
        // On a plane through 3D data, those that lie near it.
        const Vector opacities = pointer.geometry.projection().opacities(points);
        const Pixel along = pointer.event.at - from;
        const double squared_length = std::max(along.squaredNorm(), 1e-9);
        std::vector<std::pair<double, int>> near;
        for (int row = 0; row < pixels.rows(); ++row) {
            const Pixel offset = pixel_in(pixels, row) - from;
            const double away =
                (offset - along * std::clamp(offset.dot(along) / squared_length, 0.0, 1.0)).norm();
            if (away <= distance && opacities[row] > 0.5 && is_visible(row)) near.emplace_back(away, row);
        }
        std::ranges::sort(near);
        Rows rows(near.size());
        std::ranges::transform(near, rows.begin(), &std::pair<double, int>::second);
        return rows;
    }

private:
    /// `from` is the previous place of the stroke, or the pointer's own at its start.
    virtual void apply(const Pointer& pointer, const Pixel& from, bool starting) = 0;

    bool can_edit(const Pointer& pointer) const {
        const ModelSpace& space = pointer.snapshot.placed->space;
        return is_paintable(frame().project, frame().view) &&
               space.fill.size() == frame().project.data->dimensions() &&
               space.dimensions() == space.fill.size() && space.keeps_columns();
    }

    const Brush& brush_;
    Pixel last_ = Pixel::Zero();
};

class SprayTool final : public PaintTool {
public:
    using PaintTool::PaintTool;
    double radius() const override { return brush().radius; }

private:
    void apply(const Pointer& pointer, const Pixel& from, bool starting) override {
        // Points come by the length of the stroke, so its speed does not matter.
        const double length = (pointer.event.at - from).norm();
        owed_ = starting ? 3 : owed_ + length / 9;
        if (brush().sparse) {
            // Uneven gaps, as real samples have, and as many across a small map as across a large one.
            const double mean_gap = std::min(pointer.geometry.width(), 1.5 * pointer.geometry.height()) / 32;
            owed_ = starting ? 1 : 0;
            const auto gap = [&] { return -mean_gap * std::log(random_.uniform()); };
            double along = gap();
            while (along < length) {
                ++owed_;
                along += gap();
            }
        }
        Matrix pixels(static_cast<Index>(owed_), 2);
        if (pixels.rows() == 0) return;
        owed_ -= static_cast<double>(pixels.rows());
        for (auto pixel : pixels.rowwise()) {
            const double angle = random_.uniform(0, 2 * std::numbers::pi);
            const double away = radius() * std::pow(random_.uniform(), 0.7);
            const Pixel at = from + random_.uniform() * (pointer.event.at - from) +
                             away * Pixel(std::cos(angle), std::sin(angle));
            pixel << at.x(), at.y();
        }
        const Matrix values = pointer.snapshot.placed->space.to_data(pointer.geometry.points_at(pixels));
        session().edit("Paint", with_points_sprayed, values, label());
    }

    Random random_{1, Stream::sampling};
    double owed_ = 0;
};

class PointTool final : public PaintTool {
public:
    using PaintTool::PaintTool;

private:
    void apply(const Pointer& pointer, const Pixel& /*from*/, bool starting) override {
        if (starting) session().edit("Add a point", with_points_added, pointer.values(), label());
    }
};

class MoveTool final : public PaintTool {
public:
    using PaintTool::PaintTool;

private:
    void apply(const Pointer& pointer, const Pixel& from, bool starting) override {
        const std::vector<int>& numbers = frame().project.data->row_numbers;
        if (starting) {
            const Rows rows = rows_near(pointer, from, pointer.event.reach + 1);
            held_ = rows.empty() ? std::nullopt : std::optional(numbers[rows.front()]);
        } else if (const auto row = std::ranges::find(numbers, held_.value_or(0));
                   held_ && row != numbers.end()) {
            session().edit("Move a point", with_row_moved, static_cast<int>(row - numbers.begin()),
                           pointer.values());
        }
    }

    std::optional<int> held_;  ///< A row number.
};

/// Erases or relabels the rows that the brush passes over.
class WipeTool final : public PaintTool {
public:
    WipeTool(Session& session, const Brush& brush, bool erases)
        : PaintTool(session, brush), erases_(erases) {}

    double radius() const override { return brush().radius; }

private:
    void apply(const Pointer& pointer, const Pixel& from, bool /*starting*/) override {
        const Rows rows = rows_near(pointer, from, radius());
        erases_ ? session().edit("Erase", without_rows, rows)
                : session().edit("Relabel", with_rows_relabelled, rows, label());
    }

    bool erases_;
};

/// Drags an anchor, which pins it; adds one with a click; deletes one with a right click or Shift and a
/// click.
class AnchorTool final : public Tool {
public:
    using Tool::Tool;

    Token press(const Pointer& pointer) override {
        const std::optional<Index> anchor = anchor_at(pointer);
        if (!anchor || pointer.event.shift) return nullptr;
        const std::vector<Index>& pinned_at = pointer.fit()->training->pinned_at;
        const auto pinned = std::ranges::find(pinned_at, *anchor);
        pin_ = pinned == pinned_at.end() ? frame().project.pinned_anchors.rows() : pinned - pinned_at.begin();
        offset_ = pointer.fit()->model().anchors.row(*anchor) - pointer.point();
        return session().begin_gesture();
    }

    void drag(const Pointer& pointer) override {
        const ModelSpace& space = pointer.snapshot.placed->space;
        if (offset_.size() != space.dimensions() || space.fill.size() != frame().project.data->dimensions())
            return;
        session().edit("Move an anchor", with_anchor_pinned, pin_, space.to_data(pointer.point() + offset_));
    }

    void click(const Pointer& pointer) override {
        if (pointer.event.shift) {
            secondary_click(pointer);
            return;
        }
        if (!is_current(pointer)) return;
        const auto count = static_cast<int>(pointer.fit()->model().anchors.rows());
        if (count >= setting_spec("anchors").allowed.high) return;
        session().edit("Add an anchor", [&](Project project) {
            project.settings.anchors = count + 1;
            return with_anchor_pinned(project, project.pinned_anchors.rows(), pointer.values());
        });
    }

    void secondary_click(const Pointer& pointer) override {
        if (const auto anchor = anchor_at(pointer))
            session().edit("Delete an anchor", without_anchor, pointer.fit()->model(), *anchor);
    }

    bool needs_all_rows() const override { return true; }

private:
    /// Whether the map shows the document's own anchors.
    bool is_current(const Pointer& pointer) const {
        const Project& project = frame().project;
        const Project& shown = pointer.snapshot.project;
        return pointer.fit() && method_spec(pointer.method).has_anchors() &&
               shown.data->schema.features == project.data->schema.features &&
               shown.settings == project.settings &&
               shown.pinned_anchors.rows() == project.pinned_anchors.rows();
    }

    std::optional<Index> anchor_at(const Pointer& pointer) const {
        const ViewState only_anchors{.layers = {Layer::anchors}};
        return is_current(pointer) ? pointer.pick(only_anchors).anchor : std::nullopt;
    }

    Index pin_ = 0;
    /// From the pointer to the anchor, in model space. It keeps the anchor's distance from the slice.
    Vector offset_;
};

}  // namespace

Pick Pointer::pick(const ViewState& view) const {
    return pick_at(event, {snapshot, method, view, {}}, geometry);
}

Token Tool::begin_edit(const Pointer& pointer) const {
    const MapGeometry& geometry = pointer.geometry;
    const Area area = geometry.area();
    const double aspect = area.height() / geometry.height() / (area.width() / geometry.width());
    Token gesture = session_.begin_gesture();
    session_.send(&ViewState::hold_map, area, aspect);
    return gesture;
}

bool is_paintable(const Project& project, const ViewState& view) {
    return project.data->dimensions() == (view.three_d && project.data->dimensions() == 3 ? 3 : 2) &&
           project.settings.pca == 0 && project.settings.scale != Scaling::unit &&
           project.settings.scale != Scaling::cosine;
}

std::vector<std::unique_ptr<Tool>> make_tools(Session& session, const Brush& brush) {
    std::vector<std::unique_ptr<Tool>> tools;
    tools.push_back(std::make_unique<SelectTool>(session));
    tools.push_back(std::make_unique<LassoTool>(session, false));
    tools.push_back(std::make_unique<LassoTool>(session, true));
    tools.push_back(std::make_unique<ProbeTool>(session));
    tools.push_back(std::make_unique<SprayTool>(session, brush));
    tools.push_back(std::make_unique<PointTool>(session, brush));
    tools.push_back(std::make_unique<MoveTool>(session, brush));
    tools.push_back(std::make_unique<WipeTool>(session, brush, true));
    tools.push_back(std::make_unique<WipeTool>(session, brush, false));
    tools.push_back(std::make_unique<AnchorTool>(session));
    return tools;
}

}  // namespace plml
