#pragma once

#include <QTableWidget>

namespace plml {

/// A table of text that cannot be edited, in which whole rows are chosen.
QTableWidget* row_table(const QString& name, const QStringList& headings);

/// Replaces all rows, and fits the columns to them.
void fill_table(QTableWidget& table, const std::vector<QStringList>& lines);

}  // namespace plml
