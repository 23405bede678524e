#include "core/base/parallel.h"
#include "core/scene/view_projection.h"
#include "tests/support/registry.h"
#include "tests/support/window.h"

#include <QSignalSpy>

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
    static void the_newest_job_wins_and_results_never_go_back() {
        for (const auto handover : {Worker::Handover::cancel_running, Worker::Handover::let_finish}) {
            Worker worker;
            std::vector<int> seen;
            for (int job = 0; job < 500; ++job) {
                worker.submit(
                    [&seen, job](const Worker::Context& context) {
                        context.publish([&seen, job] { seen.push_back(job); });
                    },
                    handover);
                if (job % 7 == 0) QApplication::processEvents();
            }
            Window::wait_until([&] { return !worker.busy(); });
            QVERIFY(std::ranges::is_sorted(seen) && seen.back() == 499);
        }
    }

    static void a_job_that_may_finish_delivers_its_first_result() {
        Worker worker;
        std::atomic<bool> started = false;
        bool delivered = false;
        worker.submit([&](const Worker::Context& context) {
            started = true;
            while (!context.until_newer_job.stopped()) std::this_thread::yield();
            context.until_cancelled.check();
            context.publish([&] { delivered = true; });
        });
        Window::wait_until([&] { return started.load(); });
        worker.submit([](const Worker::Context&) {}, Worker::Handover::let_finish);
        Window::wait_until([&] { return !worker.busy(); });
        QVERIFY(delivered);
    }

    static void cancelling_drops_what_was_not_yet_delivered() {
        Worker worker;
        std::atomic<bool> published = false;
        bool delivered = false;
        worker.submit([&](const Worker::Context& context) {
            context.publish([&] { delivered = true; });
            published = true;
            spin_until_stopped(context.until_cancelled);
        });
        while (!published) std::this_thread::yield();
        worker.cancel();
        Window::wait_until([&] { return !worker.busy(); });
        QVERIFY(!delivered);
    }

    static void a_failure_is_reported_and_the_worker_goes_on() {
        Worker worker;
        const QSignalSpy failures(&worker, &Worker::failed);
        for (int round = 1; round <= 2; ++round) {
            worker.submit([](const Worker::Context&) { throw std::bad_alloc(); });
            Window::wait_until([&] { return !worker.busy(); });
            QCOMPARE(failures.size(), round);
        }
        QVERIFY(failures.last().first().toString().contains("Out of memory"));
    }

    static void the_maps_renderer_ends_on_the_last_of_many_scenes() {
        // ThreadSanitizer cannot see the synchronisation inside TBB.
        const auto one_thread = limit_threads(1);
        const Snapshot snapshot = trained_snapshot(example("fan"));
        const auto projection = map_projection({snapshot, Method::plml, {}, {}});
        const auto scene = [&](int number) {
            ViewState view;
            view.show_layer(Layer::weights, number % 3 == 0);
            const MapGeometry geometry(projection, *snapshot.placed, view, nullptr, 120 + number - number % 2,
                                       90);
            return map_scene({snapshot, Method::plml, view, {}}, geometry, 1, Quality::exact);
        };
        MapRenderer busy;
        for (int number = 0; number <= 40; ++number) {
            busy.render(scene(number), {});
            QTest::qWait(number % 5);
            if (number == 20) busy.rest();
        }
        MapRenderer calm;
        calm.render(scene(40), {});
        Window::wait_until([&] { return !busy.worker().busy() && !calm.worker().busy(); });
        QVERIFY(busy.picture()->sharp && busy.picture()->image == calm.picture()->image);
        // It is destroyed while it draws.
        busy.render(scene(3), {});
    }

    static void the_trainer_ends_on_the_last_of_many_edits() {
        // ThreadSanitizer cannot see the synchronisation inside TBB.
        const auto one_thread = limit_threads(1);
        Workspace workspace;
        workspace.document.open({example("lanes")});
        workspace.document.begin_gesture();
        for (int edit = 1; edit <= 40; ++edit) {
            workspace.document.edit_settings("Edit", [edit](Settings& settings) { settings.lambda2 = edit; });
            QTest::qWait(edit % 5);
        }
        workspace.document.end_gesture();
        Window::wait_until([&] { return workspace.idle(); });
        QVERIFY(same_matrix(workspace.trainer.current_fit()->model().basis,
                            train_project(workspace.document.project()).model.basis));
        // It is destroyed while it trains.
        workspace.document.undo();
        QCOMPARE(workspace.document.project().settings.lambda2, 10);
    }
};

const bool worker_test = registered<WorkerTest>();

}  // namespace plml::test

#include "worker_test.moc"
