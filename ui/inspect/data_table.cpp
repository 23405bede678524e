#include "core/base/text.h"
#include "core/data/columns.h"
#include "core/live/snapshot.h"
#include "core/tables/export/csv.h"
#include "ui/inspect/inspect.h"
#include "ui/kit/texts.h"
#include "ui/kit/theme.h"
#include "ui/kit/widgets.h"

#include <QAbstractTableModel>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QTableView>
#include <numeric>
#include <set>
#include <unordered_set>
#include <utility>

namespace plml {
namespace {

/// Besides the ids and the table's own.
constexpr int fixed_columns = 6;

bool compares_so(double value, const QString& sign, double bound) {
    return (sign.contains('<') && value < bound) || (sign.contains('>') && value > bound) ||
           (sign.contains('=') && value == bound);
}

/// The data table's cells. It reads straight from the snapshot, so that millions of rows cost only their
/// order.
class RowsModel final : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    int rowCount(const QModelIndex& /*parent*/) const override { return static_cast<int>(order_.size()); }

    int columnCount(const QModelIndex& /*parent*/) const override {
        return snapshot_ ? fixed_columns + id_count() + static_cast<int>(columns_.size()) : 0;
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || role != Qt::DisplayRole || !snapshot_) return {};
        const Schema& schema = placed().schema;
        const auto [field, which] = place_of(section);
        if (field == Field::own) return to_qt(printable(columns_[which].name));
        if (field == Field::id) return to_qt(schema.id_columns[which]);
        return QStringList{"Row",
                           "",
                           "Part",
                           to_qt(schema.label),
                           "Predicted",
                           "Probability",
                           "Against " + to_qt(method_title(baseline_))}[static_cast<int>(field)];
    }

    QVariant data(const QModelIndex& cell, int role) const override {
        const Place place = place_of(cell.column());
        if (role == Qt::TextAlignmentRole && is_numeric(place)) return int{Qt::AlignRight | Qt::AlignVCenter};
        if (role != Qt::DisplayRole && role != Qt::EditRole) return {};
        return text(order_[cell.row()], place, role == Qt::DisplayRole);
    }

    void sort(int column, Qt::SortOrder direction) override {
        sorted_by_ = std::max(column, 0);
        descending_ = direction == Qt::DescendingOrder;
        set_filter(filter_);
    }

    int id_at(int line) const { return placed().ids[order_[line]]; }

    /// The widest text of the first column.
    QString longest_row_title() const {
        if (!snapshot_ || placed().size() == 0) return {};
        const auto [lowest, highest] = std::ranges::minmax(placed().ids);
        return std::ranges::max({row_title(lowest), row_title(highest),
                                 row_title(static_cast<int>(placed().training_table->size()))},
                                {}, &QString::size);
    }

    void show_snapshot(std::shared_ptr<const Snapshot> snapshot, Method baseline) {
        if (snapshot == snapshot_ && baseline == baseline_) return;
        const bool same_rows =
            snapshot && snapshot_ && snapshot->placed == snapshot_->placed && filter_.isEmpty();
        if (!snapshot || !snapshot_ || snapshot->fit() != snapshot_->fit()) confidences_ = Vector();
        if (!same_rows) beginResetModel();
        snapshot_ = std::move(snapshot);
        if (snapshot_) columns_ = columns_of(placed().schema);
        baseline_ = baseline;
        if (same_rows) {
            emit dataChanged(index(0, 0), index(rowCount({}) - 1, fixed_columns + id_count() - 1));
            emit headerDataChanged(Qt::Horizontal, 0, fixed_columns + id_count() - 1);
            return;
        }
        arrange();
        endResetModel();
    }

    /// For each placed row, the probability of the class that `fit` gave it, or NaN.
    void show_confidences(const std::shared_ptr<const Fit>& fit, Vector confidences) {
        if (!snapshot_ || snapshot_->fit() != fit) return;
        confidences_ = std::move(confidences);
        if (!filter_.isEmpty() || place_of(sorted_by_).field == Field::confidence) set_filter(filter_);
        emit dataChanged(index(0, 0), index(rowCount({}) - 1, fixed_columns + id_count() - 1));
    }

    /// Keeps the rows that meet all conditions, which are between commas. Each is a text to find in any
    /// column
    /// of words, or it compares a column, as in "mass > 4000" or "sex = male".
    void set_filter(const QString& filter) {
        beginResetModel();
        filter_ = filter.trimmed();
        arrange();
        endResetModel();
    }

private:
    /// The id columns come after the first.
    enum class Field { number, id, part, label, predicted, confidence, outcome, own };
    struct Place {
        Field field;
        int index = 0;  ///< Among the id columns, or the table's own.
    };

    const PlacedRows& placed() const { return *snapshot_->placed; }
    int id_count() const { return static_cast<int>(placed().schema.id_columns.size()); }

