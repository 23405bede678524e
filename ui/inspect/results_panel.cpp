#include "core/base/text.h"
#include "core/evaluate/scores.h"
#include "core/texts/formulas.h"
#include "core/texts/status.h"
#include "ui/inspect/inspect.h"
#include "ui/kit/line_chart.h"
#include "ui/kit/texts.h"
#include "ui/kit/widgets.h"
#include "ui/views/view_controls.h"

#include <QButtonGroup>
#include <QGridLayout>
#include <QLabel>
#include <QRadioButton>
#include <QTabWidget>
#include <QTimer>
#include <utility>

namespace plml {
namespace {

/// The methods' accuracies, which is also where one of them is chosen.
class ScoresPanel final : public SessionWidget {
public:
    explicit ScoresPanel(QtSession& session) : SessionWidget(session) {
        auto* grid = new QGridLayout(this);
        grid->setContentsMargins(8, 6, 8, 4);
        grid->setVerticalSpacing(1);
        grid->setColumnStretch(1, 1);
        make_bold(heading_);
        grid->addWidget(heading_, 0, 0, 1, 3);
        auto* group = new QButtonGroup(this);
        for (const Method method : all_methods) {
            const Row row =
                rows_.emplace_back(Row{new QRadioButton(to_qt(method_title(method))), new Bar, new QLabel});
            const int line = static_cast<int>(rows_.size());
            group->addButton(row.choice);
            row.choice->setObjectName(to_qt(method_name(method)));
            row.choice->setToolTip(
                plain_tooltip(to_qt(method_spec(method).help) + "\nView ▸ Methods to Compare has more."));
            row.accuracy->setObjectName(to_qt(method_name(method)) + " accuracy");
            row.accuracy->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
            row.accuracy->setMinimumWidth(fontMetrics().horizontalAdvance("100.00%"));
            grid->addWidget(row.choice, line, 0);
            grid->addWidget(row.bar, line, 1);
            grid->addWidget(row.accuracy, line, 2);
            // An arrow key checks a button without clicking it.
            connect(row.choice, &QRadioButton::toggled, this, [&session, method](bool on) {
                if (!on || session.frame().project.settings.method == method) return;
                session.send(&Document::edit_settings, "Change Method",
                             [method](Settings& settings) { settings.method = method; });
            });
        }
        const int line = grid->rowCount();
        QLabel* name = plain_label("Commonest class", true);
        name->setToolTip(
            "<qt>The score of always answering with the commonest class. A model must beat it to be of any "
            "use.</qt>");
        majority_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        grid->addWidget(name, line, 0, 1, 2);
        grid->addWidget(majority_, line, 2);
        remark_->setFixedHeight(2 * fontMetrics().lineSpacing() + 2);
        remark_->setAlignment(Qt::AlignTop);
        grid->addWidget(remark_, line + 1, 0, 1, 3);
        scaling_->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
        grid->addWidget(scaling_, line + 2, 0, 1, 3);
        connect(scaling_, &QLabel::linkActivated, this, [&session] {
            session.send(&Document::edit_settings, "Scale all columns alike",
                         [](Settings& settings) { settings.scale = Scaling::standard; });
        });
        session.follow(changed::shown | changed::style | changed::project, this, &ScoresPanel::refresh);
        session.follow(changed::view, this, [this, shown = usual_methods()]() mutable {
            if (std::exchange(shown, frame().view.methods) != frame().view.methods) refresh();
        });
        refresh();
    }

private:
    struct Row {
        QRadioButton* choice;
        Bar* bar;
        QLabel* accuracy;
    };

    void refresh() {
        const auto snapshot = frame().shown;
        show_scaling(snapshot.get());
        show_context(snapshot.get());
        const Method chosen = frame().project.settings.method;
        const Index scored = snapshot ? snapshot->placed->all_rows().scored_rows() : 0;
        heading_->setText(to_qt(scores_heading(frame())));
        heading_->setToolTip(scored > 0
                                 ? "Measured on points that training never saw."
                                 : "<qt>Each training point is classified by the others, under metrics "
                                   "that were trained without it.</qt>");
        for (const Method method : all_methods) {
            const Row& row = rows_[static_cast<std::size_t>(method)];
            const bool listed = method == chosen || frame().view.methods.contains(method);
            for (QWidget* cell : std::initializer_list<QWidget*>{row.choice, row.bar, row.accuracy})
                cell->setVisible(listed);
            row.choice->setText(to_qt(shown_title(frame().project.settings, method)));
            if (method == chosen) row.choice->setChecked(true);
            row.choice->setFocusPolicy(method == chosen ? Qt::StrongFocus : Qt::ClickFocus);
            const Fit* fit = snapshot ? snapshot->fit(method).get() : nullptr;
            const bool scored_yet = fit && fit->accuracy;
            // A figure that is being worked out again stays, greyed, so that the panel does not flicker.
            row.accuracy->setEnabled(scored_yet);
            const QString problem = snapshot ? to_qt(snapshot->problem_of(method)) : QString();
            row.accuracy->setToolTip(plain_tooltip(problem));
            const bool on_its_way = snapshot && problem.isEmpty() && listed;
            if (!scored_yet && on_its_way) continue;
            const double accuracy = fit ? fit->accuracy.value_or(0) : 0;
            row.accuracy->setText(scored_yet ? percent_text(accuracy, snapshot->placed->judged_rows()) : "–");
            row.bar->show_share(accuracy, method == chosen);
        }
    }

