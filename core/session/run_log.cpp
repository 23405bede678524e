#include "core/session/run_log.h"

#include "core/evaluate/comparison.h"
#include "core/project/analysis.h"

#include <utility>

namespace plml {

void RunLog::follow() {
    if (catch_up(opening_, document_.opening())) {
        fresh_copy() = document_.stored_runs();
        pinned_ = nullptr;
        pinner_.cancel();
        const auto run = std::ranges::find_if(*runs_, &Run::pinned);
        if (run != runs_->end() && document_.view().comparison == Comparison::pinned) pin_run(*run);
    }
    const auto trained = document_.gesture() == 0 ? trainer_.trained() : nullptr;
    if (std::exchange(seen_, trained).lock() != trained) rest_.start(700);
}

std::vector<Run>& RunLog::fresh_copy() {
    const auto copy = std::make_shared<std::vector<Run>>(*runs_);
    runs_ = copy;
    return *copy;
}

Run& RunLog::entry_for(const Project& project) {
    constexpr std::size_t most_runs = 200;
    std::vector<Run>& runs = fresh_copy();
    const auto known = std::ranges::find_if(runs, [&](const Run& run) { return is_run_of(run, project); });
    if (known != runs.end()) return *known;
    const int number = runs.empty() ? 1 : runs.back().number + 1;
    const auto plain =
        std::ranges::find_if(runs, [](const Run& run) { return run.comparison.empty() && !run.pinned; });
    if (runs.size() >= most_runs && plain != runs.end()) runs.erase(plain);
    runs.push_back(run_of(project));
    runs.back().number = number;
    return runs.back();
}

Run& RunLog::record(const Snapshot& snapshot) {
    Run& run = entry_for(snapshot.project);
    for (const Method method : all_methods) {
        if (snapshot.finished && snapshot.fit(method))
            run.accuracies[method] = snapshot.fit(method)->accuracy;
    }
    return run;
}

void RunLog::record_trained() {
    if (trainer_.trained() && document_.gesture() == 0) record(*trainer_.trained());
}

void RunLog::add_comparison(const Project& project, const MethodComparison& comparison) {
    Run& run = entry_for(project);
    run.comparison = comparison_summary(comparison);
    run.details = std::make_shared<MethodComparison>(comparison);
    // It may have taken hours. An example is only play.
    if (!project.source.example) document_.mark_unsaved();
}

void RunLog::remove(int number) {
    std::erase_if(fresh_copy(), [number](const Run& run) { return run.number == number; });
    if (!document_.project().source.example) document_.mark_unsaved();
}

void RunLog::pin(const std::shared_ptr<const Snapshot>& snapshot) {
    document_.change_view(&ViewState::show_pinned_result, true);
    // A preview from a sample would not be a fair thing to compare with.
    if (snapshot->placed->whole) {
        pinned_ = nullptr;
        pin_run(run_of(snapshot->project));
        return;
    }
    pinned_ = snapshot;
    for (Run& run : fresh_copy()) run.pinned = false;
    record(*snapshot).pinned = true;
}

void RunLog::pin_run(const Run& run) {
    pinner_.submit([this, project = document_.project(), run](const Worker::Context& context) {
        const auto snapshot =
            std::make_shared<Snapshot>(trained_snapshot(with_run(project, run), context.until_newer_job));
        context.publish([this, snapshot] { pin(snapshot); });
    });
}

}  // namespace plml
