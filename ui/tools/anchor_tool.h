#pragma once

#include "ui/tools/tool.h"

namespace plml {

/// Drags an anchor, which pins it; adds one with a click; deletes one with a right click or Shift and a
/// click.
class AnchorTool final : public Tool {
public:
    using Tool::Tool;
    Token press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void click(const Pointer& pointer) override;
    void secondary_click(const Pointer& pointer) override;
    bool needs_all_rows() const override { return true; }
    QCursor cursor() const override { return Qt::PointingHandCursor; }

private:
    /// Whether the map shows the document's own anchors.
    bool is_current(const Pointer& pointer) const;
    std::optional<Index> anchor_at(const Pointer& pointer) const;

    Index pin_ = 0;
    /// From the pointer to the anchor, in model space. It keeps the anchor's distance from the slice.
    Vector offset_;
};

}  // namespace plml
