#include "core/base/text.h"
#include "core/project/edits.h"
#include "core/scene/projection.h"
#include "core/texts/formulas.h"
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

/// Gives the two that hand over to the learner, and take it back.
QList<QAction*> add_shaping_items(const Menu& menu, QtToolbox& toolbox) {
    QtSession& session = menu.session;

    const auto add_start = [&](const QString& name, const QString& text, Method method) {
        menu.add(
            {.name = name, .text = text, .enabled = can_shape_by_hand, .tip = "For data with two columns."},
            [&session, &toolbox, method] {
                session.send(&HandShaping::start, method);
                toolbox.choose(ToolKind::probe);
            });
    };
    add_start("shape one", "&One Ellipse for All", Method::global);
    add_start("shape each", "One at &Each Anchor", Method::clustered);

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
    ShapeBar(const Menu& menu, QtToolbox& toolbox)
        : SessionWidget(menu.session),
          actions_(add_shaping_items(menu.add_menu({"shape", "&Shape a Metric by Hand"}), toolbox)) {
        auto* grid = new QGridLayout(this);
        grid->setContentsMargins(10, 2, 10, 4);
        grid->setHorizontalSpacing(14);
        grid->setVerticalSpacing(2);
        for (const Slider& slider : sliders()) {
            if (slider.group != Slider::Group::ellipse) continue;
            SliderRow* row = editing_row(session_, slider);
            grid->setColumnStretch(static_cast<int>(rows_.size()), 1);
            grid->addWidget(row, 0, static_cast<int>(rows_.size()));
            rows_.push_back(row);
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
    void refresh() {
        const std::optional<HandEllipse> ellipse = chosen_ellipse(frame());
        setVisible(ellipse || std::ranges::any_of(actions_, &QAction::isEnabled));
        numbers_->setVisible(ellipse.has_value());
        for (SliderRow* row : rows_) show_slider(*row, frame());
        if (!ellipse) return;
        const auto [parts, remark] = worked_distance(frame(), *ellipse);
        numbers_->setFixedHeight(3 * fontMetrics().lineSpacing() + 12);
        numbers_->setText(
            to_qt("<table align='center' cellspacing='0' cellpadding='0'><tr><td valign='middle'>" +
                  joined(parts, "</td><td>&nbsp;</td><td valign='middle'>") +
                  "</td></tr></table><div align='center'><small>" + remark + "</small></div>"));
    }

    std::vector<SliderRow*> rows_;
    QLabel* numbers_ = rich_label("distance");
    QList<QAction*> actions_;
};

}  // namespace

QWidget* shape_bar(const Menu& menu, QtToolbox& toolbox) {
    return new ShapeBar(menu, toolbox);
}

}  // namespace plml
