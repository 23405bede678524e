#include "ui/volume/volume_view.h"

#include "ui/volume/volume_overlay.h"

#include <QHideEvent>

namespace plml {

VolumeView::VolumeView(QtSession& session, QtToolbox& toolbox, std::size_t pane, QWidget* parent)
    : ViewWidget(session, toolbox, parent), control_(session, toolbox, [this] { return viewport(); }, pane) {
    setAccessibleName("3D view");
    setAccessibleDescription(
        "Arrow keys orbit, and with Shift pan. Plus and minus zoom. Page Up and Page Down slide the plane, "
        "and Alt with the arrows tilts it.");
    control_.on_change = [this] {
        update();
        emit legend_changed();
    };
    session.follow(changed::opened, this, [this] { control_.rest(true); });
    session.follow(changed::shown | changed::layouts | changed::style | changed::view, this,
                   &VolumeView::refresh);
}

void VolumeView::refresh() {
    control_.refresh(isVisible() && frame().shown && frame().shows_3d() && renderer_.available());
}

void VolumeView::paintEvent(QPaintEvent* /*event*/) {
    const FigureStyle& style = session_.style();
    QPainter painter(this);
    painter.fillRect(rect(), to_color(style.palette.paper()));
    if (!renderer_.available()) {
        painter.setPen(to_color(style.palette.muted()));
        painter.drawText(rect().adjusted(30, 0, -30, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         "The 3D view cannot start. " + to_qt(renderer_.why_unavailable()) +
                             "\nPress 3 to see slices of the same model on the map. Everything else works.");
    } else if (scene()) {
        const Shot shot{scene(), control_.camera(), size() * devicePixelRatioF(),
                        style.magnification * devicePixelRatioF()};
        if (catch_up(rendered_, shot))
            image_ = renderer_.render(*scene(), shot.camera, shot.size, shot.magnification);
        painter.drawImage(QRectF(rect()), image_);

        paint_over_volume(painter, *scene(), control_.overlay(), to_qt(control_.title()), shot.camera, size(),
                          style);
        const Plane& plane = frame().view.plane;
        if (plane.shown)
            paint_plane_handles(painter, plane_handles(plane, *scene()->projection, control_.perspective()),
                                style);
    }
    cue_.paint_frame(painter, rect());
}

void VolumeView::hideEvent(QHideEvent* event) {
    event->spontaneous() ? control_.let_go() : control_.rest(false);
}

}  // namespace plml
