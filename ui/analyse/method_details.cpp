#include "ui/analyse/method_details.h"

#include "core/base/text.h"
#include "core/evaluate/scores.h"
#include "ui/kit/tables.h"
#include "ui/kit/texts.h"
#include "ui/kit/widgets.h"

namespace plml {

MethodDetails::MethodDetails(QtSession& session)
    : session_(session),
      confusion_(new HeatMap("Confusion matrix")),
      classes_(row_table("Scores by class", {"Class", "Rows", "Recall", "Precision", "F1"})),
      areas_(named("areas", plain_label({}, true))),
      roc_(new LineChart),
      precision_(new LineChart),
      suspects_(row_table("Suspect labels", {"Row", "Label", "Probability of that label", "PLML says"})) {
    setAccessibleName("Details of the chosen method");
    confusion_->setToolTip("Click a cell to select its rows. With repeats, those of the first one.");
    suspects_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    addTab(confusion_, "Confusion");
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

QWidget* MethodDetails::class_page() {
    roc_->setAccessibleName("ROC curve");
    precision_->setAccessibleName("Precision and recall");
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->addWidget(classes_, 0, 0, 2, 1);
    grid->addWidget(areas_, 0, 1, 1, 2);
    grid->addWidget(roc_, 1, 1);
    grid->addWidget(precision_, 1, 2);
    grid->setRowStretch(1, 1);
    for (int column = 0; column < 3; ++column) grid->setColumnStretch(column, column == 0 ? 5 : 3);
    return page;
}

void MethodDetails::select(const std::vector<int>& positions) {
    const MethodComparison& comparison = result_->comparison;
    std::vector<int> ids = gather(comparison.rows, positions);
    for (int& id : ids) id += comparison.options.on_test_rows && result_->project.test ? test_row_offset : 0;
    session_.send(&ViewState::select, ids);
}

void MethodDetails::show_method(std::shared_ptr<const ComparedProject> result, int method) {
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
    classes_->selectRow(same_result && chosen_class >= 0 ? chosen_class : rarest_class(chosen().confusion));
    if (!same_result) show_suspects();
}

void MethodDetails::show_confusion() {
    const Matrix counts = chosen().confusion.counts();
    QStringList names;
    for (const std::string& name : result_->comparison.classes) names << to_qt(printable(name));
    // The square root lets a few errors show beside many right answers.
    const Matrix shades = (counts.array().colwise() / counts.rowwise().sum().array().max(1)).sqrt();
    const auto text = [counts](Index row, Index column) {
        return QString::number(static_cast<qint64>(counts(row, column)));
    };
    confusion_->show_content(
        {shades, text, names, names, "True class", "Predicted by " + to_qt(method_title(chosen().method))},
        session_.style().palette);
}

void MethodDetails::show_classes() {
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

void MethodDetails::show_curves() {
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
                    .arg(to_qt(method_title(chosen().method)),
                         to_qt(in_quotes(result_->comparison.classes[label])),
                         QString::number(curves.auc, 'f', 3),
                         QString::number(curves.average_precision, 'f', 3)));
    }
    roc_->show_chart(roc, style);
    precision_->show_chart(precision, style);
}

void MethodDetails::show_suspects() {
    constexpr std::size_t most_suspects = 200;
    const MethodComparison& comparison = result_->comparison;
    const Answers& answers = comparison.of(Method::plml).answers;
    const Dataset& scored = scored_table(result_->project, comparison.options);
    suspect_positions_ = suspect_labels(comparison, most_suspects);
    std::vector<QStringList> lines;
    for (const int i : suspect_positions_) {
        const std::string ids = scored.id_text(comparison.rows[i]);
        lines.push_back({to_qt(std::to_string(comparison.rows[i]) + (ids.empty() ? "" : " (" + ids + ")")),
                         to_qt(printable(comparison.classes[comparison.labels[i]])),
                         short_number(answers.probabilities(i, comparison.labels[i]), 2),
                         to_qt(printable(comparison.classes[answers.classes[i]]))});
    }
    fill_table(*suspects_, lines);
}

}  // namespace plml
