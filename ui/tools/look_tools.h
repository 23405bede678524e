#pragma once

#include "ui/tools/handle_tool.h"

// The tools that change the view and leave the rows alone.
namespace plml {

class SelectTool final : public HandleTool {
public:
    using HandleTool::HandleTool;
    void click(const Pointer& pointer) override;
    QCursor cursor() const override { return Qt::ArrowCursor; }
};

/// Selects the visible rows inside a free outline, or inside a box.
class LassoTool final : public Tool {
public:
    LassoTool(QtSession& session, bool box) : Tool(session), box_(box) {}
    Token press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override { path_ << pointer.at; }
    void release(const Pointer& pointer) override;
    QPolygonF outline() const override;
    bool needs_all_rows() const override { return true; }

private:
    bool box_;
    QPolygonF path_;
};

/// The probe follows the pointer until a click pins it. A pinned probe can be dragged.
class ProbeTool final : public HandleTool {
public:
    using HandleTool::HandleTool;

    void hover(const Pointer& pointer) override;
    void secondary_click(const Pointer& pointer) override;

private:
    Token press_elsewhere(const Pointer& pointer) override;
    void drag_elsewhere(const Pointer& pointer) override;

    /// The map as it was at the press. A warped map moves with the probe, and would run away from the hand.
    std::optional<MapGeometry> pressed_on_;
};

}  // namespace plml
