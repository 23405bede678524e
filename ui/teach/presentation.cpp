#include "ui/teach/presentation.h"

#include "core/scene/projection.h"
#include "core/texts/status.h"
#include "ui/kit/qt_session.h"
#include "ui/kit/texts.h"
#include "ui/kit/widgets.h"
#include "ui/settings/settings_panel.h"

#include <QComboBox>
#include <QCoreApplication>
#include <QHBoxLayout>
#include <QLabel>
#include <QScreen>
#include <QToolButton>

namespace plml {
namespace {

/// Above the view while presenting: the methods with their scores, the probe's vote, and a slider of one's
/// choice.
class PresenterBar final : public SessionWidget {
public:
    explicit PresenterBar(QtSession& session) : SessionWidget(session) {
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

private:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

    void offer_slider() {
        delete std::exchange(slider_, nullptr);
        if (choice_->currentIndex() <= 0) return;
        slider_ = setting_control(session_, setting_spec(choice_->currentData().toString().toStdString()));
        row_->insertWidget(row_->indexOf(choice_), slider_, 3);
    }

    void refresh() {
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
            return to_qt(title) + " vote: " +
                   to_qt(class_html(snapshot->placed->schema, vote.winner, session_.style().palette, 14));
        };
        const Model& model = snapshot->fit()->model();
        vote_->setText(line(model.title(), probe.local) +
                       (model.settings.method == Method::euclidean
                            ? ""
                            : "<br>" + line(method_title(Method::euclidean), probe.euclidean)));
    }

    PerMethod<QToolButton*> methods_;
    QLabel* vote_ = rich_label("presented vote");
    QComboBox* choice_ = settings_drop_down("Slider to present", {"Slider…"}, &SettingSpec::sweepable);
    QHBoxLayout* row_ = new QHBoxLayout(this);
    QWidget* slider_ = nullptr;
};

}  // namespace

Presentation::Presentation(const Menu& menu, QVBoxLayout& centre)
    : menu_(menu),
      bar_(new PresenterBar(menu.session)),
      action_(menu.add({"present", "Presentation &Mode", {Qt::Key_F5, Qt::Key_F11}},
                       [this] { turn(!is_on()); })) {
    centre.insertWidget(0, bar_);
    action_->setCheckable(true);
    for (const auto& [keys, by] :
         {std::pair{QList<QKeySequence>{Qt::Key_Right, Qt::Key_Down, Qt::Key_PageDown}, 1},
          {{Qt::Key_Left, Qt::Key_Up, Qt::Key_PageUp}, -1}}) {
        keys_ << menu.window.addAction({}, this, menu.session.sending(&LessonPlayer::step_by, by));
        keys_.back()->setShortcuts(keys);
        keys_.back()->setEnabled(false);
    }
}

void Presentation::show_panel(QWidget* panel, bool shown) {
    if (!is_on()) {
        panel->setVisible(shown);
        return;
    }
    std::erase(hidden_, panel);
    if (shown) hidden_.push_back(panel);
}

void Presentation::turn(bool on) {
    action_->setChecked(on);
    if (on == is_on()) return;
    QMainWindow& window = menu_.window;
    for (QWidget* part : window.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (on && part != window.centralWidget() && !part->isWindow() && !part->isHidden())
            hidden_.push_back(part);
    }
    // Of panels that take turns, the one that was on top is raised last.
    if (on)
        std::ranges::stable_partition(hidden_,
                                      [](const QWidget* part) { return part->visibleRegion().isEmpty(); });
    const std::vector<QWidget*> panels = on ? hidden_ : std::exchange(hidden_, {});
    for (QWidget* part : panels) part->hide();
    bar_->setVisible(on);
    for (QAction* action : keys_) action->setEnabled(on);
    if (on) {
        state_before_ = window.windowState();
        geometry_before_ = window.saveGeometry();
    }
    window.setWindowState(on ? Qt::WindowFullScreen : state_before_);
    const double magnification = on ? std::max(1.45, window.screen()->size().height() / 560.0) : 1;
    menu_.session.set_style({menu_.session.style().palette, magnification});
    window.centralWidget()->setFont(on ? FigureStyle{{}, 0.9 * magnification}.font() : QFont());
    if (on) return;
    // The panels come back last, since beside the enlarged map they would stretch the window past the screen.
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    for (QWidget* part : panels) part->show();
    for (QWidget* part : panels) part->raise();
}

}  // namespace plml
