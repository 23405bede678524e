#include "ui/document/embedder.h"

#include "core/scene/view_projection.h"

#include <algorithm>

namespace plml {

Embedder::Embedder(const Document& document) : document_(document) {
    connect(&worker_, &Worker::failed, this, [this] { stopped_short_ = true; });
    connect(&worker_, &Worker::busy_changed, this, [this] {
        if (worker_.busy()) return;
        plan();
        emit changed();
    });
}

Embedder::MapKey Embedder::key_of(const Subject& subject) {
    return {subject.role, subject.role == Subject::Role::baseline ? subject.method : Method::plml};
}

void Embedder::follow(std::vector<Subject> subjects, bool drafts) {
    subjects_ = std::move(subjects);
    drafts_ = drafts;
    const auto is_at_hand = [&](const std::shared_ptr<const Layout>& layout) {
        return std::ranges::any_of(subjects_, [&](const Subject& subject) {
            return subject.snapshot->fit(layout->fit->model().settings.method) == layout->fit;
        });
    };
    if (!drafts) std::erase_if(finished_, std::not_fn(is_at_hand));
    plan();
}

std::shared_ptr<const Layout> Embedder::final_layout(const Fit& fit, int axes) const {
    const auto found = std::ranges::find_if(
        finished_, [&](const auto& layout) { return layout->fit.get() == &fit && layout->axes() == axes; });
    return found == finished_.end() ? nullptr : *found;
}

std::shared_ptr<const Snapshot> Embedder::pictured(const Subject& subject) const {
    const PlacedRows& placed = *subject.snapshot->placed;
    const ViewState& view = document_.view();
    const auto map = maps_.find(key_of(subject));
    if (map == maps_.end() || !shows_embedding(placed, view) ||
        !subject.snapshot->problem_of(subject.method).empty())
        return subject.snapshot;
    const std::shared_ptr<const Layout>& layout = map->second.glide.frame();
    if (layout->axes() != (shows_3d(placed, view) ? 3 : 2)) return subject.snapshot;
    // The subject's own is the newer one, and may have more baselines.
    const bool is_current = subject.snapshot->fit(subject.method) == layout->fit;
    auto snapshot = std::make_shared<Snapshot>(is_current ? *subject.snapshot : *map->second.snapshot);
    snapshot->layouts[layout->fit->model().settings.method] = layout;
    return snapshot;
}

std::optional<Embedder::Task> Embedder::task_for(const Subject& subject) {
    const Snapshot& snapshot = *subject.snapshot;
    const std::shared_ptr<const Fit>& fit = snapshot.fit(subject.method);
    if (!fit || !shows_embedding(*snapshot.placed, document_.view())) return std::nullopt;
    LayoutRequest request{snapshot.placed, fit, shows_3d(*snapshot.placed, document_.view()) ? 3 : 2};
    if (const auto finished = final_layout(*fit, request.axes)) {
        show(subject, finished);
        return std::nullopt;
    }
    const auto own = maps_.find(key_of(subject));
    const Layout* shown = own != maps_.end() && own->second.glide.target()->axes() == request.axes
                              ? own->second.glide.target().get()
                              : nullptr;
    // A new map is turned to match the project's own.
    if (const auto model = shown ? own : maps_.find(key_of({})); model != maps_.end())
        request.earlier = model->second.glide.target();
    if (drafts_ && subject.role != Subject::Role::pinned) {
        request.draft = true;
        const bool has_draft = shown && shown->fit == fit && shown->state != Layout::State::moving;
        return has_draft ? std::nullopt : std::optional(Task{subject, Effort::draft, request});
    }
    // Laying out the iterates of a slow training would only take the cores from it.
    if (!snapshot.finished && subject.role != Subject::Role::pinned) {
        const bool keeps = shown && (shown->is_begun() || shown->fit == fit) &&
                           shown->placed->schema.classes == snapshot.placed->schema.classes;
        return keeps ? std::nullopt : std::optional(Task{subject, Effort::start, request});
    }
    if (subject.role == Subject::Role::own && snapshot.project.trains_like(document_.project()))
        request.known = document_.stored_embedding();
    return Task{subject, Effort::cold, request};
}

void Embedder::plan() {
    std::vector<Task> tasks;
    for (const Subject& subject : subjects_) {
        if (std::optional<Task> task = task_for(subject)) tasks.push_back(std::move(*task));
    }
    if (tasks.empty()) {
        if (!std::exchange(asked_, {}).empty()) worker_.cancel();
        stopped_short_ = false;
        return;
    }
    const auto was_asked = [&](const Task& task) {
        return std::ranges::any_of(asked_, [&](const Task& asked) {
            return asked.request.fit == task.request.fit && asked.request.axes == task.request.axes &&
                   asked.effort == task.effort && key_of(asked.subject) == key_of(task.subject);
        });
    };
    if (std::ranges::all_of(tasks, was_asked)) return;
    // A stream of new models must not keep each draft from ending.
    const auto is_quick = [](const std::vector<Task>& list) {
        return !list.empty() && list.front().effort != Effort::cold;
    };
    if (worker_.busy() && is_quick(asked_) && is_quick(tasks)) return;
    asked_ = tasks;
    stopped_short_ = false;
    worker_.submit([this, tasks](const Worker::Context& context) { run(tasks, context); });
}

void Embedder::run(std::vector<Task> tasks, const Worker::Context& context) {
    const Control& control = context.until_newer_job;
    // Each delivery has all results so far, since it may overtake the one before.
    Results done;
    for (Task& task : tasks) {
        LayoutRequest& request = task.request;
        const auto publish = [&](Layout layout) {
            Results results = done;
            results.emplace_back(task.subject, std::make_shared<Layout>(std::move(layout)));
            context.publish([this, results] {
                for (const auto& [subject, found] : results) receive(subject, found);
                emit changed();
            });
            return results;
        };
        if (!request.earlier && !done.empty()) request.earlier = done.front().second;
        const bool has_picture = request.earlier && request.earlier->axes() == request.axes &&
                                 request.earlier->state != Layout::State::moving;
        const bool is_known = request.known.cols() == request.axes;
        control.report("Embedding", 0);
        if (task.effort == Effort::start) {
            done = publish(starting_layout(request, control));
            continue;
        }
        if (!has_picture && !is_known) {
            if (!request.earlier || request.earlier->axes() != request.axes || !request.earlier->is_begun())
                publish(starting_layout(request, control));
            request.watch = publish;
        }
        done = publish(make_layout(request, control));
    }
}

void Embedder::receive(const Subject& subject, const std::shared_ptr<const Layout>& layout) {
    if (layout->state == Layout::State::final && !final_layout(*layout->fit, layout->axes()))
        finished_.push_back(layout);
    // Its map may have gone over to another method meanwhile.
    const auto is_wanted = [&](const Subject& now) {
        return now.role == subject.role && now.method == subject.method;
    };
    if (std::ranges::any_of(subjects_, is_wanted)) show(subject, layout);
}

void Embedder::show(const Subject& subject, const std::shared_ptr<const Layout>& layout) {
    Map& map = maps_.try_emplace(key_of(subject), [this] { emit changed(); }).first->second;
    if (map.glide.target() == layout) return;

    map.snapshot = subject.snapshot;
    map.glide.move_to(layout);
}

bool Embedder::is_gliding() const {
    return std::ranges::any_of(maps_, [](const auto& map) { return map.second.glide.is_running(); });
}

void Embedder::cancel() {
    stopped_short_ = true;
    worker_.cancel();
}

void Embedder::resume() {
    asked_.clear();
    plan();
}

void Embedder::forget() {
    subjects_.clear();
    maps_.clear();
    finished_.clear();
    plan();
}

}  // namespace plml
