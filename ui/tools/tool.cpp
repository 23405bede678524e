#include "ui/tools/tool.h"

#include "core/data/random.h"
#include "core/project/edits.h"
#include "core/scene/overlay.h"

#include <QLineF>
#include <algorithm>
#include <numbers>
#include <set>
#include <utility>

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
        double reach = 11;
        for (Index l = 0; l < model.anchors.rows(); ++l) {
            const Matrix pixels = pointer.geometry.pixels_of(hand_handles(model, l));
            for (Index i = 0; i < pixels.rows(); ++i) {
                const double away = std::hypot(pixels(i, 0) - pointer.at.x(), pixels(i, 1) - pointer.at.y());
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
        apply_pick(pointer.pick(frame().view), *pointer.snapshot.placed, pointer.modifiers, session());
    }

    QCursor cursor() const override { return Qt::ArrowCursor; }
};

/// Selects the visible rows inside a free outline, or inside a box.
class LassoTool final : public Tool {
public:
    LassoTool(QtSession& session, bool box) : Tool(session), box_(box) {}

    Token press(const Pointer& pointer) override {
        path_ = {pointer.at};
        return session().hold();
    }

    void drag(const Pointer& pointer) override { path_ << pointer.at; }

    void release(const Pointer& pointer) override {
        const QPolygonF around = outline();
        const QRectF bounds = around.boundingRect();
        path_.clear();
        const ViewState& view = frame().view;
        const SceneInput input(pointer.snapshot, pointer.method, view, {});
        const Matrix pixels =
            pointer.geometry.pixels_of_places(places_of(pointer.geometry.projection(), *input.placed));
        std::set<int> ids;
        if (pointer.modifiers.testFlag(Qt::ShiftModifier))
            ids.insert(view.selection.begin(), view.selection.end());
        for (const PointMark& mark : point_marks(input)) {
            const QPointF at(pixels(mark.row, 0), pixels(mark.row, 1));
            if (bounds.contains(at) && around.containsPoint(at, Qt::WindingFill))
                ids.insert(input.placed->ids[mark.row]);
        }
        session().send(&ViewState::select, std::vector(ids.begin(), ids.end()));
    }

    QPolygonF outline() const override {
        return box_ && !path_.empty() ? QPolygonF(QRectF(path_.front(), path_.back()).normalized()) : path_;
    }

    bool needs_all_rows() const override { return true; }

private:
    bool box_;
    QPolygonF path_;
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
        const Vector values = Pointer{pointer.snapshot, pointer.method, *pressed_on_, pointer.at}.values();
        session().send(&ViewState::place_probe, values, true);
    }

    /// The map as it was at the press. A warped map moves with the probe, and would run away from the hand.
    std::optional<MapGeometry> pressed_on_;
};

// The tools that change the points of two-column data.

class PaintTool : public Tool {
public:
    PaintTool(QtSession& session, const Brush& brush) : Tool(session), brush_(brush) {}

    /// Starts a stroke, if this map shows the document's own two columns.
    Token press(const Pointer& pointer) final {
        if (!can_edit(pointer)) return nullptr;
        Token gesture = begin_edit(pointer);
        last_ = pointer.at;
        apply(pointer, pointer.at, true);
        return gesture;
    }

    void drag(const Pointer& pointer) final {
        if (can_edit(pointer)) apply(pointer, std::exchange(last_, pointer.at), false);
    }

protected:
    const Brush& brush() const { return brush_; }

    int label() const {
        return std::min(brush_.label, static_cast<int>(frame().project.data->schema.classes.size()) - 1);
    }

    /// The visible rows within `distance` pixels of the segment from `from` to the pointer, nearest first.
    Rows rows_near(const Pointer& pointer, QPointF from, double distance) const {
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
        const QPointF along = pointer.at - from;
        const double squared_length = std::max(QPointF::dotProduct(along, along), 1e-9);
        std::vector<std::pair<double, int>> near;
        for (int row = 0; row < pixels.rows(); ++row) {
            const QPointF offset = QPointF(pixels(row, 0), pixels(row, 1)) - from;
            const double away =
                QLineF(offset,
                       along * std::clamp(QPointF::dotProduct(offset, along) / squared_length, 0.0, 1.0))
                    .length();
            if (away <= distance && opacities[row] > 0.5 && is_visible(row)) near.emplace_back(away, row);
        }
        std::ranges::sort(near);
        Rows rows(near.size());
        std::ranges::transform(near, rows.begin(), &std::pair<double, int>::second);
        return rows;
    }

private:
    /// `from` is the previous place of the stroke, or the pointer's own at its start.
    virtual void apply(const Pointer& pointer, QPointF from, bool starting) = 0;

    bool can_edit(const Pointer& pointer) const {
        const ModelSpace& space = pointer.snapshot.placed->space;
        return is_paintable(frame().project, frame().view) &&
               space.fill.size() == frame().project.data->dimensions() &&
               space.dimensions() == space.fill.size() && space.keeps_columns();
    }

    const Brush& brush_;
    QPointF last_;
};

class SprayTool final : public PaintTool {
public:
    using PaintTool::PaintTool;
    double radius() const override { return brush().radius; }

private:
    void apply(const Pointer& pointer, QPointF from, bool starting) override {
        // Points come by the length of the stroke, so its speed does not matter.
        const double length = QLineF(from, pointer.at).length();
        owed_ = starting ? 3 : owed_ + length / 9;
        if (brush().sparse) {
            // Uneven gaps, as real samples have.
            constexpr double mean_gap = 30;
            owed_ = starting ? 1 : 0;
            const auto gap = [this] { return -mean_gap * std::log(random_.uniform()); };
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
            const QPointF at = QLineF(from, pointer.at).pointAt(random_.uniform()) +
                               away * QPointF(std::cos(angle), std::sin(angle));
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
    void apply(const Pointer& pointer, QPointF /*from*/, bool starting) override {
        if (starting) session().edit("Add a point", with_points_added, pointer.values(), label());
    }
};

class MoveTool final : public PaintTool {
public:
    using PaintTool::PaintTool;
    QCursor cursor() const override { return Qt::OpenHandCursor; }

private:
    void apply(const Pointer& pointer, QPointF from, bool starting) override {
        const std::vector<int>& numbers = frame().project.data->row_numbers;
        if (starting) {
            const Rows rows = rows_near(pointer, from, 10);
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
    WipeTool(QtSession& session, const Brush& brush, bool erases)
        : PaintTool(session, brush), erases_(erases) {}

    double radius() const override { return brush().radius; }

private:
    void apply(const Pointer& pointer, QPointF from, bool /*starting*/) override {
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
        if (!anchor || pointer.modifiers.testFlag(Qt::ShiftModifier)) return nullptr;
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
        if (pointer.modifiers.testFlag(Qt::ShiftModifier)) {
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
    QCursor cursor() const override { return Qt::PointingHandCursor; }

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
    return pick_at(at, {snapshot, method, view, {}}, geometry);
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
           project.settings.pca == 0 && project.settings.scale != Scaling::unit;
}

std::vector<std::unique_ptr<Tool>> make_tools(QtSession& session, const Brush& brush) {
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
