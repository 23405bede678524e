#pragma once

#include "ui/kit/qt_session.h"

namespace plml {

QWidget* tune_page(QtSession& session);
QWidget* columns_page(QtSession& session);
QWidget* runs_page(QtSession& session);

/// A button that starts a long job. `make_job` is asked at each start, and may give no job.
QWidget* job_row(QtSession& session, const QString& name, std::function<Worker::Job()> make_job);

}  // namespace plml
