#pragma once

#include "core/evaluate/sweep.h"
#include "core/project/analysis.h"
#include "ui/analyse/job_row.h"
#include "ui/kit/heat_map.h"

#include <QComboBox>
#include <QSpinBox>

namespace plml {

/// Which settings? An automatic search, and a map of accuracy over any two settings.
class TunePage : public SessionWidget {
public:
    explicit TunePage(QtSession& session);

private:
    static QComboBox* setting_box(const QString& name, std::string_view first);
    Worker::Job search_job();
    void adopt(const Project& searched, const TuningResult& result);
    Worker::Job grid_job();
    void show_grid();

    QSpinBox* budget_;
    QLabel* outcome_;
    std::array<QComboBox*, 2> axes_;
    HeatMap* map_;
    Sweep sweep_;
    Project swept_;  ///< The project that the sweep is of.
};

}  // namespace plml
