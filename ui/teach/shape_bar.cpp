#include "core/project/edits.h"
#include "core/scene/projection.h"
#include "ui/kit/qt_session.h"
#include "ui/kit/slider_row.h"
#include "ui/kit/texts.h"
#include "ui/kit/widgets.h"
#include "ui/settings/settings_panel.h"
#include "ui/teach/bars.h"

#include <QAction>
#include <QGridLayout>
#include <QLabel>

namespace plml {
namespace {

SettingSpec axis_spec(std::string_view name, std::string_view title) {
    return {
        .name = name,
        .title = title,
        .help = "How far the ellipse reaches along this axis. A long axis forgives a step in its direction.",
        .allowed = hand_axis_lengths,
        .slider = {0.01, 10},
        .logarithmic = true};
}

QString matrix_html(const Matrix& matrix) {
    QString html = "<table cellspacing='0' cellpadding='1' style='border-collapse:collapse'>";
    for (Index i = 0; i < matrix.rows(); ++i) {
        html += "<tr>";
        for (Index j = 0; j < matrix.cols(); ++j) {
            // What rounding leaves of a 0 would show as 1e-15.
            const double value =
                std::abs(matrix(i, j)) < 1e-9 * matrix.cwiseAbs().maxCoeff() ? 0 : matrix(i, j);
            html += QString("<td align='right' style='%1%2'>&nbsp;%3&nbsp;</td>")
                        .arg(j == 0 ? "border-left:1px solid gray;" : "",
                             j + 1 == matrix.cols() ? "border-right:1px solid gray" : "",
                             short_number(value).replace('-', "−"));
        }
        html += "</tr>";
    }
    return html + "</table>";
}

/// In the data's units unless a column is bent, so that x − q can be read off the axes.
QString distance_html(const Fit& fit, const HandEllipse& ellipse, const std::optional<Vector>& position) {
    const TrainingSet& set = *fit.model().training_set;
    const ModelSpace& space = set.space;
    const Vector unit =
        space.keeps_columns() && space.bends.empty() ? Vector(space.spread / space.factor) : Vector::Ones(2);
    const auto in_units = [&](const Matrix& metric) {
        return Matrix(metric.array() / unit.transpose().lazyProduct(unit).array());
    };
    QStringList cells{"<i>M</i> =", matrix_html(in_units(ellipse.metric()))};
    QString remark = "The probe shows a distance with its numbers.";
    if (position) {
        const Probe probe = probe_at(fit.classifier, *position);
        const Neighbour& nearest = probe.local.voters.front();
        const Matrix step = (set.points().row(nearest.point) - *position).cwiseProduct(unit);
        cells = {"<i>d</i>² = (<i>x</i> − <i>q</i>)<sup>T</sup> <i>M</i> (<i>x</i> − <i>q</i>) =",
                 matrix_html(step), matrix_html(in_units(probe.metric)), matrix_html(step.transpose()),
                 "= <b>" + short_number(nearest.squared_distance) + "</b>"};
        remark =
            "<i>q</i> is the probe, <i>x</i> is its nearest point, and the square matrix is its metric "
            "<i>M</i>.";
    }
    return "<table align='center' cellspacing='0' cellpadding='0'><tr><td valign='middle'>" +
           cells.join("</td><td>&nbsp;</td><td valign='middle'>") +
           "</td></tr></table><div align='center'><small>" + remark + "</small></div>";
}

/// Gives the two that hand over to the learner, and take it back.
QList<QAction*> add_shaping_items(const Menu& menu, Toolbox& toolbox) {
    QtSession& session = menu.session;
    const auto is_flat = [](const Frame& frame) {
        return frame.shown_fit() && frame.shown_fit()->model().dimensions() == 2;
    };
    const auto add_start = [&](const QString& name, const QString& text, Method method) {
        menu.add({.name = name, .text = text, .enabled = is_flat, .tip = "For data with two columns."},
                 [&session, &toolbox, method] {
                     session.send(&HandShaping::start, method);
                     toolbox.choose(ToolKind::probe);
                 });
    };
    add_start("shape one", "&One Ellipse for All", Method::global);
    add_start("shape each", "One at &Each Anchor", Method::clustered);

    const auto can_hand_over = [](const Frame& frame) {
        return frame.shown_fit() && frame.shown_fit()->model().is_by_hand() &&
               (!frame.in_gesture || frame.view.comparison != Comparison::pinned);
    };
    const auto can_take_back = [](const Frame& frame) {
        return frame.pinned && frame.pinned->fit() && frame.pinned->fit()->model().is_by_hand() &&
               frame.view.comparison == Comparison::pinned && !frame.in_gesture;
    };
    return {menu.add(
                {.name = "learner",
                 .text = "Let the &Learner Try",
                 .enabled = can_hand_over,
                 .tip = "Glide from your ellipses to those that the program learns, and compare the scores."},
                session.sending(&HandShaping::hand_over)),
            menu.add({"back to hand", "&Back to My Ellipses", {}, can_take_back},
                     session.sending(&HandShaping::take_back))};
}

/// Under the map while a metric is shaped by hand: the chosen ellipse as sliders, as a matrix, and as a
/// distance.
class ShapeBar final : public SessionWidget {
public:
    ShapeBar(const Menu& menu, Toolbox& toolbox)
        : SessionWidget(menu.session),
          actions_(add_shaping_items(menu.add_menu({"shape", "&Shape a Metric by Hand"}), toolbox)) {
        auto* grid = new QGridLayout(this);
        grid->setContentsMargins(10, 2, 10, 4);
        grid->setHorizontalSpacing(14);
        grid->setVerticalSpacing(2);
        for (const auto& [spec, member] : {std::pair{SettingSpec{.name = "angle",
                                                                 .title = "Angle",
                                                                 .help = "Turns the ellipse, in degrees.",
                                                                 .whole = true,
                                                                 .allowed = {-360, 360},
                                                                 .slider = {0, 180}},
                                                     &HandEllipse::angle},
                                           {axis_spec("length", "Length"), &HandEllipse::length},
                                           {axis_spec("width", "Width"), &HandEllipse::width}}) {
            SliderRow* row = editing_row(session_, spec, [this, part = member](double value) {
                const Project& project = frame().project;
                if (project.settings.by_hand.ellipses.empty()) return project;
                HandEllipse ellipse = project.settings.by_hand.at(chosen());
                ellipse.*part = value;
                return with_hand_ellipse(project, chosen(), ellipse);
            });
            grid->setColumnStretch(static_cast<int>(rows_.size()), 1);
            grid->addWidget(row, 0, static_cast<int>(rows_.size()));
            rows_.emplace_back(row, member);
        }
        auto* buttons = new QVBoxLayout;
        for (QAction* action : actions_) {
            buttons->addWidget(button_while_enabled(action));
            connect(action, &QAction::enabledChanged, this, &ShapeBar::refresh);
        }
        grid->addLayout(buttons, 0, 3);
        numbers_->setMinimumWidth(1);
        grid->addWidget(numbers_, 1, 0, 1, 4);
        session_.follow(changed::shown | changed::style | changed::view, this, &ShapeBar::refresh);
        hide();
    }

private:
    Index chosen() const {
        const auto fit = frame().shown_fit();
        const Index anchor = frame().view.anchor;
        return fit && anchor > 0 && anchor < fit->model().anchors.rows() ? anchor : 0;
    }

