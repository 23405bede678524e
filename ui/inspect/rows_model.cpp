#include "ui/inspect/rows_model.h"

#include "core/base/text.h"
#include "ui/kit/texts.h"
#include "ui/kit/theme.h"

#include <QRegularExpression>
#include <numeric>

namespace plml {

namespace {

/// Besides the ids and the features.
constexpr int fixed_columns = 6;

/// What people type is shown whole, and what was computed is rounded.
QString value_text(double value, bool shortened) {
    if (std::isnan(value)) return "missing";
    const QString exact = to_qt(number_text(value));
    return shortened && exact.size() > 13 && value != std::floor(value) ? short_number(value, 6) : exact;
}

bool compares_so(double value, const QString& sign, double bound) {
    return (sign.contains('<') && value < bound) || (sign.contains('>') && value > bound) ||
           (sign.contains('=') && value == bound);
}

}  // namespace

int RowsModel::columnCount(const QModelIndex& /*parent*/) const {
    return snapshot_ ? fixed_columns + id_count() + static_cast<int>(placed().schema.features.size()) : 0;
}

RowsModel::Place RowsModel::place_of(int column) const {
    if (column == 0) return {Field::number};
    if (column <= id_count()) return {Field::id, column - 1};
    const int after_ids = column - id_count();
    return after_ids < fixed_columns ? Place{static_cast<Field>(after_ids + 1)}
                                     : Place{Field::feature, after_ids - fixed_columns};
}

QString RowsModel::longest_row_title() const {
    if (!snapshot_ || placed().size() == 0) return {};
    const auto [lowest, highest] = std::ranges::minmax(placed().ids);
    return std::ranges::max(
        {row_title(lowest), row_title(highest), row_title(static_cast<int>(placed().training_table->size()))},
        {}, &QString::size);
}

void RowsModel::show_snapshot(std::shared_ptr<const Snapshot> snapshot, Method baseline) {
    if (snapshot == snapshot_ && baseline == baseline_) return;
    const bool same_rows =
        snapshot && snapshot_ && snapshot->placed == snapshot_->placed && filter_.isEmpty();
    if (!snapshot || !snapshot_ || snapshot->fit() != snapshot_->fit()) confidences_ = Vector();
    if (!same_rows) beginResetModel();
    snapshot_ = std::move(snapshot);
    baseline_ = baseline;
    if (same_rows) {
        emit dataChanged(index(0, 0), index(rowCount({}) - 1, fixed_columns + id_count() - 1));
        emit headerDataChanged(Qt::Horizontal, 0, fixed_columns + id_count() - 1);
        return;
    }
    arrange();
    endResetModel();
}

void RowsModel::show_confidences(const std::shared_ptr<const Fit>& fit, Vector confidences) {
    if (!snapshot_ || snapshot_->fit() != fit) return;
    confidences_ = std::move(confidences);
    if (!filter_.isEmpty() || place_of(sorted_by_).field == Field::confidence) set_filter(filter_);
    emit dataChanged(index(0, 0), index(rowCount({}) - 1, fixed_columns + id_count() - 1));
}

void RowsModel::set_filter(const QString& filter) {
    beginResetModel();
    filter_ = filter.trimmed();
    arrange();
    endResetModel();
}

void RowsModel::sort(int column, Qt::SortOrder direction) {
    sorted_by_ = std::max(column, 0);
    descending_ = direction == Qt::DescendingOrder;
    set_filter(filter_);
}

QVariant RowsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole || !snapshot_) return {};
    const Schema& schema = placed().schema;
    const auto [field, which] = place_of(section);
    if (field == Field::feature) return to_qt(schema.features[which].name());
    if (field == Field::id) return to_qt(schema.id_columns[which]);
    return QStringList{"Row",
                       "",
                       "Part",
                       to_qt(schema.label),
                       "Predicted",
                       "Probability",
                       "Against " + to_qt(method_title(baseline_))}[static_cast<int>(field)];
}

QVariant RowsModel::data(const QModelIndex& cell, int role) const {
    const Place place = place_of(cell.column());
    if (role == Qt::TextAlignmentRole && (place.field == Field::feature || place.field == Field::confidence))
        return int{Qt::AlignRight | Qt::AlignVCenter};
    if (role != Qt::DisplayRole && role != Qt::EditRole) return {};
    return text(order_[cell.row()], place, role == Qt::DisplayRole);
}

int RowsModel::answer(int row, const std::shared_ptr<const Fit>& fit) {
    return fit ? fit->answer_for(row).value_or(no_label) : no_label;
}

int RowsModel::outcome_of(int row) const {
    const int own = answer(row, snapshot_->fit());
    const int other = answer(row, snapshot_->fit(baseline_));
    if (own < 0 || other < 0) return 4;
    const bool right = own == placed().labels[row];
    return (right == (other == placed().labels[row]) ? 2 : 0) + (right ? 1 : 0);
}

double RowsModel::value(int row, Place place) const {
    switch (place.field) {
        case Field::part: return row >= placed().training_rows;
        case Field::label: return placed().labels[row];
        case Field::predicted: return answer(row, snapshot_->fit());
        case Field::confidence: return confidences_.size() > 0 ? confidences_[row] : std::nan("");
        case Field::outcome: return outcome_of(row);
        case Field::feature: return placed().values(row)[place.index];
        default: return placed().ids[row] < 0 ? 4e9 - placed().ids[row] : placed().ids[row];
    }
}

QString RowsModel::text(int row, Place place, bool shortened) const {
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
        default: return value_text(number, shortened);
    }
}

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
        if (name.compare(parts.captured(1) + "=" + wanted, Qt::CaseInsensitive) == 0)
            return [this, place](int row) { return value(row, place) == 1; };
        if (name.compare(parts.captured(1), Qt::CaseInsensitive) != 0) continue;
        const bool is_numeric =
            place.field == Field::feature || place.field == Field::confidence || place.field == Field::number;
        if (is_numeric && bound)
            return [this, place, sign, limit = *bound](int row) {
                return compares_so(value(row, place), sign, limit);
            };
        return [this, place, wanted](int row) {
            return text(row, place, false).compare(wanted, Qt::CaseInsensitive) == 0;
        };
    }
    return [this, wording](int row) {
        for (int column = 0; column < fixed_columns + id_count(); ++column) {
            if (text(row, place_of(column), false).contains(wording, Qt::CaseInsensitive)) return true;
        }
        return false;
    };
}

void RowsModel::arrange() {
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

}  // namespace plml
