#include "ui/panels/data_table.h"

#include "core/base/text.h"
#include "core/io/export/tables.h"
#include "ui/style/texts.h"
#include "ui/widgets/widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <numeric>
#include <set>
#include <unordered_set>
#include <utility>

namespace plml {

/// Reads straight from the snapshot, so that millions of rows cost only their order.
class RowsModel final : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    int rowCount(const QModelIndex& /*parent*/) const override { return static_cast<int>(order_.size()); }
    int columnCount(const QModelIndex& /*parent*/) const override {
        return snapshot_ ? first_feature + static_cast<int>(placed().schema.features.size()) : 0;
    }
    int id_at(int line) const { return placed().ids[order_[line]]; }

    void show_snapshot(std::shared_ptr<const Snapshot> snapshot, Method baseline) {
        if (snapshot == snapshot_ && baseline == baseline_) return;
        const bool same_rows = snapshot && snapshot_ && snapshot->placed == snapshot_->placed;
        if (!same_rows) beginResetModel();
        snapshot_ = std::move(snapshot);
        baseline_ = baseline;
        if (same_rows) {
            emit dataChanged(index(0, predicted), index(rowCount({}) - 1, outcome));
            emit headerDataChanged(Qt::Horizontal, outcome, outcome);
            return;
        }

        order_.assign(snapshot_ ? placed().size() : 0, 0);
        if (snapshot_) arrange();
        endResetModel();
    }

    void sort(int column, Qt::SortOrder direction) override {
        beginResetModel();
        sorted_by_ = column;
        descending_ = direction == Qt::DescendingOrder;
        if (snapshot_) arrange();
        endResetModel();
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || role != Qt::DisplayRole || !snapshot_) return {};
        if (section >= first_feature) return to_qt(placed().schema.features[section - first_feature].name());
        return QStringList{"Row", "Part", to_qt(placed().schema.label), "Predicted",
                           "Against " + to_qt(method_title(baseline_))}[section];
    }

    QVariant data(const QModelIndex& cell, int role) const override {
        if (role == Qt::TextAlignmentRole && cell.column() >= first_feature)
            return int{Qt::AlignRight | Qt::AlignVCenter};
        if (role != Qt::DisplayRole && role != Qt::EditRole) return {};
        const int row = order_[cell.row()];
        const auto class_name = [&](int code) {
            return code < 0 ? QString() : to_qt(printable(placed().schema.classes[code]));
        };
        switch (cell.column()) {
            case number: return row_title(placed().ids[row]);
            case part: return row < placed().training_rows ? "training" : "held out";
            case label: return class_name(placed().labels[row]);
            case predicted: return class_name(answer(row, snapshot_->fit()));
            case outcome:
                return QStringList{"broken", "fixed", "both wrong", "both right", ""}[outcome_of(row)];
            default: return value_text(value(row, cell.column()), role == Qt::DisplayRole);
        }
    }

private:
    enum Column { number, part, label, predicted, outcome, first_feature };

    /// What people type is shown whole, and what was computed is rounded.
    static QString value_text(double value, bool shortened) {
        if (std::isnan(value)) return "missing";
        const QString exact = to_qt(number_text(value));
        return shortened && exact.size() > 13 && value != std::floor(value) ? short_number(value, 6) : exact;
    }

    const PlacedRows& placed() const { return *snapshot_->placed; }

    int answer(int row, const std::shared_ptr<const Fit>& fit) const {
        return row >= placed().training_rows && fit && !fit->predicted.empty()
                   ? fit->predicted[row - placed().training_rows]
                   : -1;
    }

    int outcome_of(int row) const {
        const int own = answer(row, snapshot_->fit());
        const int other = answer(row, snapshot_->fit(baseline_));
        if (own < 0 || other < 0) return 4;
        const bool right = own == placed().labels[row];
        return (right == (other == placed().labels[row]) ? 2 : 0) + (right ? 1 : 0);
    }

    /// What a column sorts by.
    double value(int row, int column) const {
        switch (column) {
            case number: return placed().ids[row] < 0 ? 4e9 - placed().ids[row] : placed().ids[row];
            case part: return row >= placed().training_rows;
            case label: return placed().labels[row];
            case predicted: return answer(row, snapshot_->fit());
            case outcome: return outcome_of(row);
            default: return placed().values(row)[column - first_feature];
        }
    }

    void arrange() {
        const int column = sorted_by_ >= 0 && sorted_by_ < columnCount({}) ? sorted_by_ : number;
        std::vector<double> keys(order_.size());
        for (int row = 0; row < std::ssize(keys); ++row) {
            const double key = value(row, column);
            keys[row] = descending_ ? -key : key;
            if (std::isnan(key)) keys[row] = HUGE_VAL;
        }
        std::iota(order_.begin(), order_.end(), 0);
        std::ranges::stable_sort(order_, {}, [&](int row) { return keys[row]; });
    }

    std::shared_ptr<const Snapshot> snapshot_;
    Method baseline_ = Method::euclidean;

    Rows order_;
    int sorted_by_ = number;
    bool descending_ = false;
};

DataTable::DataTable(Workspace& workspace, QWidget* parent)
    : QTableView(parent), workspace_(workspace), rows_(new RowsModel(this)) {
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
        if (rows_->columnCount({}) < 100 && !workspace_.document.in_gesture()) resizeColumnsToContents();
        show_selection();
    });
    connect(&workspace, &Workspace::shown_changed, this, &DataTable::refresh);
    connect(&workspace.document, &Document::view_changed, this, &DataTable::refresh);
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
    rows_->show_snapshot(isVisible() ? workspace_.shown() : nullptr, workspace_.document.view().baseline);
    show_selection();
}

void DataTable::show_selection() {
    const std::vector<int>& ids = workspace_.document.view().selection;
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
    workspace_.document.change_view(&ViewState::select, shown_selection_);
}

}  // namespace plml