    void refresh() {
        const auto fit = frame().shown_fit();
        const bool shaping = fit && fit->model().is_by_hand();
        setVisible(shaping || std::ranges::any_of(actions_, &QAction::isEnabled));
        numbers_->setVisible(shaping);
        for (const auto& [row, member] : rows_) row->setVisible(shaping);
        if (!shaping) return;
        const HandMetric& hand = frame().project.settings.by_hand;
        HandEllipse ellipse = (hand.ellipses.empty() ? fit->model().settings.by_hand : hand).at(chosen());
        if (ellipse.angle < 0 || ellipse.angle > 180) ellipse.angle -= 180 * std::floor(ellipse.angle / 180);
        for (const auto& [row, member] : rows_) {
            const double value = short_number(ellipse.*member).toDouble();
            row->show_value(value, value);
        }
        numbers_->setFixedHeight(3 * fontMetrics().lineSpacing() + 12);
        numbers_->setText(distance_html(*fit, ellipse, probe_position(*frame().shown->placed, frame().view)));
    }

    std::vector<std::pair<SliderRow*, double HandEllipse::*>> rows_;
    QLabel* numbers_ = rich_label("distance");
    QList<QAction*> actions_;
};

}  // namespace

QWidget* shape_bar(const Menu& menu, Toolbox& toolbox) {
    return new ShapeBar(menu, toolbox);
}

}  // namespace plml
