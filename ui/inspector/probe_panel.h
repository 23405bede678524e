#pragma once

#include "core/inspect/probe.h"
#include "ui/document/workspace.h"
#include "ui/widgets/bar.h"

#include <QLabel>

namespace plml {

/// The numbers behind the probe, a selected point's triplets, or the distances between two selected points.
class ProbePanel : public QWidget {
public:
    explicit ProbePanel(Workspace& workspace, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct WeightRow {
        QLabel* anchor;
        Bar* bar;
        QLabel* value;
    };

    void refresh();
    void show_weights(const Vector& weights);

    Workspace& workspace_;
    QLabel* selection_;
    QLabel* votes_;
    QLabel* metric_;
    QLabel* weights_heading_;
    std::vector<WeightRow> weights_;
};

}  // namespace plml
