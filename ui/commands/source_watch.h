#pragma once

#include "ui/commands/commands.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace plml {

/// Says so when the project's data file or test file no longer holds what was read.
class SourceWatch : public QObject {
public:
    SourceWatch(const Shell& shell, std::function<void()> reload);

private:
    void follow_project();
    void check();

    Shell shell_;
    std::function<void()> reload_;
    /// The paths and checksums that are being watched.
    std::array<std::string, 4> watched_;
    QFileSystemWatcher watcher_;
    QTimer rest_;
    Worker worker_;
};

}  // namespace plml
