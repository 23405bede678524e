#include "ui/analyse/job_row.h"

#include "ui/kit/widgets.h"

namespace plml {

JobRow::JobRow(QtSession& session, const QString& name, std::function<Worker::Job()> make_job,
               QWidget* parent)
    : QWidget(parent),
      name_(name),
      button_(new QPushButton(name)),
      progress_(new QProgressBar),
      failure_(plain_label()),
      worker_(session.executor(), Worker::Kind::announced) {
    button_->setObjectName("run " + name);
    button_->setAutoDefault(false);
    progress_->setAccessibleName(name + " progress");
    progress_->setTextVisible(false);
    progress_->setFixedHeight(10);
    progress_->hide();
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(button_);
    layout->addWidget(progress_, 100);
    layout->addWidget(failure_, 1);

    connect(button_, &QPushButton::clicked, this, [this, make_job = std::move(make_job)] {
        failure_->clear();
        if (worker_.busy()) {
            worker_.cancel();
        } else if (Worker::Job job = make_job()) {
            worker_.submit(std::move(job));
        }
        refresh();
    });
    worker_.on_failure = [this](const Message& message) { failure_->setText(to_qt(message.text)); };
    session.follow(changed::opened, this, [this] { worker_.cancel(); });
    session.follow(changed::activity, this, &JobRow::refresh);
}

void JobRow::refresh() {
    button_->setText(worker_.busy() ? "Cancel" : name_);
    progress_->setVisible(worker_.busy());
    progress_->setValue(worker_.busy() ? static_cast<int>(100 * worker_.progress().fraction) : 0);
}

}  // namespace plml
