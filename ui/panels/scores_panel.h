#pragma once

#include "ui/document/workspace.h"
#include "ui/widgets/bar.h"

#include <QLabel>
#include <QRadioButton>

namespace plml {

/// The methods' accuracies, which is also where one of them is chosen.
class ScoresPanel : public QWidget {
public:
    explicit ScoresPanel(Workspace& workspace, QWidget* parent = nullptr);

private:
    struct Row {
        QRadioButton* choice;
        Bar* bar;
        QLabel* accuracy;
    };

    void refresh();
    void show_scaling(const Snapshot* snapshot);
    void show_context(const Snapshot* snapshot);

    Workspace& workspace_;
    QLabel* heading_;
    std::vector<Row> rows_;
    QLabel* majority_;
    QLabel* remark_;
    QLabel* scaling_;
};

}  // namespace plml
