#pragma once

#include "ui/kit/line_chart.h"
#include "ui/kit/qt_session.h"

#include <QLabel>
#include <QTimer>

namespace plml {

/// The three terms of each solver's objective, by iteration.
class ConvergencePanel : public SessionWidget {
public:
    explicit ConvergencePanel(QtSession& session);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    struct Solver {
        QString name;
        Stage stage;
        SolverSummary TrainingResult::* summary;
        std::array<QString, 3> terms;
        QLabel* heading = nullptr;
        QLabel* key = nullptr;
        LineChart* chart = nullptr;
    };

    void refresh();
    void show_solver(const Solver& solver, const TrainingResult* whole, const TrainingResult* replayed) const;

    std::array<Solver, 2> solvers_;
    QTimer throttle_;
};

}  // namespace plml
