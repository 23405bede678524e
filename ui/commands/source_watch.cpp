#include "ui/commands/source_watch.h"

#include "core/tables/import/open_project.h"

#include <QFileInfo>
#include <utility>

namespace plml {

SourceWatch::SourceWatch(const Shell& shell, std::function<void()> reload)
    : shell_(shell), reload_(std::move(reload)) {
    shell.workspace.watch(worker_);
    rest_.setSingleShot(true);
    connect(&rest_, &QTimer::timeout, this, &SourceWatch::check);
    // A program may write a file in several steps.
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, [this] { rest_.start(500); });
    connect(&shell.workspace.document, &Document::opened, this, [this] { watched_ = {}; });
    connect(&shell.workspace.document, &Document::project_changed, this, &SourceWatch::follow_project);
}

void SourceWatch::follow_project() {
    const Source& source = shell_.workspace.document.project().source;
    const std::array<std::string, 4> now{source.path, source.checksum, source.test_path,
                                         source.test_checksum};
    if (std::exchange(watched_, now) != now || source.path.empty()) check();
}

void SourceWatch::check() {
    const Source& source = shell_.workspace.document.project().source;
    worker_.cancel();
    // A file that was replaced is no longer watched.
    if (!watcher_.files().empty()) watcher_.removePaths(watcher_.files());
    if (source.path.empty()) return;
    for (const Path& path : {source.path, source.test_path}) {
        if (QFileInfo(path_of(path)).isFile()) watcher_.addPath(path_of(path));
    }
    worker_.submit([this, source](const Worker::Context& context) {
        if (source_state(source, context.until_newer_job.silent()) != SourceState::changed) return;
        context.publish([this] {
            shell_.notices.tell(
                NoticeBar::Tone::note,
                "The file has changed since it was read. What you see is from the earlier rows.",
                {{"Reload", reload_}});
        });
    });
}

}  // namespace plml
