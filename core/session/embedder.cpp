#include "core/session/embedder.h"

#include "core/scene/scene.h"

#include <utility>

namespace plml {

Embedder::Map::Map(Executor& executor, int& revision)
    : glide(executor, [this, &revision](double progress) {
          now = progress < 1 ? std::make_shared<Layout>(layout_between(*start, *target, progress)) : target;
          if (progress == 1) start = nullptr;
          ++revision;
      }) {}

void Embedder::follow(std::vector<Pane> panes, bool drafts) {
    if (catch_up(opening_, document_.opening())) maps_.clear();
    panes_ = std::move(panes);
    std::ranges::stable_sort(panes_, {}, &Pane::role);
    const auto is_at_hand = [&](const std::shared_ptr<const Layout>& layout) {
        return std::ranges::any_of(panes_, [&](const Pane& pane) {
            return pane.snapshot->fit(layout->fit->model().settings.method) == layout->fit;
        });
    };
    if (!drafts) std::erase_if(finished_, std::not_fn(is_at_hand));

    std::vector<Task> tasks;
    for (const Pane& pane : panes_) {
        if (std::optional<Task> task = task_for(pane, drafts)) tasks.push_back(std::move(*task));
    }
    if (tasks.empty()) {
        if (!std::exchange(asked_, {}).empty()) worker_.cancel();
        return;
    }
    const auto was_asked = [&](const Task& task) {
        return std::ranges::any_of(asked_, [&](const Task& asked) {
            return asked.request.fit == task.request.fit && asked.request.axes == task.request.axes &&
                   asked.effort == task.effort && key_of(asked.pane) == key_of(task.pane);
        });
    };
    if (std::ranges::all_of(tasks, was_asked)) return;
    // A stream of new models must not keep each draft from ending.
    const auto is_quick = [](const std::vector<Task>& list) {
        return !list.empty() && list.front().effort != Effort::cold;
    };
    if (worker_.busy() && is_quick(asked_) && is_quick(tasks)) return;
    asked_ = tasks;
    worker_.submit([this, tasks](const Worker::Context& context) { run(tasks, context); });
}

std::shared_ptr<const Layout> Embedder::final_layout(const Fit& fit, int axes) const {
    const auto found = std::ranges::find_if(
        finished_, [&](const auto& layout) { return layout->fit.get() == &fit && layout->axes() == axes; });
    return found == finished_.end() ? nullptr : *found;
}

std::shared_ptr<const Snapshot> Embedder::pictured(const Pane& pane) const {
    const PlacedRows& placed = *pane.snapshot->placed;
    const auto map = maps_.find(key_of(pane));
    if (map == maps_.end() || !shows_embedding(placed, document_.view()) || !pane.problem().empty())
        return pane.snapshot;
    const std::shared_ptr<const Layout>& layout = map->second.now;
    if (layout->axes() != (shows_3d(placed, document_.view()) ? 3 : 2)) return pane.snapshot;
    // The pane's own is the newer one, and may have more baselines.
    auto snapshot =
        std::make_shared<Snapshot>(pane.fit() == layout->fit ? *pane.snapshot : *map->second.snapshot);
    snapshot->layouts[layout->fit->model().settings.method] = layout;
    return snapshot;
}

bool Embedder::is_gliding() const {
    return std::ranges::any_of(maps_, [](const auto& map) { return map.second.glide.running(); });
}

std::optional<Embedder::Task> Embedder::task_for(const Pane& pane, bool drafts) {
    const Snapshot& snapshot = *pane.snapshot;
    if (!pane.fit() || !shows_embedding(*snapshot.placed, document_.view())) return std::nullopt;
    LayoutRequest request{snapshot.placed, pane.fit(), shows_3d(*snapshot.placed, document_.view()) ? 3 : 2};
    if (const auto finished = final_layout(*pane.fit(), request.axes)) {
        show(pane, finished);
        return std::nullopt;
    }
    const auto own = maps_.find(key_of(pane));
    const Layout* shown =
        own != maps_.end() && own->second.target->axes() == request.axes ? own->second.target.get() : nullptr;
    // A new map is turned to match the project's own.
    if (const auto model = shown ? own : maps_.find(key_of({})); model != maps_.end())
        request.earlier = model->second.target;

    if (drafts && pane.role != Pane::Role::pinned) {
        request.draft = true;
        const bool has_draft = shown && shown->fit == pane.fit() && shown->state != Layout::State::moving;
        return has_draft ? std::nullopt : std::optional(Task{pane, Effort::draft, request});
    }
    // Laying out the iterates of a slow training would only take the cores from it.
    if (!snapshot.finished && pane.role != Pane::Role::pinned) {
        const bool keeps = shown && (shown->is_begun() || shown->fit == pane.fit()) &&
                           shown->placed->schema.classes == snapshot.placed->schema.classes;
        return keeps ? std::nullopt : std::optional(Task{pane, Effort::start, request});
    }
    if (pane.role == Pane::Role::own && snapshot.project.trains_like(document_.project()))
        request.known = document_.stored_embedding();
    return Task{pane, Effort::cold, request};
}

void Embedder::run(std::vector<Task> tasks, const Worker::Context& context) {
    const Control& control = context.until_newer_job;
    // Each delivery has all results so far, since it may overtake the one before.
    std::vector<std::pair<Pane, std::shared_ptr<const Layout>>> done;
    for (Task& task : tasks) {
        LayoutRequest& request = task.request;
        const auto publish = [&](Layout layout) {
            auto results = done;
            results.emplace_back(task.pane, std::make_shared<Layout>(std::move(layout)));
            context.publish([this, results] {
                for (const auto& [pane, found] : results) receive(pane, found);
            });
            return results;
        };
        if (!request.earlier && !done.empty()) request.earlier = done.front().second;
        const bool goes_on = request.earlier && request.earlier->axes() == request.axes;
        const bool has_picture = goes_on && request.earlier->state != Layout::State::moving;
        control.report("Embedding", 0);
        if (task.effort == Effort::start) {
            done = publish(starting_layout(request, control));
            continue;
        }
        if (!has_picture && request.known.cols() != request.axes) {
            if (!goes_on || !request.earlier->is_begun()) publish(starting_layout(request, control));
            request.watch = publish;
        }
        done = publish(make_layout(request, control));
    }
}

void Embedder::receive(const Pane& pane, const std::shared_ptr<const Layout>& layout) {
    if (layout->state == Layout::State::final && !final_layout(*layout->fit, layout->axes()))
        finished_.push_back(layout);
    // Its map may have gone over to another method meanwhile.
    if (std::ranges::any_of(
            panes_, [&](const Pane& now) { return now.role == pane.role && now.method == pane.method; }))
        show(pane, layout);
}

void Embedder::show(const Pane& pane, const std::shared_ptr<const Layout>& layout) {
    // The regions are off during a glide, and would only blink for so short a way.
    constexpr double least_distance = 0.015;
    Map& map = maps_.try_emplace(key_of(pane), executor_, revision_).first->second;
    if (std::exchange(map.target, layout) == layout) return;
    ++revision_;
    map.snapshot = pane.snapshot;
    map.glide.stop();
    if (!map.now || map.now->axes() != layout->axes() ||
        distance_between(*map.now, *layout) < least_distance) {
        map.now = layout;
        return;
    }
    map.start = map.now;
    map.now = std::make_shared<Layout>(layout_between(*map.start, *layout, 0));
    if (layout->state == Layout::State::final && map.start->state != Layout::State::moving) {
        map.glide.start(900, Animation::Easing::in_and_out);
    } else {
        map.glide.start(200, Animation::Easing::linear);
    }
}

}  // namespace plml
