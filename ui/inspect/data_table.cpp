#include "ui/inspect/data_table.h"

#include "core/base/text.h"
#include "core/tables/export/csv.h"
#include "ui/inspect/rows_model.h"
#include "ui/kit/widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QScopedValueRollback>
#include <set>
#include <unordered_set>
#include <utility>

namespace plml {

DataTable::DataTable(QtSession& session)
    : session_(session), rows_(new RowsModel(this)), worker_(session.executor()) {
    setAccessibleName("Data table");
    setModel(rows_);
    setSelectionBehavior(SelectRows);
    setAlternatingRowColors(true);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setWordWrap(false);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setResizeContentsPrecision(30);
    horizontalHeader()->setMaximumSectionSize(320);
    horizontalHeader()->setSortIndicator(0, Qt::AscendingOrder);
    setSortingEnabled(true);
    connect(rows_, &QAbstractItemModel::modelReset, this, [this] {
        shown_selection_.clear();
        // Of a wide table only the first, since each is measured by its cells.
        for (int column = 0; column < std::min(rows_->columnCount({}), 40) && !session_.frame().in_gesture;
             ++column)
            resizeColumnToContents(column);
        // The columns are sized by their first rows, whose numbers are the shortest.
        setColumnWidth(0, fontMetrics().horizontalAdvance(rows_->longest_row_title() + "000"));
        const auto snapshot = session_.frame().shown;
        const int lines = rows_->rowCount({});
        for (int column = 1;
             snapshot && lines > 0 && column <= std::ssize(snapshot->placed->schema.id_columns); ++column) {
            const int last =
                fontMetrics().horizontalAdvance(rows_->index(lines - 1, column).data().toString() + "000");
            setColumnWidth(column, std::max(columnWidth(column), std::min(last, 320)));
        }
        show_selection();
    });
    session.follow(changed::shown | changed::view, this, &DataTable::refresh);
}

void DataTable::showEvent(QShowEvent* event) {
    QTableView::showEvent(event);
    refresh();
}

void DataTable::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy)) {
        copy_selected_rows();
    } else {
        QTableView::keyPressEvent(event);
    }
}

void DataTable::copy_selected_rows() const {
    std::set<int> lines;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int line = range.top(); line <= range.bottom(); ++line) lines.insert(line);
    }
    if (lines.empty()) return;
    std::string text;
    const auto add_line = [&](const std::function<QVariant(int)>& cell) {
        for (int column = 0, columns = rows_->columnCount({}); column < columns; ++column)
            text += csv_text(cell(column).toString().toStdString()) + (column + 1 < columns ? "\t" : "\n");
    };
    add_line([&](int column) { return rows_->headerData(column, Qt::Horizontal, Qt::DisplayRole); });
    for (const int line : lines)
        add_line([&](int column) { return rows_->data(rows_->index(line, column), Qt::EditRole); });
    QApplication::clipboard()->setText(to_qt(text));
}

void DataTable::refresh() {
    auto snapshot = isVisible() ? session_.frame().shown : nullptr;
    const auto whole = snapshot ? snapshot->placed->whole : nullptr;
    if (unanswered_ && unanswered_->placed != whole) unanswered_ = nullptr;
    if (whole && !unanswered_) unanswered_ = std::make_shared<Snapshot>(Snapshot{snapshot->project, whole});
    if (whole) snapshot = unanswered_;
    rows_->show_snapshot(snapshot, session_.frame().view.baseline);
    show_selection();
    const auto fit = snapshot && snapshot->finished ? snapshot->fit() : nullptr;
    if (std::exchange(asked_, fit) == fit || !fit) return;
    worker_.submit([this, fit, placed = snapshot->placed](const Worker::Context& context) {
        context.publish([this, fit, found = confidences(*fit, *placed, context.until_newer_job)] {
            rows_->show_confidences(fit, found);
        });
    });
}

QWidget* DataTable::with_filter() {
    auto* filter = new QLineEdit;
    filter->setAccessibleName("Filter the rows");
    filter->setPlaceholderText(
        "Filter by any text, by wrong, or as in probability < 0.7. A comma joins conditions.");
    filter->setClearButtonEnabled(true);
    auto* count = new QLabel;
    QPushButton* select = named("select filtered", push_button("Select These", [this] { selectAll(); }));
    connect(filter, &QLineEdit::textChanged, rows_, &RowsModel::set_filter);
    connect(rows_, &QAbstractItemModel::modelReset, count,
            [this, count] { count->setText(to_qt(counted(rows_->rowCount({}), "row"))); });
    session_.follow(changed::opened, filter, &QLineEdit::clear);
    auto* whole = new QWidget;
    auto* grid = new QGridLayout(whole);
    grid->setContentsMargins(2, 2, 2, 0);
    grid->setVerticalSpacing(2);
    grid->addWidget(filter, 0, 0);
    grid->addWidget(count, 0, 1);
    grid->addWidget(select, 0, 2);
    grid->addWidget(this, 1, 0, 1, 3);
    return whole;
}

void DataTable::show_selection() {
    const std::vector<int>& ids = session_.frame().view.selection;
    if (std::exchange(shown_selection_, ids) == ids) return;
    const std::unordered_set<int> wanted(ids.begin(), ids.end());
    const int lines = rows_->rowCount({});
    QItemSelection selection;
    for (int line = 0; line < lines; ++line) {
        const int first = line;
        while (line < lines && wanted.contains(rows_->id_at(line))) ++line;
        if (line > first)
            selection.select(rows_->index(first, 0), rows_->index(line - 1, rows_->columnCount({}) - 1));
    }
    const QScopedValueRollback guard(syncing_, true);
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    if (!selection.empty()) scrollTo(selection.front().topLeft());
}

void DataTable::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QTableView::selectionChanged(selected, deselected);
    if (syncing_) return;
    shown_selection_.clear();
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int line = range.top(); line <= range.bottom(); ++line)
            shown_selection_.push_back(rows_->id_at(line));
    }
    session_.send(&ViewState::select, shown_selection_);
}

}  // namespace plml
