#include "ui/analyse/pages.h"
#include "ui/kit/widgets.h"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace plml {
namespace {

/// A button that starts a long job, and becomes its Cancel, with the job's progress beside it.
class JobRow final : public QWidget {
public:
    JobRow(QtSession& session, const QString& name, std::function<Worker::Job()> make_job)
        : name_(name),
          make_job_(std::move(make_job)),
          button_(named("run " + name, push_button(name, [this] { start_or_cancel(); }))),
          progress_(thin_progress_bar(name + " progress")),
          worker_(session.executor(), Worker::Kind::announced) {
        setLayout(row_of({button_, {progress_, 100}, {failure_, 1}}, {}));
        worker_.on_failure = [this](const Message& message) { failure_->setText(to_qt(message.text)); };
        session.follow(changed::opened, this, [this] { worker_.cancel(); });
        session.follow(changed::activity, this, &JobRow::refresh);
    }

private:
    void start_or_cancel() {
        failure_->clear();
        if (worker_.busy()) {
            worker_.cancel();
        } else if (Worker::Job job = make_job_()) {
            worker_.submit(std::move(job));
        }
        refresh();
    }

    void refresh() {
        button_->setText(worker_.busy() ? "Cancel" : name_);
        progress_->setVisible(worker_.busy());
        progress_->setValue(worker_.busy() ? static_cast<int>(100 * worker_.progress().fraction) : 0);
    }

    QString name_;
    std::function<Worker::Job()> make_job_;
    QPushButton* button_;
    QProgressBar* progress_;
    QLabel* failure_ = plain_label();

    Worker worker_;
};

}  // namespace

QWidget* job_row(QtSession& session, const QString& name, std::function<Worker::Job()> make_job) {
    return new JobRow(session, name, std::move(make_job));
}

}  // namespace plml
