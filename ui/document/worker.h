#pragma once

#include "core/base/control.h"

#include <QObject>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

namespace plml {

/// A thread that runs the newest job given to it, and forgets any that it did not get to.
class Worker : public QObject {
    Q_OBJECT

public:
    using Delivery = std::function<void()>;

    struct Context {
        /// Stops as soon as there is a newer job.
        Control until_newer_job;
        /// Stops only when the job is cancelled. Use it up to the first result, so that a stream of jobs
        /// still shows something.
        Control until_cancelled;
        /// Runs the delivery on the GUI thread, unless a later one overtakes it or the job is cancelled
        /// first.
        std::function<void(Delivery)> publish;
    };

    using Job = std::function<void(const Context&)>;
    /// What a new job does to the running one: cancel it, or only tell it that a newer job waits.
    enum class Handover { cancel_running, let_finish };

    struct Progress {
        QString activity;
        double fraction = 0;
    };

    explicit Worker(QObject* parent = nullptr);
    ~Worker() override;

    void submit(Job job, Handover handover = Handover::cancel_running);
    void cancel();
    /// From a submission until the last delivery of the newest job.
    bool busy() const { return busy_; }
    Progress progress() const;

signals:
    void busy_changed();
    void failed(const QString& message);

protected:
    /// Delivers what was posted. Unlike a queued call, a bare event carries nothing across threads outside
    /// our own lock, so ThreadSanitizer can follow it all.
    void customEvent(QEvent* event) override;

private:
    void serve();
    void run(const Job& job, std::uint64_t number);
    void post(std::uint64_t number, Delivery delivery);
    void set_busy(bool busy);

    mutable std::mutex mutex_;
    std::condition_variable wake_;
    Job waiting_;
    std::pair<std::uint64_t, Delivery> published_;
    std::uint64_t finished_ = 0;
    bool delivery_queued_ = false;
    bool quitting_ = false;
    std::string activity_;
    double fraction_ = 0;
    std::atomic<std::uint64_t> newest_ = 0;
    std::atomic<std::uint64_t> cancelled_up_to_ = 0;  ///< Every job up to this number is unwanted.
    bool busy_ = false;
    std::thread thread_;
};

}  // namespace plml
