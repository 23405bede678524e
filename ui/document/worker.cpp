#include "ui/document/worker.h"

#include <QCoreApplication>
#include <utility>

namespace plml {

Worker::Worker(QObject* parent) : QObject(parent), thread_([this] { serve(); }) {}

Worker::~Worker() {
    {
        const std::scoped_lock lock(mutex_);
        quitting_ = true;
        cancelled_up_to_ = newest_.load();
    }
    wake_.notify_one();
    thread_.join();
}

void Worker::submit(Job job, Handover handover) {
    {
        const std::scoped_lock lock(mutex_);
        if (handover == Handover::cancel_running) cancelled_up_to_ = newest_.load();
        ++newest_;
        waiting_.swap(job);
    }
    wake_.notify_one();
    set_busy(true);
}

void Worker::cancel() {
    if (busy_) submit([](const Context&) {});
}

Worker::Progress Worker::progress() const {
    const std::scoped_lock lock(mutex_);
    return {QString::fromStdString(activity_), fraction_};
}

void Worker::serve() {
    while (true) {
        std::unique_lock lock(mutex_);
        wake_.wait(lock, [this] { return quitting_ || waiting_; });
        if (quitting_) return;
        const Job job = std::exchange(waiting_, {});
        const std::uint64_t number = newest_;
        activity_.clear();
        fraction_ = 0;
        lock.unlock();
        run(job, number);
        post(number, {});
    }
}

void Worker::run(const Job& job, std::uint64_t number) {
    const auto report = [this](std::string_view activity, double fraction) {
        if (activity.empty()) return;
        const std::scoped_lock lock(mutex_);
        activity_ = activity;
        fraction_ = fraction;
    };
    const Context context{
        .until_newer_job = {[this, number] { return number < newest_ || number <= cancelled_up_to_; },
                            report},
        .until_cancelled = {[this, number] { return number <= cancelled_up_to_; }, report},
        .publish = [this, number](Delivery delivery) { post(number, std::move(delivery)); }};
    try {
        job(context);
    } catch (const Cancelled&) {
        return;
    } catch (const std::exception& error) {
        post(number,
             [this, message = QString::fromStdString(failure_message(error).text)] { emit failed(message); });
    }
}

/// An empty delivery says that the job has ended.
void Worker::post(std::uint64_t number, Delivery delivery) {
    const std::scoped_lock lock(mutex_);
    if (delivery) {
        published_ = {number, std::move(delivery)};
    } else {
        finished_ = number;
    }
    if (!std::exchange(delivery_queued_, true)) QCoreApplication::postEvent(this, new QEvent(QEvent::User));
}

void Worker::customEvent(QEvent* /*event*/) {
    std::unique_lock lock(mutex_);
    delivery_queued_ = false;
    const auto [number, delivery] = std::exchange(published_, {});
    const std::uint64_t finished = finished_;
    lock.unlock();
    if (delivery && number > cancelled_up_to_) delivery();
    if (finished == newest_) set_busy(false);
}

void Worker::set_busy(bool busy) {
    if (std::exchange(busy_, busy) != busy) emit busy_changed();
}

}  // namespace plml
