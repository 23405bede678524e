#include "ui/inspector/probe_panel.h"

#include "core/base/text.h"
#include "core/scene/map_geometry.h"
#include "core/scene/view_projection.h"
#include "ui/style/texts.h"
#include "ui/widgets/widgets.h"

#include <numeric>

namespace plml {
namespace {

QLabel* rich_label(const QString& name) {
    QLabel* label = plain_label();
    label->setObjectName(name);
    label->setTextFormat(Qt::RichText);
    return label;
}

QString coloured(const QString& html, const Rgb& colour) {
    return "<span style='color:" + to_color(colour).name() + "'>" + html + "</span>";
}

QString html_row(const QStringList& cells) {
    return "<tr><td align='right'>" + cells.join("</td><td align='right'>") + "</td></tr>";
}

/// Writes the panel's texts. All names are the user's, and are escaped.
class ProbeTexts {
public:
    ProbeTexts(const PlacedRows& placed, const Fit& fit, const Palette& palette)
        : placed_(placed), fit_(fit), palette_(palette) {}

    QString votes(const Probe& probe) const {
        const QString own = "<b>" + to_qt(method_title(fit_.model().settings.method)) + " vote:</b> " +
                            tally_text(probe.local);
        return fit_.model().settings.method == Method::euclidean
                   ? own
                   : own + "<br><b>Euclidean vote:</b> " + tally_text(probe.euclidean);
    }

    static QString metric(const Probe& probe, const Projection& projection) {
        if (!projection.is_flat()) return {};
        const Index size = std::min(projection.dimensions(), probe.metric.rows());
        const Matrix shown = projection.restrict(probe.metric).topLeftCorner(size, size);
        QString html = QString("<b>Metric</b> in model space%1<table cellspacing='4'>")
                           .arg(projection.loses_nothing() ? "" : ", within this slice");
        for (const auto& row : shown.rowwise()) {
            QStringList cells;
            for (const double value : row) cells << "&nbsp;&nbsp;" + short_number(value);
            html += html_row(cells);
        }
        const Vector strictness = symmetric_eigenvalues(shown);
        const double ratio = std::sqrt(strictness[0] / strictness[size - 1]);
        const QString shape =
            ratio < 1.05 ? "Its ellipse is a circle."
                         : "Its ellipse is " + short_number(ratio, 2) + " times as long as it is wide.";
        return html + "</table>" + (size > 1 ? shape : "");
    }

    QString point(Index row) const {
        QString html = "<b>" + row_title(placed_.ids[row]) + "</b> " + class_name(placed_.labels[row]);
        if (row >= placed_.training_rows && !fit_.predicted.empty())
            html +=
                "<br>Held out, and classified as " + class_name(fit_.predicted[row - placed_.training_rows]);
        const std::optional<PointTriplets> triplets = triplets_of_row(fit_, placed_, row);
        return triplets ? html + margins(*triplets) : html;
    }

    QString pair(Index first, Index second) const {
        const auto way = [&](Index from, Index to) {
            return html_row({"From " + row_title(placed_.ids[from]).toLower(),
                             "<b>" +
                                 short_number(local_distance(fit_.classifier, placed_.points.row(from),
                                                             placed_.points.row(to))) +
                                 "</b>"});
        };
        return "<b>Distance between the two</b><table cellspacing='4'>" + way(first, second) +
               way(second, first) +
               html_row({"Euclidean",
                         short_number((placed_.points.row(first) - placed_.points.row(second)).norm())}) +
               "</table>Each point measures with its own metric, so the two ways can differ.";
    }

private:
    QString class_name(int label) const {
        return coloured("&#9679;", palette_.of_class(label)) + "&nbsp;" +
               to_qt(printable(placed_.schema.classes[label])).left(60).toHtmlEscaped();
    }

