#include "ui/teach/presenter_bar.h"

#include "core/scene/map_geometry.h"
#include "ui/kit/rich_text.h"
#include "ui/kit/texts.h"
#include "ui/kit/widgets.h"
#include "ui/settings/setting_controls.h"

namespace plml {

PresenterBar::PresenterBar(QtSession& session)
    : SessionWidget(session),
      vote_(rich_label("presented vote")),
      choice_(settings_drop_down("Slider to present", {"Slider…"}, &SettingSpec::sweepable)),
      row_(new QHBoxLayout(this)) {
    row_->setContentsMargins(6, 2, 6, 0);
    for (const Method method : all_methods) {
        QToolButton* button = methods_[method] = new QToolButton;
        button->setObjectName("present " + to_qt(method_name(method)));
        button->setCheckable(true);
        button->setAutoRaise(true);
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QToolButton::clicked, this, [this, method] {
            session_.send(&Document::edit_settings, "Change Method",
                          [method](Settings& settings) { settings.method = method; });
            refresh();
        });
        row_->addWidget(button);
    }
    vote_->setAlignment(Qt::AlignCenter);
    vote_->setWordWrap(false);
    vote_->setMinimumWidth(1);
    row_->addWidget(vote_, 3);
    choice_->setFocusPolicy(Qt::TabFocus);
    row_->addWidget(choice_);
    connect(choice_, &QComboBox::currentIndexChanged, this, &PresenterBar::offer_slider);
    session.follow(changed::shown | changed::view, this, &PresenterBar::refresh);
    hide();
}

void PresenterBar::offer_slider() {
    delete std::exchange(slider_, nullptr);
    if (choice_->currentIndex() <= 0) return;
    slider_ = setting_control(session_, setting_spec(choice_->currentData().toString().toStdString()));
    row_->insertWidget(row_->indexOf(choice_), slider_, 3);
}

void PresenterBar::refresh() {
    const auto snapshot = frame().shown;
    if (isHidden() || !snapshot) return;
    const Settings& settings = frame().project.settings;
    const ViewState& view = frame().view;
    for (const Method method : all_methods) {
        QToolButton* button = methods_[method];
        button->setVisible(method == settings.method || view.methods.contains(method));
        button->setChecked(method == settings.method);
        const auto& fit = snapshot->fit(method);
        const double accuracy = fit ? fit->accuracy.value_or(NAN) : NAN;
        button->setText(to_qt(shown_title(settings, method)) + "\n" +
                        percent_text(accuracy, snapshot->placed->judged_rows()));
        button->setToolTip(snapshot->placed->scored_rows() > 0 ? "Held-out accuracy"
                                                               : "Cross-validated accuracy");
    }
    const auto position = probe_position(*snapshot->placed, view);
    vote_->clear();
    if (!position || !snapshot->fit()) return;
    const Probe probe = probe_at(snapshot->fit()->classifier, *position);
    const auto line = [&](std::string_view title, const VoteResult& vote) {
        return to_qt(title) +
               " vote: " + class_html(snapshot->placed->schema, vote.winner, session_.style().palette, 14);
    };
    const Model& model = snapshot->fit()->model();
    vote_->setText(line(model.title(), probe.local) +
                   (model.settings.method == Method::euclidean
                        ? ""
                        : "<br>" + line(method_title(Method::euclidean), probe.euclidean)));
}

}  // namespace plml
