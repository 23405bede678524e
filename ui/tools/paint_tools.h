#pragma once

#include "core/data/random.h"
#include "ui/tools/tool.h"

// The tools that change the points of two-column data.
namespace plml {

struct Brush {
    int label = 0;
    double radius = 18;  ///< In pixels.
    /// Whether a stroke leaves gaps, as real data does.
    bool sparse = false;
};

class PaintTool : public Tool {
public:
    PaintTool(QtSession& session, const Brush& brush) : Tool(session), brush_(brush) {}

    /// Starts a stroke, if this map shows the document's own two columns.
    Token press(const Pointer& pointer) final;
    void drag(const Pointer& pointer) final;

protected:
    const Brush& brush() const { return brush_; }
    int label() const;
    /// The visible rows within `distance` pixels of the segment from `from` to the pointer, nearest first.
    Rows rows_near(const Pointer& pointer, QPointF from, double distance) const;

private:
    /// `from` is the previous place of the stroke, or the pointer's own at its start.
    virtual void apply(const Pointer& pointer, QPointF from, bool starting) = 0;
    bool can_edit(const Pointer& pointer) const;

    const Brush& brush_;
    QPointF last_;
};

class SprayTool final : public PaintTool {
public:
    using PaintTool::PaintTool;
    double radius() const override { return brush().radius; }

private:
    void apply(const Pointer& pointer, QPointF from, bool starting) override;

    Random random_{1, Stream::sampling};
    double owed_ = 0;
};

class PointTool final : public PaintTool {
public:
    using PaintTool::PaintTool;

private:
    void apply(const Pointer& pointer, QPointF from, bool starting) override;
};

class MoveTool final : public PaintTool {
public:
    using PaintTool::PaintTool;
    QCursor cursor() const override { return Qt::OpenHandCursor; }

private:
    void apply(const Pointer& pointer, QPointF from, bool starting) override;

    std::optional<int> held_;  ///< A row number.
};

class EraseTool final : public PaintTool {
public:
    using PaintTool::PaintTool;
    double radius() const override { return brush().radius; }

private:
    void apply(const Pointer& pointer, QPointF from, bool starting) override;
};

class RelabelTool final : public PaintTool {
public:
    using PaintTool::PaintTool;
    double radius() const override { return brush().radius; }

private:
    void apply(const Pointer& pointer, QPointF from, bool starting) override;
};

/// Whether a place on the map, or on the plane of the 3D view, stands for just one row of values.
bool is_paintable(const Project& project, const ViewState& view);

}  // namespace plml
