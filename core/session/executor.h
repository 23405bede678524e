#pragma once

#include "core/base/control.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace plml {

class Timer;
class Worker;

/// Runs all of a session's background work, and brings the results back to the thread that owns the session.
class Executor {
public:
    using Task = std::function<void()>;
    using Clock = std::chrono::steady_clock;
    /// With `callers`, no thread is started: work waits for `poll`, and so happens in one fixed order.
    enum class Threads { background, callers };

    /// `wake` is called, from any thread, when `poll` has something new to do.
    explicit Executor(Threads threads, Task wake = {}) : threads_(threads), wake_(std::move(wake)) {}
    Executor(const Executor&) = delete;
    Executor& operator=(const Executor&) = delete;
    ~Executor();

    bool in_background() const { return threads_ == Threads::background; }
    Clock::time_point now() const { return Clock::now() + skipped_; }

    /// From any thread: has the owner's thread run `task`.
    void post(Task task);
    /// Runs what was posted, and the timers that are due. Gives the time until the next one.
    std::optional<Clock::duration> poll();
    /// For a program without an event loop. While no worker is busy, time skips to the next timer.
    void run_until(const std::function<bool()>& done);

    /// The oldest first.
    const std::vector<Worker*>& workers() const { return workers_; }
    bool busy() const;

    /// Each task and timer runs inside this, on the owner's thread.
    std::function<void(const Task&)> around_task = [](const Task& task) { task(); };
    /// Stops all work once it gives true, as after Ctrl+C. Set it before any work starts.
    std::function<bool()> interrupted = [] { return false; };
    /// Where there are no threads, as in a browser, these two stand in for them. Jobs then take turns within
    /// `interrupted`.
    std::function<void(Task)> start_thread;
    std::function<void(Clock::duration)> sleep = [](Clock::duration time) {
        std::this_thread::sleep_for(time);
    };

    /// For `Threads::callers`: whether the caller is needed elsewhere. A job then stops as it would for a
    /// newer one, and starts again at the next `poll` unless one has come.
    std::function<bool()> caller_is_needed = [] { return false; };

private:
    friend class Timer;
    friend class Worker;

    void run(Task task);
    void serve();
    Timer* next_timer() const;

    Threads threads_;
    Task wake_;
    Clock::duration skipped_{};
    std::vector<Timer*> timers_;
    std::vector<Worker*> workers_;

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Task> posted_;
    std::deque<Task> to_run_;
    std::size_t idle_threads_ = 0;
    bool quitting_ = false;
    std::vector<std::thread> pool_;
};

/// Calls `ring` once, some time after each `start`.
class Timer {
public:
    Timer(Executor& executor, Executor::Task ring) : executor_(executor), ring_(std::move(ring)) {
        executor.timers_.push_back(this);
    }
    Timer(const Timer&) = delete;
    Timer& operator=(const Timer&) = delete;
    ~Timer() { std::erase(executor_.timers_, this); }

    void start(int milliseconds);
    void stop() { due_.reset(); }
    bool active() const { return due_.has_value(); }

private:
    friend class Executor;

    Executor& executor_;
    Executor::Task ring_;
    std::optional<Executor::Clock::time_point> due_;
};

/// Calls `step` for each picture of a movement, with a progress that ends at exactly 1.
class Animation {
public:
    enum class Easing { linear, in_and_out };

    Animation(Executor& executor, std::function<void(double)> step)
        : executor_(executor), step_(std::move(step)), timer_(executor, [this] { advance(); }) {}

    void start(int milliseconds, Easing easing);
    void stop() { timer_.stop(); }
    bool running() const { return timer_.active(); }

private:
    void advance();

    Executor& executor_;
    std::function<void(double)> step_;
    Timer timer_;
    Executor::Clock::time_point began_;
    std::chrono::duration<double, std::milli> length_{};
    Easing easing_ = Easing::linear;
};

/// Runs the newest job that it was given, and forgets any that it did not get to.
class Worker {
public:
    using Delivery = std::function<void()>;
    struct Context {
        /// Stops as soon as there is a newer job.
        Control until_newer_job;
        /// Stops only when the job is cancelled. Use it up to the first result, so that a stream of jobs
        /// still shows something.
        Control until_cancelled;
        /// Runs the delivery on the owner's thread, unless a later one overtakes it or the job is cancelled
        /// first.
        std::function<void(Delivery)> publish;
    };
    using Job = std::function<void(const Context&)>;
    /// What a new job does to the running one: cancel it, or only tell it that a newer job waits.
    enum class Handover { cancel_running, let_finish };
    /// The user sees the progress of announced work, and can stop it.
    enum class Kind { silent, announced };
    struct Progress {
        std::string activity;
        double fraction = 0;
        bool operator==(const Progress&) const = default;
    };

    explicit Worker(Executor& executor, Kind kind = Kind::silent);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    /// Cancels the job, and waits for it.
    ~Worker();

    void submit(Job job, Handover handover = Handover::cancel_running);
    /// The job's result is no longer needed.
    void cancel();
    /// The user does not want to wait for it.
    void stop_short();

    Kind kind() const { return kind_; }
    /// From a submission until the last delivery of the newest job.
    bool busy() const { return busy_; }
    /// Whether the newest job was stopped by the user, or failed.
    bool stopped_short() const { return stopped_short_; }
    Progress progress() const;

    /// Without this, a job's failure is thrown again on the owner's thread, where the session reports it.
    std::function<void(const Message&)> on_failure;

private:
    /// What outlives the worker, in tasks that are still queued.
    struct Shared;

    /// False if it gave way to the caller, and has to start again.
    bool run(const Job& job, std::uint64_t number);
    void deliver();

    Executor& executor_;
    Kind kind_;
    std::shared_ptr<Shared> shared_;
    bool busy_ = false;
    bool stopped_short_ = false;
};

}  // namespace plml
