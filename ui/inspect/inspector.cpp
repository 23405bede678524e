#include "ui/inspect/inspector.h"

#include "core/base/text.h"
#include "core/inspect/column_importance.h"
#include "core/scene/view_projection.h"
#include "ui/inspect/anchor_text.h"
#include "ui/inspect/margin_texts.h"
#include "ui/inspect/row_texts.h"
#include "ui/kit/rich_text.h"
#include "ui/kit/widgets.h"

#include <utility>

namespace plml {

Inspector::Inspector(QtSession& session)
    : SessionWidget(session),
      probe_(new ProbePanel(session)),
      hint_(add_text("inspector hint")),
      sample_note_(add_text("sample note")),
      selection_(add_text("selection text")),
      contributions_(add_text("contributions")),
      close_up_(new QWidget),
      preview_(new CloseUpPreview(session)),
      fill_(named("fill close-up", new QPushButton("Fill the View"))),
      triplets_(add_text("triplets")) {
    hint_->setText(
        "<b>Click a row</b>, in a view or in the table, to see why it gets its class. Shift-click a second "
        "one for the distance between them.<br><br>Click an <b>anchor</b> for its classes and the columns "
        "that count there.<br><br>Take the <b>probe</b> (P) and move it over the map to see the metric at "
        "any place.");
    sample_note_->setText("<b>Preview:</b> this is from a sample of the rows.");
    fill_->setCheckable(true);
    fill_->setToolTip("<qt>Show this plane in the main view, where the probe and the warp work on it.</qt>");
    auto* heading = new QLabel("Close-up");
    make_bold(heading);
    auto* grid = new QGridLayout(close_up_);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(3);
    grid->addWidget(heading, 0, 0);
    grid->addWidget(fill_, 0, 1);
    grid->addWidget(preview_, 1, 0, 1, 2);

    setLayout(
        column_of({hint_, sample_note_, probe_, selection_, contributions_, close_up_, triplets_, Stretch()},
                  {8, 8, 6, 4}, 10));
    connect(fill_, &QPushButton::clicked, this,
            [&session](bool on) { session.send(&ViewState::show_close_up, on); });
    session.follow(changed::shown | changed::style | changed::view, this, &Inspector::refresh);
}

QLabel* Inspector::add_text(const QString& name) {
    QLabel* label = rich_label(name);
    label->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    // Queued, since following a link replaces the text that it is in.
    connect(
        label, &QLabel::linkActivated, this,
        [this](const QString& link) { session_.send(&ViewState::select, std::vector{row_of_link(link)}); },
        Qt::QueuedConnection);
    return label;
}

void Inspector::explain(const SceneInput& input, const Topic& topic) {
    const PlacedRows& placed = *input.placed;

    if (topic.anchor >= 0) {
        const Matrix shares = feature_shares(input.fit->classifier, *placed.training_table);
        selection_->setText(anchor_html(input, topic.anchor, shares.row(topic.anchor)));
        return;
    }
    const std::vector<Index> rows = placed.find_all(topic.selection);
    const Index selected =
        placed.whole ? std::ssize(placed.whole->find_all(topic.selection)) : std::ssize(rows);
    if (selected > 2 || selected > std::ssize(rows)) {
        selection_->setText(
            to_qt(selected == 1 ? "The sample leaves out the selected row."
                                : counted(selected, "row") + " are selected. The Edit menu acts on them."));
        return;
    }
    if (rows.size() == 2) selection_->setText(pair_html(input, rows[0], rows[1]));
    if (rows.size() != 1) return;
    const Explanation explanation = explain_row(*input.fit, placed, rows[0]);
    const RowTexts texts(input, rows[0], explanation);
    selection_->setText(texts.verdict() + texts.neighbours());
    contributions_->setText(texts.contributions());
    triplets_->setText(triplets_html(input, rows[0]));
    if (can_show_3d(placed)) preview_->show_row(input, rows[0], explanation);
}

void Inspector::refresh() {
    if (!isVisible()) return;
    const auto snapshot = frame().shown;
    const ViewState& view = frame().view;
    const auto fit = frame().shown_fit();
    const bool has_anchor = fit && view.anchor_selected && view.anchor < fit->model().anchors.rows();
    const Topic topic{fit, view.selection, has_anchor ? view.anchor : -1, view.image,
                      session_.style().palette};
    if (std::exchange(topic_, topic) != topic) {
        const std::array texts{selection_, contributions_, triplets_};
        for (QLabel* label : texts) label->clear();
        if (fit) explain({*snapshot, snapshot->project.settings.method, view, topic.palette}, topic);
        for (QLabel* label : texts) label->setVisible(!label->text().isEmpty());
        close_up_->setVisible(!contributions_->isHidden() && can_show_3d(*snapshot->placed));
    }
    probe_->refresh();
    hint_->setVisible(probe_->isHidden() && selection_->isHidden());
    sample_note_->setVisible(hint_->isHidden() && snapshot && snapshot->placed->whole);
    fill_->setChecked(frame().shows_close_up());
}

}  // namespace plml
