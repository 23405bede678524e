#include "ui/inspect/results.h"
#include "ui/kit/line_chart.h"
#include "ui/kit/texts.h"
#include "ui/kit/widgets.h"

#include <QLabel>
#include <QTimer>

namespace plml {
namespace {

/// The three terms of each solver's objective, by iteration.
class ConvergencePanel final : public SessionWidget {
public:
    explicit ConvergencePanel(QtSession& session) : SessionWidget(session) {
        QVBoxLayout* layout = column_of({}, {}, 0);
        setLayout(layout);
        for (Solver& solver : solvers_) {
            solver.heading = named(solver.name + " convergence", line_label());
            solver.key = new QLabel;
            solver.key->setMinimumWidth(1);
            solver.chart = named(solver.name + " chart", new LineChart);
            solver.chart->setAccessibleName(solver.name + " objective by iteration");
            layout->addWidget(solver.heading);
            layout->addWidget(solver.key);
            layout->addWidget(solver.chart, 1);
        }
        layout->addStretch();
        // The map matters more, so while anything is at work the charts follow a few times a second.
        throttle_.setSingleShot(true);
        throttle_.setInterval(80);
        connect(&throttle_, &QTimer::timeout, this, &ConvergencePanel::refresh);
        const auto is_calm = [this] { return !frame().activity.busy && !frame().in_gesture; };
        session.follow(changed::shown, this, [this, is_calm] {
            if (frame().timeline.on_show || is_calm()) {
                refresh();
            } else if (!throttle_.isActive()) {
                throttle_.start();
            }
        });
        session.follow(changed::activity | changed::gesture, this, [this, is_calm] {
            if (throttle_.isActive() && is_calm()) refresh();
        });
        session.follow(changed::style, this, &ConvergencePanel::refresh);
    }

private:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

    struct Solver {
        QString name;
        Stage stage;
        SolverSummary TrainingResult::* summary;
        std::array<QString, 3> terms;
        QLabel* heading = nullptr;
        QLabel* key = nullptr;
        LineChart* chart = nullptr;
    };

    void refresh() {
        throttle_.stop();
        if (!isVisible()) return;
        const auto fit = frame().shown_fit();
        const TrainingResult* shown = fit ? fit->training.get() : nullptr;
        const Recording& recording = frame().timeline.recording;
        const bool replaying = frame().timeline.on_show;
        for (const Solver& solver : solvers_)
            show_solver(solver, replaying ? recording.back().get() : shown, replaying ? shown : nullptr);
    }

    void show_solver(const Solver& solver, const TrainingResult* whole,
                     const TrainingResult* replayed) const {
        const FigureStyle& style = session_.style();
        const SolverSummary summary = whole ? whole->*solver.summary : SolverSummary();
        QStringList terms(solver.terms.begin(), solver.terms.end());
        const std::vector<FormulaTerm> own =
            whole ? method_spec(whole->model.settings.method).objective : std::vector<FormulaTerm>();
        if (!own.empty()) terms.clear();
        for (const FormulaTerm& term : own) terms << to_qt(term.meaning);
        Chart chart{.series = std::vector<Chart::Series>(terms.size() + 1), .logarithmic = true};
        QString key = "total";
        for (int term = 0; term < terms.size(); ++term) {
            chart.series[term].colour = term_colour(style.palette, term);
            key += QString(" %1 <span style='color:%2'>%3</span>")
                       .arg(term == 0 ? "=" : "+", chart.series[term].colour.name(), terms[term]);
        }
        chart.series.back() = {.colour = to_color(style.palette.ink()), .width = 1.6};
        for (const SolverStep& step : summary.history) {
            for (int line = 0; line <= terms.size(); ++line) {
                chart.series[line].x << step.iteration;
                chart.series[line].y << (line < terms.size() ? step.terms.at(line) : step.objective());
            }
        }
        if (replayed && replayed->stage >= solver.stage && !summary.history.empty())
            chart.cursor = (replayed->*solver.summary).last().iteration;
        solver.chart->show_chart(chart, style);
        solver.key->setText("<small>" + key + "</small>");

        const SolverStep last = summary.last();
        const bool running = whole && whole->stage == solver.stage;
        const QString state = summary.stop == Stop::converged && !running ? "converged in " : "at step ";
        const bool finished = whole && whole->stage == Stage::vote;
        const QString unsolved = finished ? "not needed" : "not solved yet";
        solver.key->setVisible(!summary.history.empty());
        solver.chart->setVisible(!finished || !summary.history.empty());
        solver.heading->setText(
            solver.name + ": " +
            (summary.history.empty() ? unsolved : state + QString::number(last.iteration)));
        solver.chart->setToolTip(
            summary.history.empty()
                ? QString()
                : QString(own.empty() ? "Objective %1, at most %2% above the optimum"
                                      : "Objective %1. The last round changed it by %2%.")
                      .arg(short_number(last.objective(), 5), short_number(100 * last.gap, 2)));
    }

    std::array<Solver, 2> solvers_{
        Solver{"Weights", Stage::weights, &TrainingResult::weights, {"fit", "locality", "smoothness"}},
        Solver{"Metrics", Stage::metrics, &TrainingResult::metrics, {"size", "margins", "pull"}}};
    QTimer throttle_;
};

}  // namespace

QWidget* convergence_panel(QtSession& session) {
    return new ConvergencePanel(session);
}

}  // namespace plml
