#pragma once

#include "ui/document/document.h"
#include "ui/document/glide.h"
#include "ui/document/worker.h"

#include <map>

namespace plml {

/// A model that the window shows on one of its maps.
struct Subject {
    enum class Role { own, pinned, baseline };

    std::shared_ptr<const Snapshot> snapshot;
    Method method = Method::plml;
    Role role = Role::own;
};

/// Keeps a layout for each model that is shown on the embedding, working in the background.
class Embedder : public QObject {
    Q_OBJECT

public:
    explicit Embedder(const Document& document);

    /// Starts whatever these need. With `drafts`, as during a drag, it goes on from the layouts on show.
    void follow(std::vector<Subject> subjects, bool drafts);
    /// The subject's snapshot with a layout. Until a new model has one, that is the snapshot of the last
    /// model.
    std::shared_ptr<const Snapshot> pictured(const Subject& subject) const;
    /// Null if there is none yet.
    std::shared_ptr<const Layout> final_layout(const Fit& fit, int axes) const;

    const Worker& worker() const { return worker_; }
    bool is_gliding() const;
    /// Whether it was cancelled, or failed, before the layouts were finished.
    bool stopped_short() const { return stopped_short_; }

    void cancel();
    void resume();
    /// For when another project is opened.
    void forget();

signals:
    void changed();

private:
    /// The project's own map stays the same one when its method changes, so that its rows glide.
    using MapKey = std::pair<Subject::Role, Method>;
    struct Map {
        explicit Map(const std::function<void()>& moved) : glide(moved) {}

        Glide glide;
        std::shared_ptr<const Snapshot> snapshot;  ///< That the layout is of.
    };

    enum class Effort { start, draft, cold };
    struct Task {
        Subject subject;
        Effort effort;
        LayoutRequest request;
    };
    using Results = std::vector<std::pair<Subject, std::shared_ptr<const Layout>>>;

    static MapKey key_of(const Subject& subject);
    void plan();
    std::optional<Task> task_for(const Subject& subject);
    void run(std::vector<Task> tasks, const Worker::Context& context);
    void receive(const Subject& subject, const std::shared_ptr<const Layout>& layout);
    void show(const Subject& subject, const std::shared_ptr<const Layout>& layout);

    const Document& document_;
    std::vector<Subject> subjects_;
    bool drafts_ = false;
    std::map<MapKey, Map> maps_;
    /// Of the models that are still at hand, so that going back to a method takes no work.
    std::vector<std::shared_ptr<const Layout>> finished_;
    std::vector<Task> asked_;
    bool stopped_short_ = false;
    Worker worker_;
};

}  // namespace plml
