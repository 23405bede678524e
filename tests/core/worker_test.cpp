#include "core/session/executor.h"
#include "tests/support/registry.h"

namespace plml::test {

class WorkerTest : public QObject {
    Q_OBJECT

    static void spin_until_stopped(const Control& control) {
        while (true) {
            control.check();
            std::this_thread::yield();
        }
    }

private slots:
    static void a_job_that_gives_way_to_the_caller_starts_again_unless_it_was_replaced() {
        for (const bool replaced : {false, true}) {
            Executor executor(Executor::Threads::callers);
            bool needed = true;
            executor.caller_is_needed = [&] { return needed; };
            Worker worker(executor);
            std::string done;
            const auto job = [&](char name) {
                return [&, name](const Worker::Context& context) {
                    context.until_newer_job.check();
                    context.publish([&, name] { done += name; });
                };
            };
            worker.submit(job('a'));
            executor.poll();
            QVERIFY(worker.busy());
            needed = false;
            if (replaced) worker.submit(job('b'));
            executor.run_until([&] { return !worker.busy(); });
            QCOMPARE(done, replaced ? "b" : "a");
        }
    }

    static void the_newest_job_wins_and_results_never_go_back() {
        for (const auto handover : {Worker::Handover::cancel_running, Worker::Handover::let_finish}) {
            Executor executor(Executor::Threads::background);
            Worker worker(executor);
            std::vector<int> seen;
            for (int job = 0; job < 500; ++job) {
                worker.submit(
                    [&seen, job](const Worker::Context& context) {
                        context.publish([&seen, job] { seen.push_back(job); });
                    },
                    handover);
                if (job % 7 == 0) executor.poll();
            }
            executor.run_until([&] { return !worker.busy(); });
            QVERIFY(std::ranges::is_sorted(seen) && seen.back() == 499);
        }
    }

    static void a_job_that_may_finish_delivers_its_first_result() {
        Executor executor(Executor::Threads::background);
        Worker worker(executor);
        std::atomic<bool> started = false;
        bool delivered = false;
        worker.submit([&](const Worker::Context& context) {
            started = true;
            while (!context.until_newer_job.stopped()) std::this_thread::yield();
            context.until_cancelled.check();
            context.publish([&] { delivered = true; });
        });
        while (!started) std::this_thread::yield();
        worker.submit([](const Worker::Context&) {}, Worker::Handover::let_finish);
        executor.run_until([&] { return !worker.busy(); });
        QVERIFY(delivered);
    }

    static void cancelling_drops_what_was_not_yet_delivered() {
        Executor executor(Executor::Threads::background);
        Worker worker(executor);
        std::atomic<bool> published = false;
        bool delivered = false;
        worker.submit([&](const Worker::Context& context) {
            context.publish([&] { delivered = true; });
            published = true;
            spin_until_stopped(context.until_cancelled);
        });
        while (!published) std::this_thread::yield();
        worker.cancel();
        executor.run_until([&] { return !worker.busy(); });
        QVERIFY(!delivered);
    }

    static void a_failure_is_reported_and_the_worker_goes_on() {
        Executor executor(Executor::Threads::background);
        Worker worker(executor);
        Warnings failures;
        worker.on_failure = [&](const Message& message) { failures.push_back(message); };
        for (int round = 1; round <= 2; ++round) {
            worker.submit([](const Worker::Context&) { throw std::bad_alloc(); });
            executor.run_until([&] { return !worker.busy(); });
            QCOMPARE(std::ssize(failures), round);
        }
        QVERIFY(failures.back().text.starts_with("Out of memory"));
    }
};

const bool worker_test = registered<WorkerTest>();

}  // namespace plml::test

#include "worker_test.moc"