    void show_scaling(const Snapshot* snapshot) {
        const std::string brief =
            snapshot ? snapshot->placed->space.adjustments_text(snapshot->placed->schema, 2) : "";
        scaling_->setVisible(!brief.empty());
        if (!snapshot || brief.empty()) return;
        scaling_->setText(to_qt(coloured("Scaling: " + html_text(brief), session_.style().palette.muted())) +
                          " <a href='undo'>Switch&nbsp;off</a>");
        scaling_->setToolTip(
            plain_tooltip(to_qt(snapshot->placed->space.adjustments_text(snapshot->placed->schema, 60) +
                                " A long tail is bent as by a logarithm, so that a few large values do not "
                                "swamp the distance.")));
    }

    void show_context(const Snapshot* snapshot) {
        const Fit* fit = snapshot ? snapshot->fit().get() : nullptr;
        remark_->setEnabled(fit && fit->accuracy);
        if (!fit || !fit->accuracy) {
            // As for the scores, what is being worked out again stays, greyed.
            if (snapshot && snapshot->problem.empty()) return;
            majority_->setText("–");
            remark_->clear();
            return;
        }
        const PlacedRows& placed = *snapshot->placed;
        const Palette& palette = session_.style().palette;
        const double majority = placed.majority_rate();
        majority_->setText(percent_text(majority, placed.judged_rows()));
        Confusion confusion(std::ssize(placed.schema.classes));
        confusion.add(std::span(placed.labels).last(placed.judged_rows()),
                      placed.scored_rows() > 0 ? fit->predicted : fit->out_of_fold);
        int worst = placed.labels.back();
        for (int label = 0; label < confusion.counts().rows(); ++label)
            worst = confusion.recall(label) < confusion.recall(worst) ? label : worst;
        QStringList lines;
        if (confusion.recall(worst) < 1)
            lines << "Hardest class: " + to_qt(class_html(placed.schema, worst, palette, 8)) + ", " +
                         percent_text(confusion.recall(worst)) + " right";
        if (fit->accuracy < majority) {
            lines << to_qt(coloured("<b>Worse than the commonest class</b>", palette.wrong()));
        } else if (const auto positive = fit->classifier.positive_class();
                   positive && snapshot->project.settings.threshold > 0) {
            lines << "The threshold is for " + to_qt(class_html(placed.schema, *positive, palette, 10));
        } else if (snapshot->project.settings.k == 0) {
            lines << to_qt(
                coloured("Voters k: " + std::to_string(fit->model().settings.k) + ", chosen automatically",
                         palette.muted()));
        }
        remark_->setText(lines.join("<br>"));
    }

    QLabel* heading_ = line_label();
    std::vector<Row> rows_;
    QLabel* majority_ = named("majority accuracy", plain_label({}, true));
    QLabel* remark_ = rich_label("score remark");
    QLabel* scaling_ = rich_label("scaling note");
};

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
            chart.series[term].colour = to_color(term_colour(style.palette, term));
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
                      .arg(to_qt(short_number(last.objective(), 5)), to_qt(short_number(100 * last.gap, 2))));
    }

    std::array<Solver, 2> solvers_{
        Solver{"Weights", Stage::weights, &TrainingResult::weights, {"fit", "locality", "smoothness"}},
        Solver{"Metrics", Stage::metrics, &TrainingResult::metrics, {"size", "margins", "pull"}}};
    QTimer throttle_;
};

}  // namespace

QWidget* results_panel(QtSession& session) {
    QWidget* switches = layers_panel(session);
    auto* convergence = new ConvergencePanel(session);
    convergence->setFixedHeight(290);
    auto* charts = new Section("How training went", false);
    charts->add(convergence);
    session.follow(changed::timeline, charts, [&session, charts, was_open = false]() mutable {
        if (catch_up(was_open, session.frame().timeline.open)) charts->set_open(was_open);
    });
    QWidget* layers = holding(column_of({switches, charts, Stretch{1}}, {8, 6, 6, 2}, 6));

    auto* tabs = new QTabWidget;
    tabs->setAccessibleName("Layers and inspector");
    tabs->setDocumentMode(true);
    tabs->addTab(scrolling(layers), "Layers");
    tabs->addTab(scrolling(inspector(session)), "Inspector");
    // The tab follows what the user is doing, and stays where they put it meanwhile.
    session.follow(changed::view, tabs, [&session, tabs, was_probing = false]() mutable {
        const ViewState& view = session.frame().view;
        const bool probing = !view.probe.empty() || !view.selection.empty() || view.anchor_selected;
        if (std::exchange(was_probing, probing) != probing) tabs->setCurrentIndex(probing ? 1 : 0);
    });

    return holding(column_of({new ScoresPanel(session), {tabs, 1}}, {}, 2));
}

}  // namespace plml
