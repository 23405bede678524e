#include "ui/views/projection_bar.h"

#include "core/scene/view_projection.h"
#include "ui/kit/widgets.h"
#include "ui/views/slice_bar.h"

#include <QHBoxLayout>

namespace plml {

ProjectionBar::ProjectionBar(QtSession& session)
    : SessionWidget(session),
      embedding_(add_switch("Embedding",
                            "All columns at once: rows that are neighbours for the model lie together.",
                            ProjectionKind::embedding)),
      slice_(add_switch("Slice",
                        "A flat cut along columns or components. It is exact, but most rows lie outside it.",
                        ProjectionKind::slice)) {
    setLayout(
        row_of({embedding_, slice_, Spacing{4}, {new SliceBar(session), 100}, Stretch{1}}, {6, 3, 6, 3}, 2));
    session.follow(changed::shown | changed::view, this, &ProjectionBar::refresh);
    hide();
}

QToolButton* ProjectionBar::add_switch(const QString& name, const QString& help, ProjectionKind kind) {
    auto* button = named(name, new QToolButton);
    button->setText(name);
    button->setToolTip(plain_tooltip(help));
    button->setCheckable(true);
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    connect(button, &QToolButton::clicked, this, [this, kind] {
        session_.send(&ViewState::choose_projection, kind);
        refresh();
    });
    return button;
}

void ProjectionBar::refresh() {
    const auto snapshot = frame().shown;
    if (!snapshot) return;
    const PlacedRows& placed = *snapshot->placed;
    const bool close_up = frame().shows_close_up();
    setVisible(placed.points.cols() > (frame().shows_3d() ? 3 : 2));
    embedding_->setVisible(can_embed(placed));
    slice_->setVisible(can_embed(placed) || close_up);
    embedding_->setChecked(frame().shows_embedding());
    slice_->setChecked(!frame().shows_embedding() && !close_up);
    // The dark theme hardly shows which button is down.
    for (QToolButton* button : {embedding_, slice_}) {
        QFont font;
        font.setBold(button->isChecked());
        button->setFont(font);
    }
}

}  // namespace plml
