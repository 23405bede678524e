#include "core/session/executor.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace plml {
namespace {

constexpr int picture_milliseconds = 16;

}  // namespace

Executor::~Executor() {
    {
        const std::scoped_lock lock(mutex_);
        quitting_ = true;
    }
    changed_.notify_all();
    for (std::thread& thread : pool_) thread.join();
}

void Executor::run(Task task) {
    if (!in_background() || start_thread) {
        in_background() ? start_thread(std::move(task)) : post(std::move(task));
        return;
    }
    const std::scoped_lock lock(mutex_);
    // No task waits for another: a picture must not queue behind a long training.
    if (idle_threads_ <= to_run_.size()) {
        pool_.emplace_back([this] { serve(); });
        ++idle_threads_;
    }
    to_run_.push_back(std::move(task));
    changed_.notify_all();
}

void Executor::serve() {
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [this] { return quitting_ || !to_run_.empty(); });
        if (quitting_) return;
        Task task = std::move(to_run_.front());
        to_run_.pop_front();
        --idle_threads_;
        lock.unlock();
        std::exchange(task, {})();
        lock.lock();
        ++idle_threads_;
    }
}

void Executor::post(Task task) {
    const std::scoped_lock lock(mutex_);
    posted_.push_back(std::move(task));
    changed_.notify_all();
    if (wake_ && posted_.size() == 1) wake_();
}

Timer* Executor::next_timer() const {
    Timer* next = nullptr;
    for (Timer* timer : timers_) {
        if (timer->due_ && (!next || timer->due_ < next->due_)) next = timer;
    }
    return next;
}

std::optional<Executor::Clock::duration> Executor::poll() {
    // What these tasks post waits for the next call, so that an event loop gets its turn.
    std::unique_lock lock(mutex_);
    const std::deque<Task> tasks = std::exchange(posted_, {});
    lock.unlock();
    for (const Task& task : tasks) around_task(task);

    const Clock::time_point began = now();
    while (Timer* timer = next_timer()) {
        const Clock::time_point due = timer->due_.value_or(began);
        if (due > began) return std::max(due - now(), Clock::duration());
        timer->stop();
        around_task(timer->ring_);
    }
    return std::nullopt;
}

void Executor::run_until(const std::function<bool()>& done) {
    for (auto wait = poll(); !done(); wait = poll()) {
        if (interrupted()) throw Cancelled();
        std::unique_lock lock(mutex_);
        if (busy()) {
            changed_.wait_for(lock, wait.value_or(std::chrono::seconds(1)),
                              [this] { return !posted_.empty(); });
        } else if (posted_.empty()) {
            if (!wait) throw std::logic_error("The session waits for something that nothing will do.");
            skipped_ += *wait;
        }
    }
}

bool Executor::busy() const {
    return std::ranges::any_of(workers_, &Worker::busy);
}

void Timer::start(int milliseconds) {
    due_ = executor_.now() + std::chrono::milliseconds(milliseconds);
    if (executor_.wake_) executor_.wake_();
}

void Animation::start(int milliseconds, Easing easing) {
    began_ = executor_.now();
    length_ = std::chrono::milliseconds(milliseconds);
    easing_ = easing;
    timer_.start(picture_milliseconds);
}

void Animation::advance() {
    const double time = std::min(1.0, (executor_.now() - began_) / length_);
    if (time < 1) timer_.start(picture_milliseconds);
    const double eased = time < 0.5 ? 4 * std::pow(time, 3) : 1 - 4 * std::pow(1 - time, 3);
    step_(easing_ == Easing::linear ? time : eased);
}

/// Jobs are numbered from 1. The mutex guards all that is not atomic.
struct Worker::Shared {
    std::mutex mutex;
    std::condition_variable job_ended;
    Worker* worker = nullptr;
    Job waiting;
    bool scheduled = false;  ///< Whether a task has been started that will take `waiting`.
    bool running = false;
    bool delivery_posted = false;
    std::pair<std::uint64_t, Delivery> published;
    std::uint64_t finished = 0;
    Progress progress;
    std::atomic<std::uint64_t> newest = 0;
    std::atomic<std::uint64_t> cancelled_up_to = 0;

