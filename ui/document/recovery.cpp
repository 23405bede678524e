#include "ui/document/recovery.h"

#include "core/io/project_file.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace plml {
namespace {

QDir recovery_folder() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery"};
}

}  // namespace

Recovery::Recovery(Workspace& workspace)
    : workspace_(workspace),
      path_(recovery_folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".plml")),
      lock_(path_ + ".lock") {
    delay_.setSingleShot(true);
    connect(&delay_, &QTimer::timeout, this, [this] {
        worker_.submit([write = writer()](const Worker::Context& context) { write(context.firm); },
                       Worker::Handover::gentle);
    });
    connect(&workspace.document, &Document::project_changed, this, &Recovery::schedule, Qt::QueuedConnection);
    connect(&workspace.document, &Document::file_state_changed, this, &Recovery::schedule,
            Qt::QueuedConnection);
    connect(&worker_, &Worker::failed, this, [this](const QString& message) {
        emit workspace_.remarked("No copy for recovery could be kept. " + message);
    });
}

void Recovery::schedule() {
    if (!workspace_.document.modified()) {
        discard();
    } else if (!delay_.isActive()) {
        // Large data is copied less often.
        delay_.start(static_cast<int>(
            std::min<Index>(1000 + workspace_.document.project().data->values.size() / 500, 60'000)));
    }
}

std::function<void(const Control&)> Recovery::writer() {
    recovery_folder().mkpath(".");
    if (!lock_.isLocked()) lock_.tryLock();
    return [this, saved = Saved{workspace_.document.project(), workspace_.document.view()}](
               const Control& control) {
        const std::scoped_lock lock(file_mutex_);
        save_project(saved, QFile::encodeName(path_).toStdString(), control);
    };
}

void Recovery::write_now() {
    worker_.cancel();
    if (workspace_.document.modified()) writer()({});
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
    for (const QFileInfo& file : recovery_folder().entryInfoList({"*.plml"}, QDir::Files, QDir::Time)) {
        QLockFile lock(file.filePath() + ".lock");
        // Age says nothing: a lock is stale only if its process has gone.
        lock.setStaleLockTime(0);
        if (lock.tryLock()) paths << file.filePath();
    }
    return paths;
}

}  // namespace plml
