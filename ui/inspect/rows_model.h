#pragma once

#include "core/live/snapshot.h"

#include <QAbstractTableModel>

namespace plml {

/// The data table's cells. It reads straight from the snapshot, so that millions of rows cost only their
/// order.
class RowsModel final : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    int rowCount(const QModelIndex& /*parent*/) const override { return static_cast<int>(order_.size()); }
    int columnCount(const QModelIndex& /*parent*/) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    QVariant data(const QModelIndex& cell, int role) const override;
    void sort(int column, Qt::SortOrder direction) override;

    int id_at(int line) const { return placed().ids[order_[line]]; }
    /// The widest text of the first column.
    QString longest_row_title() const;

    void show_snapshot(std::shared_ptr<const Snapshot> snapshot, Method baseline);
    /// For each placed row, the probability of the class that `fit` gave it, or NaN.
    void show_confidences(const std::shared_ptr<const Fit>& fit, Vector confidences);
    /// Keeps the rows that meet all conditions, which are between commas. Each is a text to find in the ids,
    /// the part, the classes or the outcome, or it compares a column, as in "mass > 4000" or "sex = male".
    void set_filter(const QString& filter);

private:
    /// The id columns come after the first.
    enum class Field { number, id, part, label, predicted, confidence, outcome, feature };
    struct Place {
        Field field;
        int index = 0;  ///< Of the id column or the feature.
    };

    const PlacedRows& placed() const { return *snapshot_->placed; }
    int id_count() const { return static_cast<int>(placed().schema.id_columns.size()); }
    Place place_of(int column) const;
    static int answer(int row, const std::shared_ptr<const Fit>& fit);
    int outcome_of(int row) const;
    /// What a column sorts by, unless it is of ids.
    double value(int row, Place place) const;
    QString text(int row, Place place, bool shortened) const;
    std::function<bool(int row)> condition(const QString& wording) const;
    void arrange();

    std::shared_ptr<const Snapshot> snapshot_;
    Method baseline_ = Method::euclidean;
    Vector confidences_;
    QString filter_;
    Rows order_;
    int sorted_by_ = 0;
    bool descending_ = false;
};

}  // namespace plml
