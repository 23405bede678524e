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
            "Auto-tune tries other settings, judges each by cross-validation on the training rows, and "
            "applies the best.",
            true);
        QLayout* search = row_of({setting_control(session, setting_spec("score")),
                                  budget_,
                                  {job_row(session, "Auto-tune", [this] { return search_job(); }), 1}});
        QLabel* grid_help = plain_label(
            "Or map that cross-validated score over two settings, and click a cell to apply it.", true);
        QLayout* grid = row_of(
            {axes_[0], axes_[1], {job_row(session, "Map Accuracy", [this] { return grid_job(); }), 1}});
        QLabel* trials_help = plain_label(
            "Click a trial to see it on the map. The top score is partly luck, so go by the rows that the "
            "search never saw.",
            true);
        QPushButton* keep =
            named("keep my settings", push_button(
                                          "Back to My Settings", [this] { keep_own_settings(); },
                                          "Goes back to the settings that the search started from."));
        trials_ = holding(column_of({{table_, 1}, row_of({{trials_help, 1}, keep})}, {}));
        grid_ = map_->in_scroll_area();
        setLayout(column_of(
            {search_help, search, outcome_, {trials_, 100}, grid_help, grid, {grid_, 100}, Stretch{1}}));
        show_trials({}, {});
        show_grid();
        connect(table_, &QTableWidget::itemSelectionChanged, this, [this] {
            const QList<QTableWidgetItem*> cells = table_->selectedItems();
            if (!cells.empty())
                session_.edit("Try a trial", with_tuned_settings, listed_.at(cells.front()->row()).settings);
        });
        session.follow(changed::project, this, [this] {
            const Project& now = frame().project;
            if (now.data != searched_.data || now.held_out != searched_.held_out) show_trials({}, {});
            mark_trial_on_show();
        });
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
            QString(
                "%1 On %2 that the search never saw, its accuracy is %3, and that of your settings is %4.%5")
                .arg(changes.isEmpty() ? "No trial beat your settings."
                                       : "The best trial has " + changes + ".",
                     to_qt(counted(result.after.rows(), "row")), percent_text(result.after.accuracy()),
                     percent_text(result.before.accuracy()),
                     unchanged ? "" : " Not applied, since the data or settings have changed meanwhile.") +
            " " + to_qt(text_of(result.warnings)));
        if (!unchanged) return;
        show_trials(searched, result.tuned.trials);
        session_.edit("Auto-tune", with_tuned_settings, result.tuned.settings);
    }

    void show_trials(const Project& searched, const std::vector<Trial>& trials) {
        searched_ = searched;
        std::vector<int> order = index_range(std::ssize(trials));
        std::ranges::stable_sort(order, {},
                                 [&](int i) { return std::isnan(trials[i].score) ? 1 : -trials[i].score; });
        table_->setRowCount(0);
        listed_ = gather(trials, order);
        std::vector<QStringList> lines;
        for (const int i : order) {
            const std::string changes = changed_settings_text(trials[i].settings, searched.settings);
            lines.push_back({QString::number(i + 1),
                             std::isnan(trials[i].score)
                                 ? "fell behind"
                                 : percent_text(trials[i].score, searched.data->size()),
                             changes.empty() ? "nothing: these are yours" : to_qt(changes)});
        }
        fill_table(*table_, lines);
        trials_->setVisible(!trials.empty());
        mark_trial_on_show();
    }

    void mark_trial_on_show() {
        const QSignalBlocker quiet(table_);
        const auto shown = std::ranges::find(listed_, frame().project.settings, &Trial::settings);
        shown == listed_.end() ? table_->clearSelection()
                               : table_->selectRow(static_cast<int>(shown - listed_.begin()));
    }

    void keep_own_settings() {
        session_.edit("Keep my settings", [this](Project project) {
            project.settings = searched_.settings;
            project.before_tuning = searched_.before_tuning;
            return project;
        });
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
        grid_->setVisible(sweep_.across.has_value());
        if (!sweep_.across) return;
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
    QWidget* grid_ = nullptr;
    QTableWidget* table_ = row_table("Trials", {"Trial", "Score", "Differs from your settings in"});
    QWidget* trials_ = nullptr;
    /// In the table's order, with the project that the search started from.
    std::vector<Trial> listed_;
    Project searched_;
    Sweep sweep_;
    Project swept_;  ///< The project that the sweep is of.
};

}  // namespace

QWidget* tune_page(QtSession& session) {
    return new TunePage(session);
}

}  // namespace plml
