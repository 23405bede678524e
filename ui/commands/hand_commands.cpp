#include "ui/commands/hand_commands.h"

#include "core/project/edits.h"

#include <QVariantAnimation>

namespace plml {
namespace {

void start_shaping(const Shell& shell, Method method) {
    Document& document = shell.workspace.document;
    const auto fit = shell.workspace.shown_fit();
    const TrainingSet& set = *fit->model().training_set;
    const Vector extent = set.points().colwise().maxCoeff() - set.points().colwise().minCoeff();
    document.edit("Shape a metric", with_hand_metric, method,
                  extent.maxCoeff() / (method == Method::global ? 8 : 14));
    // Those of the layer have another size, and would be taken for a second metric.
    document.change_view(&ViewState::show_layer, Layer::ellipses, false);
    if (document.view().probe.empty())
        document.change_view(&ViewState::place_probe,
                             Vector(set.space.to_data(set.points().colwise().mean() + extent / 4)), true);
    shell.toolbox.choose(ToolKind::probe);
}

void take_back(const Shell& shell) {
    Document& document = shell.workspace.document;
    const HandMetric hand = shell.workspace.pinned()->project.settings.by_hand;
    document.edit_settings("Shape a metric", [&](Settings& settings) {
        settings.method = hand.method;
        settings.by_hand = hand;
    });
    document.change_view(&ViewState::show_layer, Layer::ellipses, false);
    document.change_view(&ViewState::show_pinned_result, false);
}

/// Glides from the user's ellipses to the learner's, as one undo step, beside the user's pinned result.
class Handover final : public QVariantAnimation {
public:
    explicit Handover(const Shell& shell)
        : QVariantAnimation(&shell.window), shell_(shell), document_(shell.workspace.document) {
        setKeyValues({{0, 0.0}, {1, 1.0}});
        setDuration(1600);
        setEasingCurve(QEasingCurve::InOutCubic);
        connect(this, &QVariantAnimation::finished, this, &Handover::arrive);
        // Anything else that the user does ends the glide where it is.
        connect(&document_, &Document::gesture_ended, this, &QVariantAnimation::stop);
        connect(&document_, &Document::opened, this, &QVariantAnimation::stop);
    }

    void begin() {
        const Project project = document_.project();
        from_ = project.settings.by_hand;
        if (!from_.replaces(project.settings.method) || !shell_.workspace.trainer.current_fit()) return;
        Matrix basis;
        run_with_progress(&shell_.window, "Learning", [&](const Control& control) {
            basis = train_project(without_hand_metric(project), control).model.floored_basis();
        });
        to_.clear();
        for (Index l = 0; l < basis.rows(); ++l)
            to_.push_back(ellipse_of(basis_metric(basis, l), from_.at(l)));
        shell_.workspace.pin_shown();
        document_.change_view(&ViewState::show_pinned_result, true);
        document_.begin_gesture();
        start();
    }

private:
    void updateCurrentValue(const QVariant& progress) override {
        if (state() != Running) return;
        HandMetric hand{from_.method};
        for (Index l = 0; l < std::ssize(to_); ++l)
            hand.ellipses.push_back(ellipse_between(from_.at(l), to_[l], progress.toDouble()));
        document_.edit_settings(step_name, [&](Settings& settings) { settings.by_hand = hand; });
    }

    void arrive() {
        document_.edit(step_name, without_hand_metric);
        document_.end_gesture();
        document_.change_view(&ViewState::show_ellipses_at, EllipsePlace::anchors);
    }

    static constexpr const char* step_name = "Let the learner try";

    Shell shell_;
    Document& document_;
    HandMetric from_;
    std::vector<HandEllipse> to_;
};

}  // namespace

QList<QAction*> add_hand_commands(const Shell& shell, QMenu& menu) {
    Workspace& workspace = shell.workspace;
    QMenu& own = *menu.addMenu("&Shape a Metric by Hand");
    for (const auto& [command, method] :
         {std::pair{Command{"shape one", "&One Ellipse for All"}, Method::global},
          {{"shape each", "One at &Each Anchor"}, Method::clustered}}) {
        QAction* action =
            add_command(shell, own, command, [shell, chosen = method] { start_shaping(shell, chosen); });
        action->setToolTip("For data with two columns.");
        enable_when(shell, action, [&workspace] {
            return workspace.shown_fit() && workspace.shown_fit()->model().dimensions() == 2;
        });
    }
    auto* handover = new Handover(shell);
    QAction* learner = add_command(shell, own, {"learner", "Let the &Learner Try"}, [shell, handover] {
        try_reporting(shell, [handover] { handover->begin(); });
    });
    learner->setToolTip("Glide from your ellipses to those that the program learns, and compare the scores.");
    enable_when(shell, learner, [&workspace, handover] {
        return workspace.shown_fit() && workspace.shown_fit()->model().is_by_hand() &&
               handover->state() != QAbstractAnimation::Running;
    });
    QAction* back =
        add_command(shell, own, {"back to hand", "&Back to My Ellipses"}, [shell] { take_back(shell); });
    enable_when(shell, back, [&workspace] {
        const auto& pinned = workspace.pinned();
        return pinned && pinned->fit() && pinned->fit()->model().is_by_hand() &&
               workspace.document.view().comparison == Comparison::pinned && !workspace.document.in_gesture();
    });
    return {learner, back};
}

}  // namespace plml
