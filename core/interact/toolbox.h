#pragma once

#include "core/interact/tool.h"

namespace plml {

struct ToolSpec {
    ToolKind kind;
    std::string_view name;  ///< Of its icon, and in lessons.
    std::string_view title;
    std::string_view key;
    std::string_view hint;
    bool paints = false;
    bool uses_class = false;
};

std::span<const ToolSpec> tool_specs();

/// The tools, which of them is in hand, and the brush that they share.
class Toolbox {
public:
    explicit Toolbox(Session& session);

    ToolKind kind() const { return kind_; }
    const ToolSpec& spec() const { return tool_specs()[static_cast<std::size_t>(kind_)]; }
    Tool& tool() const { return *tools_[static_cast<std::size_t>(kind_)]; }
    const Brush& brush() const { return brush_; }
    bool can_use(ToolKind kind) const;
    bool offers_warp() const;

    /// To be called for each frame, with the parts that have changed.
    void follow(unsigned parts);
    void choose(ToolKind kind);
    void set_brush(const Brush& brush);
    /// Glides into the warp, or out of it.
    void morph();

    /// Called after each choice of a tool or a brush.
    std::function<void()> on_change = [] {};

private:
    void start_over();

    Session& session_;
    Brush brush_;
    bool brush_is_a_lessons_ = false;
    ToolKind kind_ = ToolKind::select;
    std::vector<std::unique_ptr<Tool>> tools_;
    double morph_from_ = 0;
    Animation morph_;
};

}  // namespace plml
