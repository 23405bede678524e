#include "core/base/text.h"
#include "core/inspect/column_importance.h"
#include "core/scene/projection.h"
#include "core/scene/scene.h"
#include "core/texts/selection.h"
#include "ui/inspect/inspect.h"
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

        setLayout(column_of({hint_, sample_note_, votes_, metric_, weights_, selection_, contributions_,
                             close_up_, triplets_, Stretch()},
                            {8, 8, 6, 4}, 10));
        connect(fill_, &QPushButton::clicked, this,
                [&session](bool on) { session.send(&ViewState::show_close_up, on); });
        session.follow(changed::shown | changed::style | changed::view, this, &Inspector::refresh);
    }

private:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

    QLabel* add_text(const QString& name) {
        QLabel* label = rich_label(name);
        label->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
        // Queued, since following a link replaces the text that it is in.
        connect(
            label, &QLabel::linkActivated, this,
            [this](const QString& link) { session_.send(&ViewState::select, std::vector{link.toInt()}); },
            Qt::QueuedConnection);
        return label;
    }

    static void show_text(QLabel* label, const std::string& html) {
        label->setText(to_qt(html));
        label->setVisible(!html.empty());
    }

    void refresh() {
        if (!isVisible()) return;
        const Palette& palette = session_.style().palette;
        if (catch_up(topic_, Topic(frame(), palette))) {
            const SelectionTexts texts = selection_texts(frame(), palette);
            show_text(selection_, texts.summary);
            show_text(contributions_, texts.contributions);
            show_text(triplets_, texts.triplets);
            const bool has_close_up = texts.row && can_show_3d(*frame().shown->placed);
            if (has_close_up)
                preview_->show_row(own_input(frame(), palette), texts.row->first, texts.row->second);
            close_up_->setVisible(has_close_up);
        }
        const ProbeTexts probe = probe_texts(frame(), palette);
        show_text(votes_, probe.votes);
        show_text(metric_, probe.metric);
        show_text(weights_, probe.weights);
        hint_->setVisible(votes_->isHidden() && selection_->isHidden());
        sample_note_->setVisible(hint_->isHidden() && frame().shown && frame().shown->placed->whole);
        fill_->setChecked(frame().shows_close_up());
    }

    QLabel* votes_ = rich_label("probe votes");
    QLabel* metric_ = rich_label("probe metric");
    QLabel* weights_ = rich_label("probe weights");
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