    Place place_of(int column) const {
        if (column == 0) return {Field::number};
        if (column <= id_count()) return {Field::id, column - 1};
        const int after_ids = column - id_count();
        return after_ids < fixed_columns ? Place{static_cast<Field>(after_ids + 1)}
                                         : Place{Field::own, after_ids - fixed_columns};
    }

    bool is_numeric(Place place) const {
        return place.field == Field::confidence ||
               (place.field == Field::own && !columns_[place.index].holds_words(placed().schema));
    }

    static int answer(int row, const std::shared_ptr<const Fit>& fit) {
        return fit ? fit->answer_for(row).value_or(no_label) : no_label;
    }

    int outcome_of(int row) const {
        const int own = answer(row, snapshot_->fit());
        const int other = answer(row, snapshot_->fit(baseline_));
        if (own < 0 || other < 0) return 4;
        const bool right = own == placed().labels[row];
        return (right == (other == placed().labels[row]) ? 2 : 0) + (right ? 1 : 0);
    }

    /// What a column sorts by, unless it is of ids.
    double value(int row, Place place) const {
        switch (place.field) {
            case Field::part: return row >= placed().training_rows;
            case Field::label: return placed().labels[row];
            case Field::predicted: return answer(row, snapshot_->fit());
            case Field::confidence: return confidences_.size() > 0 ? confidences_[row] : std::nan("");
            case Field::outcome: return outcome_of(row);
            case Field::own: {
                const Column& column = columns_[place.index];
                if (!column.is_category) return placed().values(row)[column.features.front()];
                const std::optional<int> level = column.level_in(placed().values(row));
                return level ? *level : std::nan("");
            }
            default: return placed().ids[row] < 0 ? 4e9 - placed().ids[row] : placed().ids[row];
        }
    }

    QString text(int row, Place place, bool shortened) const {
        const double number = value(row, place);
        switch (place.field) {
            case Field::number: return row_title(placed().ids[row]);
            case Field::id:
                return to_qt(printable(placed().id_cell(row, placed().schema.id_columns[place.index])));
            case Field::part: return row < placed().training_rows ? "training" : "held out";
            case Field::label:
            case Field::predicted:
                return number < 0 ? QString()
                                  : to_qt(printable(placed().schema.classes[static_cast<int>(number)]));
            case Field::confidence: return std::isnan(number) ? QString() : QString::number(number, 'f', 3);
            case Field::outcome:
                return QStringList{"broken", "fixed", "both wrong", "both right", ""}[outcome_of(row)];
            default:
                return to_qt(shortened || !is_numeric(place) || std::isnan(number)
                                 ? columns_[place.index].cell_text(placed().schema, placed().values(row))
                                 : number_text(number));
        }
    }

    std::function<bool(int row)> condition(const QString& wording) const;

    void arrange() {
        order_.resize(snapshot_ ? placed().size() : 0);
        if (!snapshot_) return;
        std::iota(order_.begin(), order_.end(), 0);
        for (const QString& wording : filter_.split(',', Qt::SkipEmptyParts))
            std::erase_if(order_, std::not_fn(condition(wording.trimmed())));
        const Place place = place_of(sorted_by_ < columnCount({}) ? sorted_by_ : 0);
        if (place.field == Field::id) {
            const auto key = [&](int row) {
                const std::string_view cell = placed().id_cell(row, placed().schema.id_columns[place.index]);
                return std::pair(parse_number(cell).value_or(HUGE_VAL), cell);
            };
            std::ranges::stable_sort(
                order_, [&](int a, int b) { return descending_ ? key(b) < key(a) : key(a) < key(b); });
            return;
        }
        std::vector<double> keys(placed().size());
        for (const int row : order_) {
            const double key = value(row, place);
            keys[row] = descending_ ? -key : key;
            if (std::isnan(key)) keys[row] = HUGE_VAL;
        }
        std::ranges::stable_sort(order_, {}, [&](int row) { return keys[row]; });
    }

    std::shared_ptr<const Snapshot> snapshot_;
    std::vector<Column> columns_;
    Method baseline_ = Method::euclidean;
    Vector confidences_;
    QString filter_;
    Rows order_;
    int sorted_by_ = 0;
    bool descending_ = false;
};