    static void serve(const std::shared_ptr<Shared>& self) {
        std::unique_lock lock(self->mutex);
        while (Job job = std::exchange(self->waiting, {})) {
            const std::uint64_t number = self->newest;
            self->progress = {};
            self->running = true;
            lock.unlock();
            if (!self->worker->run(job, number)) {
                lock.lock();
                if (!self->waiting) self->waiting = std::move(job);
                self->running = false;
                self->worker->executor_.post([self] { serve(self); });
                return;
            }
            job = {};
            lock.lock();
            self->finished = number;
            post_delivery(self);
            self->running = false;
            self->job_ended.notify_all();
        }
        self->scheduled = false;
    }

    /// The caller holds the mutex.
    static void post_delivery(const std::shared_ptr<Shared>& self) {
        if (std::exchange(self->delivery_posted, true)) return;
        self->worker->executor_.post([self] {
            if (self->worker) self->worker->deliver();
        });
    }
};

Worker::Worker(Executor& executor, Kind kind)
    : executor_(executor), kind_(kind), shared_(std::make_shared<Shared>()) {
    shared_->worker = this;
    executor.workers_.push_back(this);
}

Worker::~Worker() {
    std::erase(executor_.workers_, this);
    std::unique_lock lock(shared_->mutex);
    shared_->cancelled_up_to = shared_->newest.load();
    shared_->waiting = {};
    shared_->job_ended.wait(lock, [this] { return !shared_->running; });
    shared_->published.second = nullptr;
    shared_->worker = nullptr;
}

void Worker::submit(Job job, Handover handover) {
    const std::scoped_lock lock(shared_->mutex);
    if (!shared_->scheduled) executor_.run([shared = shared_] { Shared::serve(shared); });
    shared_->scheduled = true;
    if (handover == Handover::cancel_running) shared_->cancelled_up_to = shared_->newest.load();
    ++shared_->newest;
    shared_->waiting.swap(job);
    stopped_short_ = false;
    // The session hears of work that a front end started, too.
    if (!std::exchange(busy_, true)) executor_.post([] {});
}

void Worker::cancel() {
    if (busy_) submit([](const Context&) {});
    stopped_short_ = false;
}

void Worker::stop_short() {
    if (!busy_) return;
    cancel();
    stopped_short_ = true;
}

Worker::Progress Worker::progress() const {
    const std::scoped_lock lock(shared_->mutex);
    return shared_->progress;
}

bool Worker::run(const Job& job, std::uint64_t number) {
    const auto report = [this](std::string_view activity, double fraction) {
        if (activity.empty()) return;
        const std::scoped_lock lock(shared_->mutex);
        shared_->progress.activity = activity;
        shared_->progress.fraction = fraction;
    };
    const auto publish = [this, number](Delivery delivery) {
        const std::scoped_lock lock(shared_->mutex);
        shared_->published.first = number;
        shared_->published.second.swap(delivery);
        Shared::post_delivery(shared_);
    };
    const auto cancelled = [this, number] {
        return number <= shared_->cancelled_up_to || executor_.interrupted();
    };
    try {
        job({{[&] { return number < shared_->newest || cancelled() || executor_.caller_is_needed(); },
              report},
             {cancelled, report},
             publish});
    } catch (const Cancelled&) {
        return cancelled() || !executor_.caller_is_needed();
    } catch (const std::exception& error) {
        publish([this, number, message = failure_message(error)] {
            stopped_short_ = number == shared_->newest;
            if (!on_failure) throw InputError(message);
            on_failure(message);
        });
    }
    return true;
}

void Worker::deliver() {
    std::unique_lock lock(shared_->mutex);
    shared_->delivery_posted = false;
    const auto [number, delivery] = std::exchange(shared_->published, {});
    busy_ = shared_->finished != shared_->newest;
    lock.unlock();
    if (delivery && number > shared_->cancelled_up_to) delivery();
}

}  // namespace plml
