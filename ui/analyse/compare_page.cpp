#include "ui/analyse/compare_page.h"

#include "core/base/text.h"
#include "core/data/columns.h"
#include "core/evaluate/scores.h"
#include "core/evaluate/yardsticks.h"
#include "core/project/analysis.h"
#include "ui/kit/heat_map.h"
#include "ui/kit/line_chart.h"
#include "ui/kit/qt_session.h"
#include "ui/kit/texts.h"

#include <QHeaderView>
#include <QLabel>
#include <QTabWidget>

namespace plml {

/// One method's out-of-fold answers: its confusion matrix, its scores and curves by class, and the suspect
/// labels. A click selects the rows behind a figure.
class MethodDetails final : public QTabWidget {
public:
    explicit MethodDetails(QtSession& session) : session_(session) {
        setAccessibleName("Details of the chosen method");
        confusion_->setToolTip("Click a cell to select its rows. With repeats, those of the first one.");
        suspects_->setSelectionMode(QAbstractItemView::ExtendedSelection);
        addTab(confusion_->in_scroll_area(), "Confusion");
        addTab(class_page(), "By Class");
        addTab(suspects_, "Suspect Labels");
        setTabToolTip(2,
                      "<qt>The rows that PLML gets wrong, with the least likely label first. Click one to "
                      "inspect it.</qt>");
        connect(confusion_, &HeatMap::chosen, this, [this](int truth, int given) {
            const std::vector<int>& labels = result_->comparison.labels;
            std::vector<int> positions;
            for (int i = 0; i < std::ssize(labels); ++i) {
                if (labels[i] == truth && chosen().answers.classes[i] == given) positions.push_back(i);
            }
            select(positions);
        });
        connect(classes_, &QTableWidget::itemSelectionChanged, this, &MethodDetails::show_curves);
        connect(suspects_, &QTableWidget::itemSelectionChanged, this, [this] {
            std::vector<int> positions;
            for (const QModelIndex& line : suspects_->selectionModel()->selectedRows())
                positions.push_back(suspect_positions_.at(line.row()));
            if (!positions.empty()) select(positions);
        });
        session.follow(changed::style, this, [this] { show_method(result_, method_); });
    }

    /// `method` is a position in the comparison's list. A null result clears all.
    void show_method(std::shared_ptr<const ComparedProject> result, int method) {
        const bool same_result = result == result_;
        const int chosen_class = classes_->currentRow();
        classes_->setRowCount(0);
        if (!same_result) suspects_->setRowCount(0);
        result_ = std::move(result);
        method_ = method;
        if (!result_) {
            confusion_->show_content({}, {});
            show_curves();
            return;
        }
        show_confusion();
        show_classes();
        classes_->selectRow(same_result && chosen_class >= 0 ? chosen_class
                                                             : rarest_class(chosen().confusion));
        if (!same_result) show_suspects();
    }

private:
    QWidget* class_page() {
        roc_->setAccessibleName("ROC curve");
        precision_->setAccessibleName("Precision and recall");
        auto* grid = new QGridLayout;
        grid->addWidget(classes_, 0, 0, 1, 2);
        grid->addWidget(areas_, 1, 0, 1, 2);
        grid->addWidget(roc_, 2, 0);
        grid->addWidget(precision_, 2, 1);
        grid->setRowStretch(2, 1);
        classes_->setFixedHeight(6 * fontMetrics().height() + 8);
        for (LineChart* chart : {roc_, precision_}) chart->setMinimumHeight(170);
        return scrolling(holding(grid));
    }

    const Outcome& chosen() const { return *result_->comparison.outcomes().at(method_); }

    void show_confusion() {
        const Matrix counts = chosen().confusion.counts();
        QStringList names;
        for (const std::string& name : result_->comparison.classes) names << to_qt(printable(name));
        // The square root lets a few errors show beside many right answers.
        const Matrix shades = (counts.array().colwise() / counts.rowwise().sum().array().max(1)).sqrt();
        const auto text = [counts](Index row, Index column) {
            return QString::number(static_cast<qint64>(counts(row, column)));
        };
        confusion_->show_content(
            {shades, text, names, names, "True class", "Predicted by " + to_qt(chosen().title)},
            session_.style().palette);
    }

