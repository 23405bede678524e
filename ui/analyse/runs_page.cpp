
#include "core/project/project.h"
#include "core/tables/export/csv.h"
#include "core/texts/status.h"
#include "ui/analyse/pages.h"
#include "ui/kit/texts.h"
#include "ui/kit/widgets.h"

#include <QLabel>
#include <QPushButton>
#include <QTableWidget>

namespace plml {
namespace {

QStringList run_headings() {
    QStringList names{"Run", "Notes"};
    for (const Method method : usual_methods()) names << to_qt(method_title(method));
    return names << "Method" << "Other than the defaults" << "Scored on" << "Data";
}

QStringList run_cells(const Run& run, const Project& project) {
    QStringList notes;
    if (is_run_of(run, project)) notes << "on show";
    if (run.pinned) notes << "pinned";
    if (run.before_tuning) notes << "tuned";
    if (!run.comparison.empty()) notes << "compared";
    QStringList cells{QString::number(run.number), notes.join(", ")};
    for (const Method method : usual_methods())
        cells << percent_text(run.accuracies[method].value_or(std::nan("")), example_test_points);
    QString own = to_qt(shown_title(run.settings, run.settings.method));
    if (const auto& accuracy = run.accuracies[run.settings.method];
        accuracy && !usual_methods().contains(run.settings.method))
        own += " " + percent_text(*accuracy, example_test_points);
    return cells << own << to_qt(changed_settings_text(run.settings, default_settings(project)))
                 << to_qt(run.scored_on) << to_qt(run.data);
}

/// What has been tried on this project, with ways back to it.
class RunsPage final : public SessionWidget {
public:
    explicit RunsPage(QtSession& session) : SessionWidget(session) {
        auto* row = new QHBoxLayout;
        row->addWidget(
            add_button("Restore", "Go back to this run's settings. The rows stay as they are now.",
                       [&session](const Run& run) { session.edit("Restore a run", with_run, run); }));
        row->addWidget(add_button("Show Beside", "Train this run again, and pin it beside the live result.",
                                  [&session](const Run& run) { session.send(&RunLog::pin_run, run); }));
        row->addWidget(add_button("Remove", "Take this run off the list.",
                                  [&session](const Run& run) { session.send(&RunLog::remove, run.number); }));
        row->addStretch();
        QLabel* help = plain_label(
            "Each finished model is listed here, and saved with the project. The best of many scores "
            "on the same rows flatters.",
            true);
        setLayout(column_of({help, {table_, 1}, details_, row}));
        session.follow(changed::runs, this, &RunsPage::refresh);
        connect(table_, &QTableWidget::itemSelectionChanged, this, &RunsPage::show_chosen);
    }

private:
    void showEvent(QShowEvent* /*event*/) override {
        session_.send(&RunLog::record_trained);
        refresh();
    }

    QPushButton* add_button(const QString& text, const QString& help,
                            const std::function<void(const Run&)>& act) {
        const auto act_on_chosen = [this, act] {
            if (const std::optional<Run> run = chosen()) act(*run);
        };
        return buttons_.emplace_back(named(text.toLower() + " run", push_button(text, act_on_chosen, help)));
    }

    std::optional<Run> chosen() const {
        const int line = table_->currentRow();
        if (line < 0 || line >= std::ssize(listed_)) return std::nullopt;
        const std::vector<Run>& runs = *frame().runs;
        const auto run = std::ranges::find(runs, listed_[line], &Run::number);
        return run == runs.end() ? std::nullopt : std::optional(*run);
    }

    void refresh() {
        if (!isVisible()) return;
        const int number = chosen().value_or(Run()).number;
        const std::vector<Run>& runs = *frame().runs;
        std::vector<QStringList> lines;
        listed_.clear();
        for (const Run& run : std::vector(runs.rbegin(), runs.rend())) {
            lines.push_back(run_cells(run, frame().project));
            listed_.push_back(run.number);
        }
        fill_table(*table_, lines);
        const auto kept = std::ranges::find(listed_, number);
        table_->selectRow(kept == listed_.end() ? 0 : static_cast<int>(kept - listed_.begin()));
        show_chosen();
    }

    void show_chosen() {
        const std::optional<Run> run = chosen();
        for (QPushButton* button : buttons_) button->setEnabled(run.has_value());
        details_->clear();
        if (!run) return;
        const Project& now = frame().project;
        const QString changes = to_qt(changed_settings_text(run->settings, now.settings));
        QStringList lines;
        if (!changes.isEmpty())
            lines << QString("It has %1, where the live result has %2.")
                         .arg(changes, to_qt(changed_settings_text(now.settings, run->settings)));
        if (run->data != run_of(now).data)
            lines << "Its scores are from other data than the project has now.";
        if (!run->comparison.empty()) lines << to_qt(run->comparison);
        details_->setText(lines.join('\n'));
    }

    QTableWidget* table_ = row_table("Runs", run_headings());
    QLabel* details_ = named("run details", plain_label());
    std::vector<QPushButton*> buttons_;
    /// The number of the run in each line, newest first.
    std::vector<int> listed_;
};

}  // namespace

QWidget* runs_page(QtSession& session) {
    return new RunsPage(session);
}

}  // namespace plml
