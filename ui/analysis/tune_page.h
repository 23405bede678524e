#pragma once

#include "core/project/analysis.h"
#include "ui/analysis/job_row.h"
#include "ui/widgets/heat_map.h"

#include <QComboBox>
#include <QSpinBox>

namespace plml {

/// Which settings? An automatic search, and a map of accuracy over any two settings.
class TunePage : public QWidget {
public:
    explicit TunePage(Workspace& workspace, QWidget* parent = nullptr);

private:
    struct Grid {
        Project base;
        std::array<const SettingSpec*, 2> specs{};  ///< Down, and across.
        std::array<std::vector<double>, 2> values;
        Matrix accuracies;

        Settings at(Settings settings, Index row, Index column) const;
    };

    static QComboBox* setting_box(const QString& name, std::string_view first);
    Worker::Job search_job();
    void adopt(const Project& searched, const TuningResult& result);
    Worker::Job grid_job();
    void show_grid();

    Workspace& workspace_;
    QSpinBox* budget_;
    QLabel* outcome_;
    std::array<QComboBox*, 2> axes_;
    HeatMap* map_;
    Grid grid_;
};

}  // namespace plml
