#include "core/base/text.h"
#include "core/inspect/column_importance.h"
#include "core/scene/projection.h"
#include "core/scene/scene.h"
#include "ui/inspect/inspect.h"
#include "ui/inspect/selection_texts.h"
#include "ui/kit/texts.h"
#include "ui/kit/widgets.h"
#include "ui/map/map_painter.h"
#include "ui/map/map_renderer.h"

#include <QHideEvent>
#include <QLabel>
#include <QPushButton>
#include <QWidget>
#include <utility>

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

/// The numbers behind the probe. It hides while there is none.
class ProbePanel final : public SessionWidget {
public:
    explicit ProbePanel(QtSession& session) : SessionWidget(session) {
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

    void refresh() {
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

private:
    struct WeightRow {
        QLabel* anchor;
        Bar* bar;
        QLabel* value;
    };

    void show_weights(const Vector& weights) {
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

    QLabel* votes_ = rich_label("probe votes");
    QLabel* metric_ = rich_label("probe metric");
    QLabel* weights_heading_ = rich_label("probe weights");
    std::vector<WeightRow> weights_;
};

/// A small close-up of one row, with its regions.
class CloseUpPreview final : public QWidget {
public:
    explicit CloseUpPreview(QtSession& session) : renderer_(session.executor()) {
        setAccessibleName("Close-up");
        setFixedHeight(170);
        connect(&renderer_, &MapRenderer::picture_changed, this, [this] { update(); });
    }

    /// The input must have a fit.
    void show_row(const SceneInput& input, Index row, const Explanation& explanation) {
        input_ = input;
        input_->view = {.layers = {Layer::regions}};
        input_->layout = nullptr;
        projection_ = make_close_up(*input.placed, *input.fit, row, explanation);
        setToolTip(plain_tooltip(to_qt(projection_->help())));
        render();
    }

private:
    void paintEvent(QPaintEvent* /*event*/) override {
        const auto& picture = renderer_.picture();
        if (!picture) return;
        const Scene& scene = picture->scene;
        const FigureStyle style{scene.input.palette};
        QPainter painter(this);
        painter.drawImage(QPointF(), picture->image);
        paint_marks(painter, style, scene.projection->guides(style.palette), frame_of(*scene.map));
    }

    void resizeEvent(QResizeEvent* /*event*/) override { render(); }

    void hideEvent(QHideEvent* event) override {
        if (!event->spontaneous()) renderer_.rest();
    }

    void showEvent(QShowEvent* /*event*/) override { render(); }

    void render() {
        if (!input_ || !isVisible()) return;
        const MapGeometry geometry(projection_, *input_->placed, input_->view, nullptr, width(), height());
        renderer_.render(map_scene(*input_, geometry, devicePixelRatioF(), Quality::interactive),
                         {input_->palette});
    }

    std::optional<SceneInput> input_;
    std::shared_ptr<const Projection> projection_;
    MapRenderer renderer_;
};

/// Explains what was clicked: a row, two rows or an anchor. The probe has a part of its own.
class Inspector final : public SessionWidget {
public:
    explicit Inspector(QtSession& session) : SessionWidget(session) {
        hint_->setText(
            "<b>Click a row</b>, in a view or in the table, to see why it gets its class. "
            "Shift-click a second one for the distance between them.<br><br>"
            "Click an <b>anchor</b> for its classes and the columns that count there.<br><br>"
            "Take the <b>probe</b> (P) and move it over the map to see the metric at any place.");
        sample_note_->setText("<b>Preview:</b> this is from a sample of the rows.");
        fill_->setCheckable(true);
        fill_->setToolTip(
            "<qt>Show this plane in the main view, where the probe and the warp work on it.</qt>");
        auto* heading = new QLabel("Close-up");
        make_bold(heading);
        auto* grid = new QGridLayout(close_up_);
        grid->setContentsMargins({});
        grid->setVerticalSpacing(3);
        grid->addWidget(heading, 0, 0);
        grid->addWidget(fill_, 0, 1);
        grid->addWidget(preview_, 1, 0, 1, 2);

        setLayout(column_of(
            {hint_, sample_note_, probe_, selection_, contributions_, close_up_, triplets_, Stretch()},
            {8, 8, 6, 4}, 10));
        connect(fill_, &QPushButton::clicked, this,
                [&session](bool on) { session.send(&ViewState::show_close_up, on); });
        session.follow(changed::shown | changed::style | changed::view, this, &Inspector::refresh);
    }

private:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

    /// What the texts are about. They are made again only when it changes.
    struct Topic {
        std::shared_ptr<const Fit> fit;
        std::vector<int> selection;
        int anchor = -1;
        std::optional<ImageShape> image;
        Palette palette;

        bool operator==(const Topic&) const = default;
    };

    QLabel* add_text(const QString& name) {
        QLabel* label = rich_label(name);
        label->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
        // Queued, since following a link replaces the text that it is in.
        connect(
            label, &QLabel::linkActivated, this,
            [this](const QString& link) {
                session_.send(&ViewState::select, std::vector{row_of_link(link)});
            },
            Qt::QueuedConnection);
        return label;
    }

    void refresh() {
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

    void explain(const SceneInput& input, const Topic& topic) {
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
            selection_->setText(to_qt(selected == 1 ? "The sample leaves out the selected row."
                                                    : counted(selected, "row") +
                                                          " are selected. The Edit menu acts on them."));
            return;
        }
        if (rows.size() == 2) selection_->setText(pair_html(input, rows[0], rows[1]));
        if (rows.size() != 1) return;
        const Explanation explanation = explain_row(*input.fit, placed, rows[0]);
        const RowAccount account = row_account(input, rows[0], explanation);
        selection_->setText(account.verdict);
        contributions_->setText(account.contributions);
        triplets_->setText(triplets_html(input, rows[0]));
        if (can_show_3d(placed)) preview_->show_row(input, rows[0], explanation);
    }

    ProbePanel* probe_ = new ProbePanel(session_);
    QLabel* hint_ = add_text("inspector hint");
    QLabel* sample_note_ = add_text("sample note");
    QLabel* selection_ = add_text("selection text");
    QLabel* contributions_ = add_text("contributions");
    QWidget* close_up_ = new QWidget;
    CloseUpPreview* preview_ = new CloseUpPreview(session_);
    QPushButton* fill_ = named("fill close-up", new QPushButton("Fill the View"));
    QLabel* triplets_ = add_text("triplets");
    std::optional<Topic> topic_;
};

}  // namespace

QWidget* inspector(QtSession& session) {
    return new Inspector(session);
}

}  // namespace plml
