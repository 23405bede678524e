#pragma once

#include "core/live/snapshot.h"
#include "core/session/document.h"

#include <map>

namespace plml {

/// Keeps a layout for each model that is shown on the embedding, working in the background.
class Embedder {
public:
    Embedder(Executor& executor, const Document& document)
        : executor_(executor), document_(document), worker_(executor, Worker::Kind::announced) {}

    /// Starts whatever these need. With `drafts`, as during a drag, it goes on from the layouts on show.
    void follow(std::vector<Pane> panes, bool drafts);
    /// Goes on after it was stopped short.
    void resume() { asked_.clear(); }

    /// The pane's snapshot with a layout. Until a new model has one, that is the snapshot of the last model.
    std::shared_ptr<const Snapshot> pictured(const Pane& pane) const;
    /// Null if there is none yet.
    std::shared_ptr<const Layout> final_layout(const Fit& fit, int axes) const;
    /// Counts the changes to the layouts on show.
    int revision() const { return revision_; }
    bool is_gliding() const;
    bool stopped_short() const { return worker_.stopped_short(); }

private:
    /// One map's rows, which glide from layout to layout.
    struct Map {
        Map(Executor& executor, int& revision);

        std::shared_ptr<const Snapshot> snapshot;  ///< That `target` is of.
        std::shared_ptr<const Layout> start;
        std::shared_ptr<const Layout> now;
        std::shared_ptr<const Layout> target;
        Animation glide;
    };
    /// The project's own map stays the same one when its method changes, so that its rows glide.
    using MapKey = std::pair<Pane::Role, Method>;
    enum class Effort { start, draft, cold };
    struct Task {
        Pane pane;
        Effort effort;
        LayoutRequest request;
    };

    static MapKey key_of(const Pane& pane) {
        return {pane.role, pane.role == Pane::Role::baseline ? pane.method : Method::plml};
    }
    std::optional<Task> task_for(const Pane& pane, bool drafts);
    void run(std::vector<Task> tasks, const Worker::Context& context);
    void receive(const Pane& pane, const std::shared_ptr<const Layout>& layout);
    void show(const Pane& pane, const std::shared_ptr<const Layout>& layout);

    Executor& executor_;
    const Document& document_;
    int opening_ = 0;
    int revision_ = 0;
    std::vector<Pane> panes_;
    std::map<MapKey, Map> maps_;
    /// Of the models that are still at hand, so that going back to a method takes no work.
    std::vector<std::shared_ptr<const Layout>> finished_;
    std::vector<Task> asked_;
    Worker worker_;
};

}  // namespace plml
