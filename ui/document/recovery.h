#pragma once

#include "ui/document/workspace.h"

#include <QLockFile>
#include <QTimer>

namespace plml {

/// Keeps a copy of unsaved work on disk, from a moment after each change until it is saved or given up.
class Recovery : public QObject {
public:
    explicit Recovery(Workspace& workspace);

    /// Writes the copy now, on this thread, if there is unsaved work.
    void write_now();
    /// The work is saved, or the user does not want it.
    void discard();

    /// Copies left by programs that are no longer running, newest first.
    static QStringList orphans();

private:
    void schedule();
    std::function<void(const Control&)> writer();

    Workspace& workspace_;
    QString path_;
    QLockFile lock_;
    QTimer delay_;
    /// Held while the file is written or removed, so that a late write cannot bring it back.
    std::mutex file_mutex_;
    Worker worker_;
};

}  // namespace plml
