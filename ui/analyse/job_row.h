#pragma once

#include "ui/kit/qt_session.h"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace plml {

/// A button that starts a long job, and becomes its Cancel, with the job's progress beside it.
class JobRow : public QWidget {
public:
    /// `make_job` is asked at each start, and may give no job.
    JobRow(QtSession& session, const QString& name, std::function<Worker::Job()> make_job);

private:
    void start_or_cancel();
    void refresh();

    QString name_;
    std::function<Worker::Job()> make_job_;
    QPushButton* button_;
    QProgressBar* progress_;
    QLabel* failure_;

    Worker worker_;
};

}  // namespace plml
