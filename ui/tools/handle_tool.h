#pragma once

#include "ui/tools/tool.h"

namespace plml {

/// A tool that also drags the handles of ellipses that are being shaped by hand.
class HandleTool : public Tool {
public:
    using Tool::Tool;

    Token press(const Pointer& pointer) final;
    void drag(const Pointer& pointer) final;

private:
    /// The same two, away from any handle.
    virtual Token press_elsewhere(const Pointer& /*pointer*/) { return nullptr; }
    virtual void drag_elsewhere(const Pointer& /*pointer*/) {}

    struct Handle {
        Index anchor;
        Index axis;
        Vector centre;
    };

    std::optional<Handle> handle_at(const Pointer& pointer) const;

    std::optional<Handle> held_;
};

}  // namespace plml
