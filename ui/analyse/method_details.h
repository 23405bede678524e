#pragma once

#include "core/project/analysis.h"
#include "ui/kit/heat_map.h"
#include "ui/kit/line_chart.h"
#include "ui/kit/qt_session.h"

#include <QLabel>
#include <QTabWidget>
#include <QTableWidget>

namespace plml {

/// A comparison with the project that it is of.
struct ComparedProject {
    Project project;
    MethodComparison comparison;
    /// If it was saved, and the rows have changed since, `project` only has its settings.
    bool rows_are_gone = false;
};

/// One method's out-of-fold answers: its confusion matrix, its scores and curves by class, and the suspect
/// labels. A click selects the rows behind a figure.
class MethodDetails : public QTabWidget {
public:
    explicit MethodDetails(QtSession& session);

    /// `method` is a position in the comparison's list. A null result clears all.
    void show_method(std::shared_ptr<const ComparedProject> result, int method);

private:
    QWidget* class_page();
    const MethodResult& chosen() const { return result_->comparison.methods.at(method_); }
    void show_confusion();
    void show_classes();
    void show_curves();
    void show_suspects();
    /// By their positions among the comparison's rows.
    void select(const std::vector<int>& positions);

    QtSession& session_;
    HeatMap* confusion_;
    QTableWidget* classes_;
    QLabel* areas_;
    LineChart* roc_;
    LineChart* precision_;
    QTableWidget* suspects_;
    std::shared_ptr<const ComparedProject> result_;
    int method_ = 0;
    std::vector<int> suspect_positions_;
};

}  // namespace plml
