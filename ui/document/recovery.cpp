#include "ui/document/recovery.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace plml {
namespace {

QDir recovery_folder() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery"};
}

}  // namespace

Recovery::Recovery(Workspace& workspace, Work work)
    : work_(std::move(work)),
      path_(recovery_folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + work_.ending)),
      lock_(path_ + ".lock") {
    delay_.setSingleShot(true);
    connect(&delay_, &QTimer::timeout, this, [this] {
        worker_.submit([write = writer()](const Worker::Context& context) { write(context.until_cancelled); },
                       Worker::Handover::let_finish);
    });
    connect(&worker_, &Worker::failed, this, [&workspace](const QString& message) {
        emit workspace.remarked("No copy for recovery could be kept. " + message);
    });
}

void Recovery::update(int delay_milliseconds) {
    if (!work_.unsaved()) {
        discard();
    } else if (!delay_.isActive()) {
        delay_.start(delay_milliseconds);
    }
}

std::function<void(const Control&)> Recovery::writer() {
    if (!work_.unsaved()) return [](const Control&) {};
    recovery_folder().mkpath(".");
    if (!lock_.isLocked()) lock_.tryLock();
    return [this, write = work_.writer()](const Control& control) {
        const std::scoped_lock lock(file_mutex_);
        control.check();
        write(QFile::encodeName(path_).toStdString(), control);
    };
}

void Recovery::write_now() {
    worker_.cancel();
    writer()({});
}

void Recovery::discard() {
    delay_.stop();
    if (!lock_.isLocked()) return;
    worker_.cancel();
    const std::scoped_lock lock(file_mutex_);
    QFile::remove(path_);
    lock_.unlock();
}

QStringList Recovery::orphans() {
    QStringList paths;
    for (const QFileInfo& file :
         recovery_folder().entryInfoList({"*.plml", "*.lesson"}, QDir::Files, QDir::Time)) {
        QLockFile lock(file.filePath() + ".lock");
        // Age says nothing: a lock is stale only if its process has gone.
        lock.setStaleLockTime(0);
        if (lock.tryLock()) paths << file.filePath();
    }
    return paths;
}

}  // namespace plml
