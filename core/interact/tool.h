#pragma once

#include "core/interact/picking.h"

namespace plml {

/// The pointer on a map, with what that map shows. It holds copies, since a tool's own edits change the map.
struct Pointer {
    Snapshot snapshot;
    Method method;
    MapGeometry geometry;
    PointerEvent event;  ///< In the map's pixels.

    const Fit* fit() const { return snapshot.fit(method).get(); }
    Pick pick(const ViewState& view) const;
    /// In model space.
    Vector point() const { return geometry.points_at(event.at.transpose()); }
    /// In the data's units.
    Vector values() const { return snapshot.placed->space.to_data(point()); }
};

/// One mode of the mouse. A drag that the tool does not take pans the map.
class Tool {
public:
    explicit Tool(Session& session) : session_(session) {}
    Tool(const Tool&) = delete;
    Tool& operator=(const Tool&) = delete;
    virtual ~Tool() = default;

    /// Gives a token to take the drag. The view keeps it until the drag ends.
    virtual Token press(const Pointer& /*pointer*/) { return nullptr; }
    virtual void drag(const Pointer& /*pointer*/) {}
    virtual void release(const Pointer& /*pointer*/) {}
    /// A press that the tool did not take, and that did not become a pan.
    virtual void click(const Pointer& /*pointer*/) {}
    virtual void secondary_click(const Pointer& /*pointer*/) {}
    virtual void hover(const Pointer& /*pointer*/) {}

    /// Whether it would do harm on a preview that shows only a sample.
    virtual bool needs_all_rows() const { return false; }

    /// Of the circle around the pointer that the tool acts in, or 0.
    virtual double radius() const { return 0; }
    /// What it is drawing around, in the map's pixels.
    virtual std::vector<Pixel> outline() const { return {}; }

protected:
    Session& session() const { return session_; }
    const Frame& frame() const { return session_.frame(); }
    /// Starts an undo step, and holds the map still: the data's extent and scaling are about to change.
    Token begin_edit(const Pointer& pointer) const;

private:
    Session& session_;
};

enum class ToolKind { select, lasso, box, probe, brush, point, move, erase, relabel, anchors };

struct Brush {
    int label = 0;
    double radius = 18;  ///< In pixels.
    /// Whether a stroke leaves gaps, as real data does.
    bool sparse = false;
};

/// One of each kind, in that order. They refer to the brush.
std::vector<std::unique_ptr<Tool>> make_tools(Session& session, const Brush& brush);

/// Whether a place on the map, or on the plane of the 3D view, stands for just one row of values.
bool is_paintable(const Project& project, const ViewState& view);

}  // namespace plml