    QString tally_text(const VoteResult& vote) const {
        if (fit_.model().settings.k == 1) return class_name(vote.winner);
        QStringList tally;
        for (const ClassVotes& entry : vote.votes)
            tally << class_name(entry.label) + "&nbsp;" + short_number(entry.votes);
        return class_name(vote.winner) + " <small>(" + tally.join(", ") + ")</small>";
    }

    /// A row for each impostor and a column for each target, with the margin of their triplet.
    QString margins(const PointTriplets& triplets) const {
        const auto targets =
            std::span(triplets.targets).first(std::min<std::size_t>(triplets.targets.size(), 10));
        QStringList heading{coloured("d² of targets:", palette_.right())};
        for (const auto& target : targets)
            heading << coloured(QString::number(target.squared_distance, 'f', 2), palette_.right());
        QString table = html_row(heading);
        for (const auto& impostor : triplets.impostors) {
            QStringList cells{
                coloured("impostor " + short_number(impostor.squared_distance, 2), palette_.muted())};
            for (const auto& target : targets) {
                const QString margin =
                    QString::number(impostor.squared_distance - target.squared_distance, 'f', 2);
                cells << (PointTriplets::violates(target, impostor)
                              ? coloured("<b>" + margin + "</b>", palette_.wrong())
                              : margin);
            }
            table += html_row(cells);
        }
        return QString("<br>%1 of its %2 triplets are violated.<table cellspacing='6'>%3</table>")
                   .arg(triplets.violated_triplets())
                   .arg(triplets.targets.size() * triplets.impostors.size())
                   .arg(table) +
               "Each cell is how much farther the impostor is than the target. It should be 1 or more.";
    }

    const PlacedRows& placed_;
    const Fit& fit_;
    const Palette& palette_;
};

}  // namespace

ProbePanel::ProbePanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
      selection_(rich_label("selection text")),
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
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 4);
    for (QLabel* label : {selection_, votes_, metric_, weights_heading_}) layout->addWidget(label);
    layout->addLayout(bars);
    layout->addStretch();
    connect(&workspace, &Workspace::shown_changed, this, &ProbePanel::refresh);
    connect(&workspace, &Workspace::look_changed, this, &ProbePanel::refresh);
    connect(&workspace.document, &Document::view_changed, this, &ProbePanel::refresh);
}

void ProbePanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ProbePanel::show_weights(const Vector& weights) {
    std::vector<int> order(weights.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int anchor) { return weights[anchor]; });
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
    if (!isVisible()) return;
    const auto snapshot = workspace_.shown();
    const ViewState& view = workspace_.document.view();
    QString selected;
    std::optional<Probe> probe;
    if (snapshot && snapshot->fit()) {
        const PlacedRows& placed = *snapshot->placed;
        const ProbeTexts texts(placed, *snapshot->fit(), workspace_.look().palette);
        const std::vector<Index> rows = placed.find_all(view.selection);
        if (rows.size() == 1) selected = texts.point(rows[0]);
        if (rows.size() == 2) selected = texts.pair(rows[0], rows[1]);
        if (rows.size() > 2) selected = to_qt(counted(std::ssize(rows), "row") + " are selected.");
        if (const auto position = probe_position(placed, view)) {
            probe = probe_at(snapshot->fit()->classifier, *position);
            votes_->setText(texts.votes(*probe));
            const SceneInput input(*snapshot, snapshot->project.settings.method, view, {});
            const auto shown = shows_3d(placed, view) ? volume_projection(input) : map_projection(input);
            metric_->setText(ProbeTexts::metric(*probe, *shown));
        }
    }
    if (selected.isEmpty() && !probe)
        selected =
            "Take the <b>probe</b> (P) and move it over the map to see the metric at any place.<br><br>Or "
            "click a training point for its triplets, and Shift-click a second one for the distance between "
            "them.";
    selection_->setText(selected);
    selection_->setVisible(!selected.isEmpty());
    votes_->setVisible(probe.has_value());
    metric_->setVisible(probe.has_value());
    show_weights(probe ? probe->weights : Vector());
}

}  // namespace plml
