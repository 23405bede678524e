#include "core/base/text.h"
#include "core/evaluate/sweep.h"
#include "core/project/analysis.h"
#include "ui/analyse/pages.h"
#include "ui/kit/heat_map.h"
#include "ui/kit/texts.h"
#include "ui/kit/widgets.h"
#include "ui/settings/settings_panel.h"

#include <QComboBox>
#include <QSpinBox>

namespace plml {
namespace {

/// Which settings? An automatic search, and a map of accuracy over any two settings.
class TunePage final : public SessionWidget {
public:
    explicit TunePage(QtSession& session) : SessionWidget(session) {
        budget_->setAccessibleName("Budget");
        budget_->setRange(1, 1000);
        budget_->setValue(30);
        budget_->setPrefix("Try ");
        budget_->setSuffix(" settings");
        QLabel* search_help = plain_label(
            "Auto-tune searches scaling, regularisation, impostors, passes, anchors, smoothness and the vote "
            "by "
            "cross-validation on the training rows.",
            true);
        QLayout* search = row_of({setting_control(session, setting_spec("score")),
                                  budget_,
                                  {job_row(session, "Auto-tune", [this] { return search_job(); }), 1}});
        QLabel* grid_help = plain_label(
            "Or map that cross-validated score over two settings, and click a cell to apply it.", true);
        QLayout* grid = row_of(
            {axes_[0], axes_[1], {job_row(session, "Map Accuracy", [this] { return grid_job(); }), 1}});
        setLayout(column_of({search_help, search, outcome_, grid_help, grid, {map_, 1}}));
        connect(map_, &HeatMap::chosen, this, [this, &session](int row, int column) {
            session.edit("Apply a cell", with_tuned_settings,
                         sweep_.settings_at(session.frame().project.settings, row, column));
        });
        session.follow(changed::opened, this, [this] {
            sweep_ = {};
            swept_ = {};
            outcome_->clear();
        });
        session.follow(changed::project | changed::style, this, &TunePage::show_grid);
    }

private:
    static QComboBox* setting_box(const QString& name, std::string_view first) {
        QComboBox* box = settings_drop_down(name, {}, &SettingSpec::sweepable);
        box->setCurrentIndex(box->findData(to_qt(first)));
        return box;
    }

    Worker::Job search_job() {
        return [this, project = frame().project, budget = budget_->value()](const Worker::Context& context) {
            context.publish([this, project, result = tune_project(project, budget, context.until_newer_job)] {
                adopt(project, result);
            });
        };
    }

    void adopt(const Project& searched, const TuningResult& result) {
        const QString changes = to_qt(changed_settings_text(result.tuned.settings, searched.settings));
        const bool unchanged = frame().project.trains_like(searched);
        outcome_->setText(
            QString("%1 On %2 that the search never saw: %3, against %4 before.%5")
                .arg(changes.isEmpty() ? "Nothing better was found." : "Found " + changes + ".",
                     to_qt(counted(result.after.rows(), "row")), percent_text(result.after.accuracy()),
                     percent_text(result.before.accuracy()),
                     unchanged ? "" : " Not applied, since the data or settings have changed meanwhile.") +
            " " + to_qt(text_of(result.warnings)));
        if (unchanged) session_.edit("Auto-tune", with_tuned_settings, result.tuned.settings);
    }

    Worker::Job grid_job() {
        const auto axis = [](const QComboBox* box) {
            return slider_axis(setting_spec(box->currentData().toString().toStdString()), 7);
        };
        const Project& project = frame().project;
        return [this, project, wanted = Sweep{project.settings, axis(axes_[0]), axis(axes_[1])}](
                   const Worker::Context& context) {
            run_sweep(training_subset(project), wanted, context.until_newer_job, [&](const Sweep& sweep) {
                context.publish([this, project, sweep] {
                    swept_ = project;
                    sweep_ = sweep;
                    show_grid();
                });
            });
        };
    }

    void show_grid() {
        const Matrix& accuracies = sweep_.accuracies;
        if (!sweep_.across) {
            map_->show_content({}, {});
            return;
        }
        const SweepAxis& down = sweep_.down;
        const SweepAxis& across = *sweep_.across;
        const double best = accuracies.maxCoeff<Eigen::PropagateNumbers>();
        // At least five points of range, or noise would look like structure.
        const double range = std::max(best - accuracies.minCoeff<Eigen::PropagateNumbers>(), 0.05);
        HeatMap::Content content{
            (1 + (accuracies.array() - best) / range).square(),
            [accuracies](Index row, Index column) { return percent_text(accuracies(row, column)); },
            {},
            {},
            to_qt(down.spec->title),
            to_qt(across.spec->title)};
        Project now = frame().project;
        for (const SettingSpec* spec : {down.spec, across.spec})
            spec->set(now.settings, spec->get(sweep_.base));
        if (!now.trains_like(swept_))
            content.column_title += "  (the data or other settings have changed since)";
        for (const double value : down.values) content.rows << to_qt(short_number(value));
        for (const double value : across.values) content.columns << to_qt(short_number(value));
        const auto place = [&](const SweepAxis& axis) {
            const double value = axis.spec->get(frame().project.settings);
            return static_cast<int>(std::ranges::find(axis.values, value) - axis.values.begin());
        };
        if (place(down) < accuracies.rows() && place(across) < accuracies.cols())
            content.marked = QPoint(place(across), place(down));
        map_->show_content(std::move(content), session_.style().palette);
    }

    QSpinBox* budget_ = new QSpinBox;
    QLabel* outcome_ = named("tuning outcome", plain_label());
    std::array<QComboBox*, 2> axes_{setting_box("Setting down the map", "lambda2"),
                                    setting_box("Setting across the map", "alpha1-factor")};
    HeatMap* map_ = new HeatMap("Accuracy by two settings");
    Sweep sweep_;
    Project swept_;  ///< The project that the sweep is of.
};

}  // namespace

QWidget* tune_page(QtSession& session) {
    return new TunePage(session);
}

}  // namespace plml
