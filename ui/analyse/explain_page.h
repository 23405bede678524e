#pragma once

#include "ui/kit/heat_map.h"
#include "ui/kit/qt_session.h"

namespace plml {

/// Where do they help? Which features matter at which anchor, and the layers that compare with a baseline.
class ExplainPage : public SessionWidget {
public:
    explicit ExplainPage(QtSession& session);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    void refresh();
    void show_shares();

    HeatMap* map_;
    std::shared_ptr<const Fit> asked_;
    Matrix shares_;
    QStringList features_;
    Worker worker_;
};

}  // namespace plml
