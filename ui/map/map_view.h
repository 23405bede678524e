#pragma once

#include "core/scene/overlay.h"
#include "core/session/frame.h"
#include "ui/kit/keyboard.h"
#include "ui/map/map_renderer.h"
#include "ui/tools/toolbox.h"

namespace plml {

/// One map: it shows a pane, pans and zooms, and hands the pointer to the current tool.
class MapView : public SessionWidget {
public:
    MapView(QtSession& session, Toolbox& toolbox);

    /// With no pane, the last picture stays.
    void set_pane(std::optional<Pane> pane);
    void refresh();
    void zoom(double factor, std::optional<QPointF> about = {});

    /// Null until there is something to show.
    const MapGeometry* map_geometry() const { return geometry_ ? &*geometry_ : nullptr; }
    /// Where the map lies within this widget.
    QRect map_rect() const { return rect().marginsRemoved(margins_); }
    const MapRenderer& renderer() const { return renderer_; }

    /// Of the picture that is on show.
    std::vector<LegendEntry> legend() const;

    /// Explains the caption, or names what is under the pointer.
    QString tooltip_at(QPoint position) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { refresh(); }
    void showEvent(QShowEvent* /*event*/) override { refresh(); }
    void hideEvent(QHideEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;
    bool event(QEvent* event) override;

private:
    enum class Drag { none, undecided, pan, tool };

    void update_geometry(const Pane& pane);
    void paint_picture(QPainter& painter) const;
    void paint_overlay(QPainter& painter) const;
    void pan(QPointF by);
    std::optional<Pointer> pointer(QPointF widget_position, Qt::KeyboardModifiers modifiers = {}) const;
    /// False, with a remark, if the tool must wait for a preview to end.
    bool tool_is_ready(const Pointer& at) const;

    Toolbox& toolbox_;

    std::optional<Pane> pane_;
    /// What the projection was made from.
    std::optional<SceneInput> projected_;
    std::shared_ptr<const Projection> projection_;
    std::optional<MapGeometry> geometry_;
    Drawing overlay_;
    QMargins margins_;
    Drag drag_ = Drag::none;
    Token stroke_;
    QPointF last_position_;
    std::optional<QPointF> hover_;
    KeyboardCue cue_;
    MapRenderer renderer_;
};

}  // namespace plml