    void show_classes() {
        const MethodComparison& comparison = result_->comparison;
        const Confusion& confusion = chosen().confusion;
        std::vector<QStringList> lines;
        lines.reserve(comparison.classes.size());
        for (int label = 0; label < std::ssize(comparison.classes); ++label) {
            lines.push_back({to_qt(printable(comparison.classes[label])),
                             to_qt(grouped(std::ranges::count(comparison.labels, label))),
                             percent_text(confusion.recall(label)), percent_text(confusion.precision(label)),
                             percent_text(confusion.f1(label))});
        }
        fill_table(*classes_, lines);
    }

    void show_curves() {
        const int label = classes_->currentRow();
        const FigureStyle& style = session_.style();
        Chart roc{.series = {{{0, 1}, {0, 1}, to_color(style.palette.muted()), 1, true}},
                  .shares = {{"False positive rate", "Recall"}}};
        Chart precision{.shares = {{"Recall", "Precision"}}};
        areas_->clear();
        if (result_ && label >= 0) {
            const ClassCurves curves =
                class_curves(chosen().answers.probabilities, result_->comparison.labels, label);
            const auto series_of = [&](const Matrix& points) {
                Chart::Series series{.colour = to_color(style.palette.of_class(label)), .width = 2};
                for (const auto& point : points.rowwise()) {
                    series.x << point[0];
                    series.y << point[1];
                }
                return series;
            };
            roc.series.push_back(series_of(curves.roc));
            precision.series.push_back(series_of(curves.precision_recall));
            if (curves.roc.size() > 0)
                areas_->setText(
                    QString("%1, for %2 against the rest: area under the ROC curve %3, average precision %4.")
                        .arg(to_qt(chosen().title), to_qt(in_quotes(result_->comparison.classes[label])),
                             QString::number(curves.auc, 'f', 3),
                             QString::number(curves.average_precision, 'f', 3)));
        }
        roc_->show_chart(roc, style);
        precision_->show_chart(precision, style);
    }

    void show_suspects() {
        constexpr std::size_t most_suspects = 200;
        constexpr std::size_t most_columns = 60;
        const MethodComparison& comparison = result_->comparison;
        const Answers& answers = comparison.of(Method::plml).answers;
        const Dataset& scored = scored_table(result_->project, comparison.options);
        suspect_positions_ = suspect_labels(comparison, most_suspects);
        std::vector<Column> columns = columns_of(scored.schema);
        columns.resize(result_->rows_are_gone ? 0 : std::min(columns.size(), most_columns));
        QStringList headings{"Row", "Label", "Its probability", "PLML says"};
        for (const Column& column : columns) headings << to_qt(printable(column.name));
        suspects_->setColumnCount(static_cast<int>(headings.size()));
        suspects_->setHorizontalHeaderLabels(headings);
        std::vector<QStringList> lines;
        for (const int i : suspect_positions_) {
            const std::string ids = scored.id_text(comparison.rows[i]);
            lines.push_back(
                {to_qt(std::to_string(comparison.rows[i]) + (ids.empty() ? "" : " (" + ids + ")")),
                 to_qt(printable(comparison.classes[comparison.labels[i]])),
                 answers.probabilities(i, comparison.labels[i]) < 0.001
                     ? "under 0.1%"
                     : percent_text(answers.probabilities(i, comparison.labels[i])),
                 to_qt(printable(comparison.classes[answers.classes[i]]))});
            const Index row =
                std::ranges::find(scored.row_numbers, comparison.rows[i]) - scored.row_numbers.begin();
            for (const Column& column : columns)
                lines.back() << (row < scored.size()
                                     ? to_qt(column.cell_text(scored.schema, scored.values.row(row)))
                                     : "");
        }
        fill_table(*suspects_, lines);
    }

    /// By their positions among the comparison's rows.
    void select(const std::vector<int>& positions) {
        const MethodComparison& comparison = result_->comparison;
        std::vector<int> ids = gather(comparison.rows, positions);
        for (int& id : ids)
            id += comparison.options.on_test_rows && result_->project.test ? test_row_offset : 0;
        session_.send(&ViewState::select, ids);
    }

