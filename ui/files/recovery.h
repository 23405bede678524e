#pragma once

#include "ui/kit/qt_session.h"

#include <QLockFile>

namespace plml {

/// Keeps a copy of unsaved work on disk, from a moment after each change until it is saved or given up.
class Recovery : public QObject {
public:
    using Write = std::function<void(const Path& path, const Control&)>;

    struct Work {
        QString ending;  ///< Of its files.
        std::function<bool()> unsaved;
        /// Gives a way to write the work as it is now, on any thread.
        std::function<Write()> writer;
    };

    Recovery(QtSession& session, Work work);

    /// The work has changed, or been saved.
    void update();

    /// Writes the copy now, on this thread, if there is unsaved work.
    void write_now();
    /// The user does not want the work.
    void discard();

    /// Copies left by programs that are no longer running, newest first.
    static QStringList orphans();

private:
    std::function<void(const Control&)> writer();

    Work work_;
    QString path_;
    QLockFile lock_;
    Timer delay_;
    std::atomic<double> seconds_to_write_ = 0;
    /// Held while the file is written or removed, so that a late write cannot bring it back.
    std::mutex file_mutex_;
    Worker worker_;
};

}  // namespace plml
