#include "ui/kit/qt_session.h"

#include <QCoreApplication>

namespace plml {

QtExecutor::QtExecutor()
    : Executor(Threads::background, [this] {
          if (!woken_.exchange(true)) QCoreApplication::postEvent(this, new QEvent(QEvent::User));
      }) {
    timer_.setSingleShot(true);
    timer_.setTimerType(Qt::PreciseTimer);
    connect(&timer_, &QTimer::timeout, this, [this] { customEvent(nullptr); });
}

void QtExecutor::customEvent(QEvent* /*event*/) {
    woken_ = false;
    if (const auto wait = poll()) timer_.start(std::chrono::ceil<std::chrono::milliseconds>(*wait));
}

QtSession::QtSession(Executor& executor) : Session(executor) {
    on_frame = [this](unsigned parts) { emit frame_changed(parts); };
}

void QtSession::perform_later(const std::function<void()>& work) {
    QTimer::singleShot(0, this, [this, work] { perform(work); });
}

void QtSession::write(const std::string& title, const Path& path,
                      const std::function<void(const Control&)>& write) {
    send(&Status::run, title, [this, path, write](const Control& control) {
        write(control);
        return sending(&Status::remark, "Wrote " + path_text(path));
    });
}

void QtSession::set_style(const FigureStyle& style) {
    if (catch_up(style_, style)) emit frame_changed(changed::style);
}

}  // namespace plml
