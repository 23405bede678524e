#include "core/session/status.h"

#include <utility>

namespace plml {

Status::Status(Executor& executor, const Document& document)
    : executor_(executor),
      document_(document),
      remark_ends_(executor, [this] { remark_.clear(); }),
      tick_(executor,
            [this] {
                ++ticks_;
                if (const Worker* worker = busiest()) progress_ = worker->progress();
            }),
      worker_(executor, Worker::Kind::announced) {}

const Worker* Status::busiest() const {
    if (has_task()) return &worker_;
    const Worker* newest = nullptr;
    for (const Worker* worker : executor_.workers()) {
        if (worker->kind() == Worker::Kind::announced && worker->busy()) newest = worker;
    }
    return newest;
}

void Status::describe(Frame& frame) const {
    frame.notice = notice_ ? notice_ : offer_;
    frame.activity.busy = busiest() != nullptr;
    // Work that ends within a blink gets no progress bar, which would only flash.
    if (frame.activity.busy && ticks_ >= 2) frame.activity.progress = progress_;
    if (has_task()) frame.activity.task = tasks_.front().first;
    frame.activity.remark = remark_;
}

void Status::follow() {
    // Not in a gesture, since the map would move under the hand.
    if (document_.gesture() == 0 && catch_up(revision_, document_.revision())) {
        remark_.clear();
        // An edit may change the rows and columns that this notice counts.
        if (notice_ && notice_->cause == Notice::Cause::table_read) dismiss();
    }
    if (task_started_ && !worker_.busy()) {
        tasks_.pop_front();
        task_started_ = false;
    }
    if (has_task() && !std::exchange(task_started_, true)) {
        worker_.submit([task = tasks_.front().second](const Worker::Context& context) {
            context.publish(task(context.until_cancelled));
        });
    }
    if (!busiest()) {
        ticks_ = 0;
        tick_.stop();
    } else if (!tick_.active()) {
        tick_.start(80);
    }
}

void Status::tell(const Notice& notice) {
    revision_ = document_.revision();
    notice_ = nullptr;
    (notice.cause == Notice::Cause::work_left ? offer_ : notice_) = std::make_shared<Notice>(notice);
}

void Status::remark(const std::string& text) {
    revision_ = document_.revision();
    remark_ = text;
    remark_ends_.start(6000);
}

void Status::run(const std::string& title, const Task& task) {
    tasks_.emplace_back(title, task);
}

void Status::cancel() {
    if (has_task()) {
        tasks_.resize(task_started_ ? 1 : 0);
        worker_.cancel();
        remark("Cancelled.");
        return;
    }
    for (Worker* worker : executor_.workers()) {
        if (worker->kind() == Worker::Kind::announced) worker->stop_short();
    }
}

}  // namespace plml