/// All rows, training and held out, with the model's answers. Its selection is the views' selection.
class DataTable final : public QTableView {
public:
    explicit DataTable(QtSession& session) : session_(session) {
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
            for (int column = 0;
                 column < std::min(rows_->columnCount({}), 40) && !session_.frame().in_gesture; ++column)
                resizeColumnToContents(column);
            // The columns are sized by their first rows, whose numbers are the shortest.
            setColumnWidth(0, fontMetrics().horizontalAdvance(rows_->longest_row_title() + "000"));
            const auto snapshot = session_.frame().shown;
            const int lines = rows_->rowCount({});
            for (int column = 1;
                 snapshot && lines > 0 && column <= std::ssize(snapshot->placed->schema.id_columns);
                 ++column) {
                const int last = fontMetrics().horizontalAdvance(
                    rows_->index(lines - 1, column).data().toString() + "000");
                setColumnWidth(column, std::max(columnWidth(column), std::min(last, 320)));
            }
            show_selection();
        });
        session.follow(changed::shown | changed::view, this, &DataTable::refresh);
    }

    /// A new widget that holds this table under a field that filters its rows.
    QWidget* with_filter() {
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
        auto* grid = new QGridLayout;
        grid->setContentsMargins(2, 2, 2, 0);
        grid->setVerticalSpacing(2);
        grid->addWidget(filter, 0, 0);
        grid->addWidget(count, 0, 1);
        grid->addWidget(select, 0, 2);
        grid->addWidget(this, 1, 0, 1, 3);
        return holding(grid);
    }

private:
    void showEvent(QShowEvent* event) override {
        QTableView::showEvent(event);
        refresh();
    }

    void keyPressEvent(QKeyEvent* event) override {
        if (event->matches(QKeySequence::Copy)) {
            copy_selected_rows();
        } else {
            QTableView::keyPressEvent(event);
        }
    }

    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override {
        QTableView::selectionChanged(selected, deselected);
        if (syncing_) return;
        shown_selection_.clear();
        for (const QItemSelectionRange& range : selectionModel()->selection()) {
            for (int line = range.top(); line <= range.bottom(); ++line)
                shown_selection_.push_back(rows_->id_at(line));
        }
        session_.send(&ViewState::select, shown_selection_);
    }

    void refresh() {
        auto snapshot = isVisible() ? session_.frame().shown : nullptr;
        const auto whole = snapshot ? snapshot->placed->whole : nullptr;
        if (unanswered_ && unanswered_->placed != whole) unanswered_ = nullptr;
        if (whole && !unanswered_)
            unanswered_ = std::make_shared<Snapshot>(Snapshot{snapshot->project, whole});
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

    void show_selection() {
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

    void copy_selected_rows() const {
        std::set<int> lines;
        for (const QItemSelectionRange& range : selectionModel()->selection()) {
            for (int line = range.top(); line <= range.bottom(); ++line) lines.insert(line);
        }
        if (lines.empty()) return;
        std::string text;
        const auto add_line = [&](const std::function<QVariant(int)>& cell) {
            for (int column = 0, columns = rows_->columnCount({}); column < columns; ++column)
                text +=
                    csv_text(cell(column).toString().toStdString()) + (column + 1 < columns ? "\t" : "\n");
        };
        add_line([&](int column) { return rows_->headerData(column, Qt::Horizontal, Qt::DisplayRole); });
        for (const int line : lines)
            add_line([&](int column) { return rows_->data(rows_->index(line, column), Qt::EditRole); });
        QApplication::clipboard()->setText(to_qt(text));
    }

    QtSession& session_;
    RowsModel* rows_ = new RowsModel(this);
    bool syncing_ = false;
    std::vector<int> shown_selection_;
    std::shared_ptr<const Fit> asked_;  ///< Whose probabilities.
    /// All rows without answers, for as long as the views show a sample.
    std::shared_ptr<const Snapshot> unanswered_;
    Worker worker_{session_.executor()};
};

}  // namespace

std::function<bool(int)> RowsModel::condition(const QString& wording) const {
    if (wording.compare("wrong", Qt::CaseInsensitive) == 0) {
        return [this](int row) {
            const int given = answer(row, snapshot_->fit());
            return given != no_label && given != placed().labels[row];
        };
    }
    const QRegularExpressionMatch parts = QRegularExpression(R"(^(.+?)\s*([<>]=?|=)\s*(.+)$)").match(wording);
    const QString sign = parts.captured(2);
    const QString wanted = parts.captured(3);
    const std::optional<double> bound = parse_number(wanted.toStdString());
    for (int column = 0; parts.hasMatch() && column < columnCount({}); ++column) {
        const QString name = headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
        const Place place = place_of(column);

        if (name.compare(parts.captured(1), Qt::CaseInsensitive) != 0) continue;
        if ((is_numeric(place) || place.field == Field::number) && bound)
            return [this, place, sign, limit = *bound](int row) {
                return compares_so(value(row, place), sign, limit);
            };
        return [this, place, wanted](int row) {
            return text(row, place, false).compare(wanted, Qt::CaseInsensitive) == 0;
        };
    }
    std::vector<Place> searched;
    for (int column = 0; column < columnCount({}); ++column) {
        if (const Place place = place_of(column); place.field != Field::own || !is_numeric(place))
            searched.push_back(place);
    }
    return [this, wording, searched](int row) {
        return std::ranges::any_of(searched, [&](Place place) {
            return text(row, place, false).contains(wording, Qt::CaseInsensitive);
        });
    };
}

QWidget* data_table(QtSession& session) {
    return (new DataTable(session))->with_filter();
}

}  // namespace plml
