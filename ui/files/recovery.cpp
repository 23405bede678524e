#include "ui/files/recovery.h"

#include "core/base/control.h"
#include "ui/kit/menu.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace plml {
namespace {

QDir recovery_folder() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery"};
}

}  // namespace

Recovery::Recovery(QtSession& session, Work work)
    : work_(std::move(work)),
      path_(recovery_folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + work_.ending)),
      lock_(path_ + ".lock"),
      delay_(session.executor(),
             [this] {
                 worker_.submit(
                     [write = writer()](const Worker::Context& context) { write(context.until_cancelled); },
                     Worker::Handover::let_finish);
             }),
      worker_(session.executor()) {
    session.follow(changed::notice, this, [this, &notice = session.frame().notice] {
        // A failure may be for lack of memory, and worse may follow.
        if (notice && notice->is_error() && delay_.active()) delay_.start(0);
    });
    worker_.on_failure = [&session](const Message& message) {
        session.send(&Status::remark, "No copy for recovery could be kept. " + message.text);
    };
}

void Recovery::update() {
    if (!work_.unsaved()) {
        discard();
    } else if (!delay_.active()) {
        // Writing takes at most a tenth of the time, so large data is copied less often.
        delay_.start(std::clamp(static_cast<int>(10 * 1000 * seconds_to_write_), 1000, 60'000));
    }
}

std::function<void(const Control&)> Recovery::writer() {
    if (!work_.unsaved()) return [](const Control&) {};
    recovery_folder().mkpath(".");
    if (!lock_.isLocked()) lock_.tryLock();
    return [this, write = work_.writer()](const Control& control) {
        const std::scoped_lock lock(file_mutex_);
        control.check();
        const Stopwatch watch;
        write(to_path(path_), control);
        seconds_to_write_ = watch.seconds();
    };
}

void Recovery::write_now() {
    worker_.cancel();
    writer()({});
}

void Recovery::discard() {
    delay_.stop();
    seconds_to_write_ = 0;
    if (!lock_.isLocked()) return;
    worker_.cancel();
    const std::scoped_lock lock(file_mutex_);
    QFile::remove(path_);
    lock_.unlock();
}

QStringList Recovery::orphans() {
    QStringList paths;
    for (const QFileInfo& file :
         recovery_folder().entryInfoList({"*.plml", "*.lesson", "*.answers"}, QDir::Files, QDir::Time)) {
        QLockFile lock(file.filePath() + ".lock");
        // Age says nothing: a lock is stale only if its process has gone.
        lock.setStaleLockTime(0);
        if (lock.tryLock()) paths << file.filePath();
    }
    return paths;
}

}  // namespace plml
