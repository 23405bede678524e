#include "ui/inspect/probe_panel.h"

#include "core/scene/map_geometry.h"
#include "core/scene/view_projection.h"
#include "ui/kit/rich_text.h"
#include "ui/kit/texts.h"
#include "ui/kit/widgets.h"

namespace plml {

namespace {

QString votes_html(const Probe& probe, const SceneInput& input) {
    const Settings& settings = input.fit->model().settings;
    const auto name = [&](int label) { return class_html(input.placed->schema, label, input.palette); };
    const auto line = [&](std::string_view title, const VoteResult& vote) {
        QStringList tally;
        for (const ClassVotes& entry : vote.votes) {
            if (entry.votes >= 0.05) tally << name(entry.label) + "&nbsp;" + short_number(entry.votes);
        }
        return "<br>" + to_qt(title) + " vote: " + name(vote.winner) +
               (vote.voters.size() > 1 ? " <small>(" + tally.join(", ") + ")</small>" : QString());
    };
    return "<b>At the probe</b>" + line(input.fit->model().title(), probe.local) +
           (settings.method == Method::euclidean ? QString()
                                                 : line(method_title(Method::euclidean), probe.euclidean));
}

QString metric_html(const Probe& probe, const Projection& projection) {
    const Index size = std::min(projection.dimensions(), probe.metric.rows());
    const Matrix shown = projection.restrict(probe.metric).topLeftCorner(size, size);
    QString html = QString("<b>Metric</b> in model space%1<table cellspacing='4'>")
                       .arg(projection.loses_nothing() ? "" : ", within this view");
    for (const auto& row : shown.rowwise()) {
        QStringList cells;
        for (const double value : row) cells << "&nbsp;&nbsp;" + short_number(value);
        html += table_row(cells, "align='right'");
    }
    const Vector strictness = symmetric_eigenvalues(shown);
    const double ratio = std::sqrt(strictness[0] / strictness[size - 1]);
    const QString shape = ratio < 1.05
                              ? "Its ellipse is a circle."
                              : "Its ellipse is " + short_number(ratio, 2) + " times as long as it is wide.";
    return html + "</table>" + (size > 1 ? shape : "");
}

}  // namespace

ProbePanel::ProbePanel(QtSession& session)
    : SessionWidget(session),
      votes_(rich_label("probe votes")),
      metric_(rich_label("probe metric")),
      weights_heading_(rich_label("probe weights")) {
    auto* bars = new QGridLayout;
    bars->setVerticalSpacing(1);
    bars->setColumnStretch(1, 1);
    for (int line = 0; line < 8; ++line) {
        const WeightRow& row = weights_.emplace_back(WeightRow{new QLabel, new Bar, new QLabel});
        bars->addWidget(row.anchor, line, 0);
        bars->addWidget(row.bar, line, 1);
        bars->addWidget(row.value, line, 2);
    }
    weights_heading_->setText("<b>Anchor weights</b>");
    setLayout(column_of({votes_, metric_, weights_heading_, bars}, {0, 0, 0, 8}));
}

void ProbePanel::show_weights(const Vector& weights) {
    const std::vector<int> order = largest_entries(weights, weights_.size());
    weights_heading_->setVisible(weights.size() > 1);
    for (std::size_t line = 0; line < weights_.size(); ++line) {
        const WeightRow& row = weights_[line];
        const bool used = order.size() > 1 && line < order.size() && weights[order[line]] >= 0.005;
        for (QWidget* widget : std::initializer_list<QWidget*>{row.anchor, row.bar, row.value})
            widget->setVisible(used);
        if (!used) continue;
        row.anchor->setText(QString("Anchor %1").arg(order[line] + 1));
        row.bar->show_share(weights[order[line]], true);
        row.value->setText(QString::number(weights[order[line]], 'f', 2));
    }
}

void ProbePanel::refresh() {
    const auto snapshot = frame().shown;
    const ViewState& view = frame().view;
    const auto position = frame().shown_fit() ? probe_position(*snapshot->placed, view) : std::nullopt;
    setVisible(position.has_value());
    if (!position) return;
    const SceneInput input(*snapshot, snapshot->project.settings.method, view, session_.style().palette);
    const Probe probe = probe_at(input.fit->classifier, *position);
    votes_->setText(votes_html(probe, input) +
                    probabilities_html(input, input.fit->classifier.answer(*position).probabilities));
    metric_->setVisible(!frame().shows_embedding());
    if (!frame().shows_embedding())
        metric_->setText(
            metric_html(probe, *(frame().shows_3d() ? volume_projection(input) : map_projection(input))));
    show_weights(probe.weights);
}

}  // namespace plml
