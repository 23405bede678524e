#pragma once

#include "ui/analyse/job_row.h"
#include "ui/analyse/method_details.h"

#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>
#include <QSpinBox>
#include <QTableWidget>

namespace plml {

/// Do local metrics help? The methods on the same splits, with a verdict.
class ComparePage : public SessionWidget {
    Q_OBJECT

public:
    explicit ComparePage(QtSession& session);

    using Result = ComparedProject;

    /// Null until a comparison has finished.
    const std::shared_ptr<const Result>& result() const { return result_; }

signals:
    void report_requested();
    void answers_requested();

private:
    QLayout* option_controls();
    Worker::Job make_job();
    void show_result(std::shared_ptr<const Result> result);
    /// The comparison of the run on show. Failing that, with `of_any_run`, the latest one. Null if there is
    /// none.
    std::shared_ptr<const Result> saved_result(bool of_any_run) const;
    void refresh();
    void list_methods(const std::vector<Method>& methods);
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
    std::shared_ptr<const Result> result_;
};

}  // namespace plml
