#include "core/project/history.h"

#include <algorithm>

namespace plml {

History::Step::Step(std::string text, const Project& from, const Project& to)
    : description(std::move(text)),
      other(to),
      data(from.data, to.data),
      test(from.test, to.test),
      bytes(sizeof(Step) + data.bytes() + test.bytes() + to.pinned_anchors.size() * sizeof(double) +
            (from.held_out == to.held_out ? 0 : to.held_out->size() / 8)) {
    other.data = other.test = nullptr;
}

void History::record(std::string description, const Project& before, const Project& after) {
    steps_.emplace_back(std::move(description), after, before);
    steps_.erase(steps_.begin() + done_, steps_.end() - 1);
    if (saved_at_ > done_) saved_at_.reset();
    ++done_;
    keep_to_bounds();
}

void History::amend(const Project& before, const Project& after) {
    Step step(steps_.back().description, after, before);
    if (is_saved()) saved_at_.reset();
    if (before == after) {
        steps_.pop_back();
        --done_;
        return;
    }
    steps_.back() = std::move(step);
    keep_to_bounds();
}

Project History::cross(Step& step, const Project& current) {
    Project project = step.other;
    project.data = step.data.apply(current.data);
    project.test = step.test.apply(current.test);
    step = Step(step.description, project, current);
    return project;
}

Project History::undo(const Project& current) {
    Project project = cross(steps_.at(done_ - 1), current);
    --done_;
    return project;
}

Project History::redo(const Project& current) {
    Project project = cross(steps_.at(done_), current);
    ++done_;
    return project;
}

std::size_t History::bytes() const {
    std::size_t total = 0;
    for (const Step& step : steps_) total += step.bytes;
    return total;
}

void History::keep_to_bounds() {
    while (steps_.size() > most_steps ||
           bytes() - std::ranges::max_element(steps_, {}, &Step::bytes)->bytes > most_bytes_) {
        steps_.pop_front();
        --done_;
        saved_at_ = saved_at_ > 0U ? std::optional(saved_at_.value_or(1) - 1) : std::nullopt;
    }
}

}  // namespace plml
