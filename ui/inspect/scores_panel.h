#pragma once

#include "ui/kit/bar.h"
#include "ui/kit/qt_session.h"

#include <QLabel>
#include <QRadioButton>

namespace plml {

/// The methods' accuracies, which is also where one of them is chosen.
class ScoresPanel : public SessionWidget {
public:
    explicit ScoresPanel(QtSession& session);

private:
    struct Row {
        QRadioButton* choice;
        Bar* bar;
        QLabel* accuracy;
    };

    void refresh();
    void show_scaling(const Snapshot* snapshot);
    void show_context(const Snapshot* snapshot);

    QLabel* heading_;
    std::vector<Row> rows_;
    QLabel* majority_;
    QLabel* remark_;
    QLabel* scaling_;
};

}  // namespace plml
