#include "ui/kit/qt_session.h"
#include "ui/kit/texts.h"
#include "ui/kit/widgets.h"
#include "ui/teach/bars.h"

#include <QLabel>
#include <QSlider>
#include <QToolButton>

namespace plml {
namespace {

/// Under the view while the timeline is open: its controls, and the formula of the stage on show.
class TimelineBar final : public SessionWidget {
public:
    explicit TimelineBar(const Menu& menu) : SessionWidget(menu.session) {
        auto* controls = new QHBoxLayout;
        const auto add_button = [&](QAction* action) {
            auto* button = new QToolButton;
            button->setDefaultAction(action);
            button->setAutoRaise(true);
            controls->addWidget(button);
        };
        play_ = menu.add({"play", "&Play the Training", {Qt::Key_Space}, has_shown_model},
                         [this] { session_.send(playing_ ? &Timeline::pause : &Timeline::play); });
        play_->setIconText("Play");
        add_button(menu.add({"step-back", "Step &Back", {Qt::Key_Comma}, has_shown_model},
                            session_.sending(&Timeline::step_by, -1)));
        add_button(play_);
        add_button(menu.add({"step-forward", "Step &Forward", {Qt::Key_Period}, has_shown_model},
                            session_.sending(&Timeline::step_by, 1)));
        position_->setAccessibleName("Iteration");
        controls->addWidget(position_, 1);
        controls->addSpacing(8);
        controls->addWidget(stage_);
        menu.action("export animation")->setIconText("GIF…");
        add_button(menu.action("export animation"));
        controls->addWidget(icon_button("close", "Close the timeline", session_.sending(&Timeline::close)));
        formula_->setAccessibleName("Formula of the stage");
        formula_->setMinimumWidth(1);
        setLayout(column_of({controls, formula_}, {6, 2, 6, 0}, 0));
        connect(position_, &QSlider::valueChanged, this,
                [this](int position) { session_.send(&Timeline::seek, position); });
        session_.follow(changed::timeline | changed::style, this, &TimelineBar::refresh);
        connect(&session_, &QtSession::setting_hovered, this, [this](const QString& name) {
            hovered_ = name;
            refresh();
        });
        hide();
    }

private:
    void refresh() {
        const Playback& timeline = frame().timeline;
        if (catch_up(playing_, timeline.playing)) play_->setIcon(themed_icon(playing_ ? "pause" : "play"));
        setVisible(timeline.open);
        if (!timeline.open) return;
        const Recording& frames = timeline.recording;
        const QSignalBlocker quiet(position_);
        position_->setEnabled(!frames.empty());
        if (!frames.empty()) position_->setRange(0, static_cast<int>(frames.size()) - 1);
        position_->setValue(frames.empty() ? position_->maximum() : timeline.position);
        stage_->setMinimumWidth(fontMetrics().horizontalAdvance("Learning weights, step 0000"));
        stage_->setText(frames.empty() ? "Recording…" : to_qt(stage_text(*frames[timeline.position])));

        Stage stage = frames.empty() ? Stage::vote : frames[timeline.position]->stage;
        const Method method = frame().project.settings.method;
        // A slider of another stage brings up that stage's formula, for as long as the pointer is on it.
        for (const SettingSpec& spec : setting_specs()) {
            if (to_qt(spec.name) == hovered_ && spec.stage != Stage::space &&
                (spec.stage != Stage::anchors || method_spec(method).has_anchors()) &&
                setting_applies(spec, method))
                stage = spec.stage;
        }
        formula_->setFont(FigureStyle{{}, 1.15 * session_.style().magnification}.font());
        formula_->setFixedHeight(qRound(54 * session_.style().magnification));
        formula_->setText(formula_html(stage, hovered_, session_.style().palette, method));
    }

    QSlider* position_ = named("timeline", new JumpingSlider);
    QLabel* stage_ = new QLabel;
    QLabel* formula_ = named("formula", new QLabel);
    QString hovered_;
    QAction* play_ = nullptr;
    bool playing_ = false;
};

}  // namespace

QWidget* timeline_bar(const Menu& menu) {
    return new TimelineBar(menu);
}

}  // namespace plml
