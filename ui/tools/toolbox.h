#pragma once

#include "ui/kit/menu.h"
#include "ui/kit/qt_session.h"
#include "ui/tools/tool.h"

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
class Toolbox : public QObject {
    Q_OBJECT

public:
    explicit Toolbox(QtSession& session);

    ToolKind kind() const { return kind_; }
    const ToolSpec& spec() const { return tool_specs()[static_cast<std::size_t>(kind_)]; }
    Tool& tool() const { return *tools_[static_cast<std::size_t>(kind_)]; }
    const Brush& brush() const { return brush_; }
    bool can_use(ToolKind kind) const;

    void add_to(const Menu& menu);
    void choose(ToolKind kind);
    void set_brush(const Brush& brush);

signals:
    void tool_changed();

private:
    void start_over();

    QtSession& session_;
    Brush brush_;
    ToolKind kind_ = ToolKind::select;
    std::vector<std::unique_ptr<Tool>> tools_;
};

QWidget* tool_options(QtSession& session, Toolbox& toolbox);

}  // namespace plml
