#pragma once

#include "core/evaluate/comparison.h"
#include "ui/analyse/pages.h"
#include "ui/kit/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>
#include <QSpinBox>
#include <QTableWidget>

namespace plml {

class MethodDetails;

/// A comparison with the project that it is of.
struct ComparedProject {
    Project project;
    MethodComparison comparison;
    /// If it was saved, and the rows have changed since, `project` only has its settings.
    bool rows_are_gone = false;
};

/// Do local metrics help? The methods on the same splits, with a verdict.
class ComparePage : public SessionWidget {
    Q_OBJECT

public:
    explicit ComparePage(QtSession& session);

    /// Null until a comparison has finished.
    const std::shared_ptr<const ComparedProject>& result() const { return result_; }

signals:
    void report_requested();
    void answers_requested();

private:
    QLayout* option_controls();
    Worker::Job make_job();
    void show_result(std::shared_ptr<const ComparedProject> result);
    /// The comparison of the run on show. Failing that, with `of_any_run`, the latest one. Null if there is
    /// none.
    std::shared_ptr<const ComparedProject> saved_result(bool of_any_run) const;
    void refresh();
    void list_methods(const QStringList& titles);
    void show_table(const MethodComparison& comparison);
    void show_details();

    QComboBox* basis_ = nullptr;
    QSpinBox* folds_ = nullptr;
    QSpinBox* repeats_ = nullptr;
    QCheckBox* tune_ = nullptr;
    QLabel* verdict_;
    QLabel* notes_;
    QTableWidget* table_;
    MethodDetails* details_;
    QPushButton* report_;
    QPushButton* answers_;
    std::shared_ptr<const ComparedProject> result_;
};

}  // namespace plml
