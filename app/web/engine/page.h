#pragma once

#include "app/web/engine/panels.h"
#include "core/texts/selection.h"

namespace plml {

/// A session with all that a web page shows of it. Messages go in, and changes to the page's state come out.
class Page {
public:
    explicit Page(Executor& executor);

    /// One of the messages of page/protocol.ts. If it fails, there is a notice.
    void receive(const Json& message);
    /// What has changed since the last call.
    Json report();

private:
    void obey(const std::string& name, const Json& value);
    void start(const Json& json);
    void list_controls();
    void report_inspector();
    void report_choices();

    Session session_;
    Toolbox toolbox_{session_};
    Outbox outbox_;
    Canvas canvas_{session_, toolbox_, outbox_};
    Controls controls_{session_};
    /// Which of the session's projects the page was made for, or 0.
    int own_opening_ = 0;
    bool outdated_ = false;
    bool has_pictured_ = false;
    Stopwatch age_;
    std::optional<Topic> topic_;
    std::shared_ptr<const AnswerSheet> reported_answers_ = session_.frame().lesson.answers;
};

}  // namespace plml
