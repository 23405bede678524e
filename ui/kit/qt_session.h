#pragma once

#include "core/session/session.h"
#include "ui/kit/theme.h"

#include <QObject>
#include <QTimer>
#include <QWidget>

namespace plml {

namespace changed {
/// The window's own part, beside those of a frame.
inline constexpr unsigned style = all + 1;
}  // namespace changed

/// Has Qt's event loop deliver what the background threads find.
class QtExecutor : public QObject, public Executor {
public:
    QtExecutor();

protected:
    /// Unlike a queued call, a bare event carries nothing across threads outside the executor's own lock, so
    /// ThreadSanitizer can follow it all.
    void customEvent(QEvent* event) override;

private:
    std::atomic<bool> woken_ = false;
    QTimer timer_;
};

/// The session as widgets meet it: each follows the parts of the frame that it shows.
class QtSession : public QObject, public Session {
    Q_OBJECT

public:
    explicit QtSession(Executor& executor);

    /// Calls `slot`, a function or a member of `owner`, after each frame in which any of `parts` has changed.
    template <class Owner, class Slot>
    void follow(unsigned parts, Owner* owner, Slot slot) {
        connect(this, &QtSession::frame_changed, owner,
                [parts, owner, slot = std::move(slot)](unsigned now) mutable {
                    if ((now & parts) == 0) return;
                    if constexpr (std::is_member_function_pointer_v<Slot>) {
                        (owner->*slot)();
                    } else {
                        slot();
                    }
                });
    }
    /// A slot that sends this command.
    template <class... Command>
    auto sending(Command... command) {
        return [this, ... command = std::move(command)] { send(command...); };
    }
    /// Performs `work` from the event loop. A dialog must not open in the middle of a frame or a delivery.
    void perform_later(const std::function<void()>& work);
    /// Runs `write` as a task, and remarks on the file.
    void write(const std::string& title, const Path& path, const std::function<void(const Control&)>& write);

    const FigureStyle& style() const { return style_; }
    void set_style(const FigureStyle& style);

signals:
    void frame_changed(unsigned parts);
    /// The name of the setting under the pointer, or empty.
    void setting_hovered(const QString& name);

private:
    FigureStyle style_;
};

/// A widget that shows the session's frames, and sends it commands.
class SessionWidget : public QWidget {
protected:
    explicit SessionWidget(QtSession& session, QWidget* parent = nullptr)
        : QWidget(parent), session_(session) {}

    const Frame& frame() const { return session_.frame(); }

    QtSession& session_;
};

}  // namespace plml
