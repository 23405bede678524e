#pragma once

#include "core/session/document.h"

namespace plml {

/// Work that the user waits for, such as saving. It runs in the background, and gives what is to be done with
/// its result, if anything, on the session's thread.
using Task = std::function<Worker::Delivery(const Control&)>;

/// What is going on, and what the user is told: notices, remarks, progress, and the tasks that they wait for.
class Status {
public:
    Status(Executor& executor, const Document& document);

    bool has_task() const { return !tasks_.empty(); }
    /// An offer of recovery stands behind any later notice, until it is dismissed itself.
    bool offers_recovery() const { return offer_ != nullptr; }
    void describe(Frame& frame) const;

    void follow();
    /// Replaces the notice that is there.
    void tell(const Notice& notice);
    void fail(const Message& message) { tell({Notice::Cause::failure, message}); }
    /// The one on show.
    void dismiss() { (notice_ ? notice_ : offer_) = nullptr; }
    void forget_notice() { notice_ = nullptr; }
    void remark(const std::string& text);
    /// Tasks run one after another, and none is dropped unless the user cancels it.
    void run(const std::string& title, const Task& task);
    /// Stops the tasks if there are any, and else all announced work.
    void cancel();

private:
    const Worker* busiest() const;

    Executor& executor_;
    const Document& document_;
    int revision_ = 0;
    std::shared_ptr<const Notice> notice_;
    std::shared_ptr<const Notice> offer_;
    std::string remark_;
    Timer remark_ends_;
    int ticks_ = 0;
    Worker::Progress progress_;
    Timer tick_;
    std::deque<std::pair<std::string, Task>> tasks_;
    bool task_started_ = false;
    Worker worker_;
};

}  // namespace plml
