#include "ui/analyse/compare_page.h"

#include "core/base/text.h"
#include "ui/kit/tables.h"
#include "ui/kit/texts.h"
#include "ui/kit/widgets.h"

#include <QHeaderView>

namespace plml {

ComparePage::ComparePage(QtSession& session)
    : SessionWidget(session),
      verdict_(named("verdict", plain_label())),
      notes_(plain_label({}, true)),
      table_(row_table(
          "Methods", {"Accuracy", "Balanced", "Seconds", "Gain of PLML (95% interval)", "Verdict for PLML"})),
      details_(new MethodDetails(session)),
      report_(push_button("Export a Report…", [this] { emit report_requested(); })),
      answers_(push_button(
          "Export the Answers…", [this] { emit answers_requested(); },
          "Each row's answers from models that never saw it, with its ids.")) {
    make_bold(verdict_);
    table_->verticalHeader()->show();

    table_->horizontalHeader()->setDefaultSectionSize(fontMetrics().horizontalAdvance("Accuracy") * 3 / 2);
    table_->setColumnWidth(3, fontMetrics().horizontalAdvance("+00.0 points (+00.0 to +00.0)") + 30);
    QLayout* buttons =
        row_of({{new JobRow(session, "Compare", [this] { return make_job(); }), 1}, answers_, report_});
    setLayout(column_of({option_controls(), buttons, verdict_, notes_, table_, {details_, 1}}));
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
    basis_ = drop_down("Score on", {"Cross-validate on all rows", "Score on the held-out or test rows"});
    folds_ = count_box("Folds", 2, 10);
    repeats_ = count_box("Repeats", 1, 1);
    tune_ = new QCheckBox("Tune every method");
    tune_->setToolTip(
        "<qt>Each method searches its own settings within each training part. Fairer, and far slower.</qt>");
    connect(basis_, &QComboBox::currentIndexChanged, this, [this](int choice) {
        folds_->setEnabled(choice == 0);
        repeats_->setEnabled(choice == 0);
    });
    return row_of({basis_, folds_, repeats_, tune_, Stretch()});
}

Worker::Job ComparePage::make_job() {
    const ComparisonOptions options{
        basis_->currentIndex() == 1, folds_->value(), repeats_->value(), tune_->isChecked(), {},
        frame().view.methods};
    return [this, options, project = frame().project](const Worker::Context& context) {
        context.publish([this, result = std::make_shared<Result>(Result{
                                   project, compare_methods(project, options, context.until_newer_job)})] {
            session_.send(&RunLog::add_comparison, result->project, result->comparison);
            show_result(result);
        });
    };
}

void ComparePage::show_result(std::shared_ptr<const Result> result) {
    result_ = std::move(result);
    if (!result_) {
        refresh();
        return;
    }
    const MethodComparison& comparison = result_->comparison;
    list_methods(compared_methods(comparison.options.methods, result_->project.settings.method));
    refresh();
    table_->selectRow(static_cast<int>(&comparison.of(Method::plml) - comparison.methods.data()));
}

std::shared_ptr<const ComparePage::Result> ComparePage::saved_result(bool of_any_run) const {
    const Project& project = frame().project;
    const Run* found = nullptr;
    for (const Run& run : *frame().runs) {
        if (!run.details) continue;
        if (is_run_of(run, project)) return std::make_shared<Result>(Result{project, *run.details});
        found = &run;
    }
    if (!found || !of_any_run) return nullptr;
    const Project then = with_run(project, *found);
    return std::make_shared<Result>(Result{then, *found->details, !is_run_of(*found, then)});
}

void ComparePage::list_methods(const std::vector<Method>& methods) {
    QStringList titles;
    for (const Method method : methods) titles << to_qt(method_title(method));
    titles << "Commonest class";
    table_->clearContents();
    table_->setRowCount(static_cast<int>(titles.size()));
    table_->setVerticalHeaderLabels(titles);
    table_->setFixedHeight(table_->horizontalHeader()->sizeHint().height() +
                           table_->rowCount() * table_->verticalHeader()->defaultSectionSize() + 4);
}

void ComparePage::show_table(const MethodComparison& comparison) {
    const auto put = [&](int row, const QStringList& cells) {
        for (int column = 0; column < cells.size(); ++column) {
            auto* item = new QTableWidgetItem(cells[column]);
            if (column < 3) item->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
            table_->setItem(row, column, item);
        }
    };
    table_->horizontalHeaderItem(3)->setText(to_qt(comparison.gain_heading()));
    int line = 0;
    const Index rows = comparison.methods.front().confusion.rows();
    for (const MethodResult& result : comparison.methods) {
        QStringList cells{percent_text(result.confusion.accuracy(), rows),
                          percent_text(result.confusion.balanced_accuracy(), rows),
                          QString::number(result.seconds, 'f', 2)};
        if (const auto& gain = result.plml_gain)
            cells << to_qt(difference_text(*gain)) << to_qt(comparison.verdict_words(*gain));
        put(line++, cells);
    }
    put(line, {percent_text(comparison.majority_rate, rows)});
}

void ComparePage::show_details() {
    const int methods = result_ ? static_cast<int>(result_->comparison.methods.size()) : 1;
    details_->show_method(result_, std::clamp(table_->currentRow(), 0, methods - 1));
}

void ComparePage::refresh() {
    report_->setEnabled(result_ && !result_->rows_are_gone);
    answers_->setEnabled(result_ && !result_->rows_are_gone);
    show_details();
    if (!result_) {
        MethodSet methods = frame().view.methods;
        methods.insert(Method::plml);
        list_methods(compared_methods(methods, frame().project.settings.method));
        verdict_->setText("Do local metrics help on this data?");
        notes_->setText("The methods are trained and scored on the same splits, with the current settings.");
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
                  " in the main window's scores played no part; the first box above can choose them. "
            : "";
    notes_->setText("Measured on " + to_qt(comparison_basis(comparison) + ". " + unused) +
                    to_qt(text_of(comparison.warnings).substr(comparison.unfairness.size())));
}

}  // namespace plml