    QtSession& session_;
    HeatMap* confusion_ = new HeatMap("Confusion matrix");
    QTableWidget* classes_ = row_table("Scores by class", {"Class", "Rows", "Recall", "Precision", "F1"});
    QLabel* areas_ = named("areas", plain_label({}, true));
    LineChart* roc_ = new LineChart;
    LineChart* precision_ = new LineChart;
    QTableWidget* suspects_ = row_table("Suspect labels", {});
    std::shared_ptr<const ComparedProject> result_;
    int method_ = 0;
    std::vector<int> suspect_positions_;
};

ComparePage::ComparePage(QtSession& session)
    : SessionWidget(session),
      verdict_(named("verdict", plain_label())),
      notes_(plain_label({}, true)),
      table_(row_table("Methods", {"Accuracy", "Balanced", "Gain of PLML (95% interval)"})),
      details_(new MethodDetails(session)),
      report_(push_button("Export a Report…", [this] { emit report_requested(); })),
      answers_(push_button(
          "Export the Answers…", [this] { emit answers_requested(); },
          "Each row's answers from models that never saw it, with its ids.")) {
    make_bold(verdict_);
    table_->verticalHeader()->show();

    table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
    table_->horizontalHeader()->setDefaultSectionSize(fontMetrics().horizontalAdvance("Balanced") + 14);
    table_->horizontalHeaderItem(1)->setToolTip(
        "The mean of each class's accuracy, so that rare classes count as much.");
    table_->horizontalHeaderItem(2)->setToolTip(
        "<qt>PLML's score less this one, in percentage points. It is better or worse only if the interval "
        "leaves out 0.</qt>");
    QLayout* options = option_controls();
    QLayout* start = row_of({{job_row(session, "Compare", [this] { return make_job(); }), 1}, tune_});
    setLayout(column_of(
        {options, start, verdict_, table_, notes_, {details_, 1}, row_of({Stretch{1}, answers_, report_})},
        {9, 6, 9, 4}, 4));
    connect(table_, &QTableWidget::itemSelectionChanged, this, &ComparePage::show_details);
    session.follow(changed::opened, this, [this] { show_result(saved_result(true)); });
    session.follow(changed::project, this, [this] {
        const auto saved = frame().in_gesture ? nullptr : saved_result(false);
        saved ? show_result(saved) : refresh();
    });
    session.follow(changed::view, this, [this] {
        if (!result_ && isVisible()) refresh();
    });
    show_result(saved_result(true));
}

QLayout* ComparePage::option_controls() {
    const auto count_box = [](const QString& name, int low, int value) {
        auto* box = new QSpinBox;
        box->setAccessibleName(name);
        box->setPrefix(name + ": ");
        box->setRange(low, 100);
        box->setValue(value);
        return box;
    };
    basis_ = drop_down("Score on", {"Cross-validate on all rows", "Score on held-out or test rows"});
    folds_ = count_box("Folds", 2, 10);
    repeats_ = count_box("Repeats", 1, 1);
    tune_ = new QCheckBox("Tune every method");
    tune_->setToolTip(
        "<qt>Each method searches its own settings within each training part. Fairer, and far slower.</qt>");
    connect(basis_, &QComboBox::currentIndexChanged, this, [this](int choice) {
        folds_->setEnabled(choice == 0);
        repeats_->setEnabled(choice == 0);
    });
    return row_of({basis_, folds_, repeats_, Stretch()});
}

Worker::Job ComparePage::make_job() {
    const ComparisonOptions options{
        basis_->currentIndex() == 1, folds_->value(), repeats_->value(), tune_->isChecked(), {},
        frame().view.methods};
    return [this, options, project = frame().project](const Worker::Context& context) {
        context.publish([this, result = std::make_shared<ComparedProject>(ComparedProject{
                                   project, compare_methods(project, options, context.until_newer_job)})] {
            session_.send(&RunLog::add_comparison, result->project, result->comparison);
            show_result(result);
        });
    };
}

void ComparePage::show_result(std::shared_ptr<const ComparedProject> result) {
    result_ = std::move(result);
    if (!result_) {
        refresh();
        return;
    }
    const MethodComparison& comparison = result_->comparison;
    QStringList titles;
    for (const Outcome* outcome : comparison.outcomes()) titles << to_qt(outcome->title);
    list_methods(titles);
    refresh();
    table_->selectRow(static_cast<int>(&comparison.of(Method::plml) - comparison.methods.data()));
}

std::shared_ptr<const ComparedProject> ComparePage::saved_result(bool of_any_run) const {
    const Project& project = frame().project;
    const Run* found = nullptr;
    for (const Run& run : *frame().runs) {
        if (!run.details) continue;
        if (is_run_of(run, project))
            return std::make_shared<ComparedProject>(ComparedProject{project, *run.details});
        found = &run;
    }
    if (!found || !of_any_run) return nullptr;
    const Project then = with_run(project, *found);
    return std::make_shared<ComparedProject>(
        ComparedProject{then, *found->details, !is_run_of(*found, then)});
}

void ComparePage::list_methods(const QStringList& titles) {
    table_->clearContents();
    table_->setRowCount(static_cast<int>(titles.size()));
    table_->setVerticalHeaderLabels(titles);
    table_->setFixedHeight(table_->horizontalHeader()->sizeHint().height() +
                           table_->rowCount() * table_->verticalHeader()->defaultSectionSize() + 4);
}

void ComparePage::show_table(const MethodComparison& comparison) {
    table_->horizontalHeaderItem(2)->setText(to_qt(comparison.gain_heading()));
    const Index rows = comparison.methods.front().confusion.rows();
    for (int line = 0; const Outcome* outcome : comparison.outcomes()) {
        QStringList cells{percent_text(outcome->confusion.accuracy(), rows),
                          percent_text(outcome->confusion.balanced_accuracy(), rows)};
        if (const auto& gain = outcome->plml_gain) {
            const bool decided = comparison.unfairness.empty() && gain->verdict() != Verdict::undecided;
            cells << to_qt(difference_text(*gain)).remove(" points") +
                         (decided ? ": " + to_qt(verdict_name(gain->verdict())) : "");
        }
        for (int column = 0; column < cells.size(); ++column) {
            auto* item = new QTableWidgetItem(cells[column]);
            if (column < 2) item->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
            item->setToolTip(QString("It took %1 s.").arg(outcome->seconds, 0, 'f', 2));
            table_->setItem(line, column, item);
        }
        ++line;
    }
}

void ComparePage::show_details() {
    const int methods = result_ ? static_cast<int>(result_->comparison.outcomes().size()) : 1;
    details_->show_method(result_, std::clamp(table_->currentRow(), 0, methods - 1));
}

void ComparePage::refresh() {
    report_->setEnabled(result_ && !result_->rows_are_gone);
    answers_->setEnabled(result_ && !result_->rows_are_gone);
    show_details();
    if (!result_) {
        MethodSet methods = frame().view.methods;
        methods.insert(Method::plml);
        QStringList titles;
        for (const Method method : compared_methods(methods, frame().project.settings.method))
            titles << to_qt(method_title(method));
        for (const Yardstick& yardstick : yardsticks) titles << to_qt(yardstick.title);
        list_methods(titles);
        verdict_->setText("Is the model good enough, and which labels are doubtful?");
        notes_->setText(
            "Compare scores PLML, with the current settings, beside other methods and three yardsticks, all "
            "on the same splits.");
        return;
    }
    const MethodComparison& comparison = result_->comparison;
    show_table(comparison);
    const bool stale = result_->rows_are_gone || result_->project != frame().project;
    verdict_->setText((stale ? "Before the data or settings changed: " : "") +
                      to_qt(overall_verdict(comparison)));
    const auto& test = result_->project.test;
    const std::string unused =
        test && !comparison.options.on_test_rows
            ? "The " + counted(test->size(), "test row") +
                  " in the main window's scores played no part; the box at the top can choose them. "
            : "";
    notes_->setText("Measured on " + to_qt(comparison_basis(comparison) + ". " + unused) +
                    to_qt(text_of(comparison.warnings).substr(comparison.unfairness.size())));
}

}  // namespace plml
