#pragma once

#include "ui/kit/qt_session.h"

#include <QTableView>

namespace plml {

class RowsModel;

/// All rows, training and held out, with the model's answers. Its selection is the views' selection.
class DataTable : public QTableView {
public:
    explicit DataTable(QtSession& session);

    /// A new widget that holds this table under a field that filters its rows.
    QWidget* with_filter();

protected:
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
    void refresh();
    void show_selection();
    void copy_selected_rows() const;

    QtSession& session_;
    RowsModel* rows_;
    bool syncing_ = false;
    std::vector<int> shown_selection_;
    std::shared_ptr<const Fit> asked_;  ///< Whose probabilities.
    /// All rows without answers, for as long as the views show a sample.
    std::shared_ptr<const Snapshot> unanswered_;
    Worker worker_;
};

}  // namespace plml
