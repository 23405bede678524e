#pragma once

#include "ui/kit/bar.h"
#include "ui/kit/qt_session.h"

#include <QLabel>

namespace plml {

/// The numbers behind the probe. It hides while there is none.
class ProbePanel : public SessionWidget {
public:
    explicit ProbePanel(QtSession& session);

    void refresh();

private:
    struct WeightRow {
        QLabel* anchor;
        Bar* bar;
        QLabel* value;
    };

    void show_weights(const Vector& weights);

    QLabel* votes_;
    QLabel* metric_;
    QLabel* weights_heading_;
    std::vector<WeightRow> weights_;
};

}  // namespace plml
