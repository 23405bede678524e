#pragma once

#include "core/project/analysis.h"
#include "ui/document/trainer.h"

#include <QTimer>

namespace plml {

/// The project's runs. Each model that stays on show for a moment is recorded with its scores.
class RunLog : public QObject {
    Q_OBJECT

public:
    RunLog(Document& document, const Trainer& trainer);

    /// The oldest first.
    const std::vector<Run>& runs() const { return runs_; }
    /// With the model on show, even if it has only just arrived.
    const std::vector<Run>& up_to_date();

    void add_comparison(const Project& project, const MethodComparison& comparison);
    void mark_pinned(const Snapshot& snapshot);
    void remove(int number);

signals:
    void changed();

private:
    Run& entry_for(const Project& project);
    Run& record(const Snapshot& snapshot);

    Document& document_;
    const Trainer& trainer_;
    std::vector<Run> runs_;
    QTimer rest_;
};

}  // namespace plml
