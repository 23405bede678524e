#include "ui/document/run_log.h"

#include <algorithm>

namespace plml {

RunLog::RunLog(Document& document, const Trainer& trainer) : document_(document), trainer_(trainer) {
    rest_.setSingleShot(true);
    connect(&rest_, &QTimer::timeout, this, &RunLog::up_to_date);
    const auto wait = [this] { rest_.start(700); };
    connect(&trainer, &Trainer::snapshot_changed, this, wait);
    connect(&document, &Document::gesture_ended, this, wait);
    connect(&document, &Document::opened, this, [this] {
        runs_ = document_.stored_runs();
        emit changed();
    });
}

Run& RunLog::entry_for(const Project& project) {
    constexpr std::size_t most_runs = 200;
    const auto known = std::ranges::find_if(runs_, [&](const Run& run) { return is_run_of(run, project); });
    if (known != runs_.end()) return *known;
    const int number = runs_.empty() ? 1 : runs_.back().number + 1;
    const auto plain =
        std::ranges::find_if(runs_, [](const Run& run) { return run.comparison.empty() && !run.pinned; });
    if (runs_.size() >= most_runs && plain != runs_.end()) runs_.erase(plain);
    runs_.push_back(run_of(project));
    runs_.back().number = number;
    return runs_.back();
}

Run& RunLog::record(const Snapshot& snapshot) {
    Run& run = entry_for(snapshot.project);
    for (const Method method : all_methods) {
        if (snapshot.finished && snapshot.fit(method))
            run.accuracies[method] = snapshot.fit(method)->accuracy;
    }
    return run;
}

const std::vector<Run>& RunLog::up_to_date() {
    if (trainer_.current_fit() && !document_.in_gesture()) {
        record(*trainer_.snapshot());
        emit changed();
    }
    return runs_;
}

void RunLog::add_comparison(const Project& project, const MethodComparison& comparison) {
    Run& run = entry_for(project);
    run.comparison = comparison_summary(comparison);
    run.details = std::make_shared<MethodComparison>(comparison);
    // It may have taken hours. An example is only play.
    if (!project.source.example) document_.mark_unsaved();
    emit changed();
}

void RunLog::mark_pinned(const Snapshot& snapshot) {
    for (Run& run : runs_) run.pinned = false;
    record(snapshot).pinned = true;
    emit changed();
}

void RunLog::remove(int number) {
    std::erase_if(runs_, [number](const Run& run) { return run.number == number; });
    if (!document_.project().source.example) document_.mark_unsaved();
    emit changed();
}

}  // namespace plml
