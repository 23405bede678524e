#include "ui/teaching/timeline_bar.h"

#include "ui/style/formulas.h"
#include "ui/style/texts.h"
#include "ui/widgets/widgets.h"

namespace plml {

TimelineBar::TimelineBar(Workspace& workspace, const QList<QAction*>& transport, QAction* export_animation,
                         QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
      position_(new JumpingSlider),
      stage_(new QLabel),
      formula_(new QLabel) {
    auto* controls = new QHBoxLayout;
    const auto add_button = [&](QAction* action) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setAutoRaise(true);
        controls->addWidget(button);
    };
    for (QAction* action : transport) add_button(action);
    position_->setObjectName("timeline");
    position_->setAccessibleName("Iteration");
    controls->addWidget(position_, 1);
    controls->addSpacing(8);
    controls->addWidget(stage_);
    export_animation->setIconText("GIF…");
    add_button(export_animation);
    QToolButton* close = icon_button("close", "Close the timeline");
    controls->addWidget(close);
    formula_->setObjectName("formula");
    formula_->setAccessibleName("Formula of the stage");
    formula_->setMinimumWidth(1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 2, 6, 0);
    layout->setSpacing(0);
    layout->addLayout(controls);
    layout->addWidget(formula_);

    Timeline& timeline = workspace.timeline;
    connect(close, &QToolButton::clicked, &timeline, &Timeline::close);
    connect(position_, &QSlider::valueChanged, &timeline, &Timeline::seek);
    connect(&timeline, &Timeline::changed, this, &TimelineBar::refresh);
    connect(&workspace, &Workspace::look_changed, this, &TimelineBar::refresh);
    connect(&workspace, &Workspace::setting_hovered, this, [this](const QString& name) {
        hovered_ = name;
        refresh();
    });
    hide();
}

void TimelineBar::refresh() {
    const Timeline& timeline = workspace_.timeline;
    setVisible(timeline.is_open());
    if (!timeline.is_open()) return;
    const Recording& frames = timeline.recording();
    const QSignalBlocker quiet(position_);
    position_->setEnabled(!frames.empty());
    if (!frames.empty()) position_->setRange(0, static_cast<int>(frames.size()) - 1);
    position_->setValue(frames.empty() ? position_->maximum() : timeline.position());
    stage_->setMinimumWidth(fontMetrics().horizontalAdvance("Learning weights, step 0000"));
    stage_->setText(frames.empty() ? "Recording…" : stage_text(*frames[timeline.position()]));

    Stage stage = frames.empty() ? Stage::vote : frames[timeline.position()]->stage;
    const Method method = workspace_.document.project().settings.method;
    // A slider of another stage brings up that stage's formula, for as long as the pointer is on it.
    for (const SettingSpec& spec : setting_specs()) {
        if (to_qt(spec.name) == hovered_ && spec.stage != Stage::space &&
            (spec.stage != Stage::anchors || method_spec(method).has_anchors()) &&
            setting_applies(spec, method))
            stage = spec.stage;
    }
    formula_->setFont(Look{{}, 1.15 * workspace_.look().magnification}.font());
    formula_->setFixedHeight(qRound(54 * workspace_.look().magnification));
    formula_->setText(formula_html(stage, hovered_, workspace_.look().palette, method));
}

}  // namespace plml
