#include "core/project/history.h"

#include "core/base/system.h"

#include <algorithm>
#include <cstring>
#include <unordered_map>

namespace plml {
namespace {

bool same_row(const Dataset& a, Index i, const Dataset& b, Index j) {
    // By their bytes, so that a missing cell equals itself.
    return a.row_numbers[i] == b.row_numbers[j] && a.labels[i] == b.labels[j] &&
           (a.groups.empty() || a.groups[i] == b.groups[j]) &&
           std::memcmp(row_data(a.values, i), row_data(b.values, j), a.dimensions() * sizeof(double)) == 0;
}

/// For each row of `to`, the same row in `from`, or -1.
Rows find_rows(const Dataset& from, const Dataset& to) {
    Rows found(to.size(), -1);
    std::unordered_map<int, int> by_number;
    for (int row = 0, next = 0; row < to.size(); ++row) {
        if (next >= from.size() || from.row_numbers[next] != to.row_numbers[row]) {
            for (int i = 0, count = by_number.empty() ? static_cast<int>(from.size()) : 0; i < count; ++i)
                by_number.emplace(from.row_numbers[i], i);
            const auto known = by_number.find(to.row_numbers[row]);
            if (known == by_number.end()) continue;
            next = known->second;
        }
        if (same_row(from, next, to, row)) found[row] = next;
        ++next;
    }
    return found;
}

}  // namespace

DatasetDiff::DatasetDiff(const Shared& from, const Shared& to)
    : same_(from == to), target_(to), kept_(same_ ? nullptr : to) {
    if (same_ || !from || !to || from->dimensions() != to->dimensions() ||
        from->groups.empty() != to->groups.empty())
        return;
    const Rows found = find_rows(*from, *to);
    Rows differing;
    std::vector<Run> runs;
    for (int row = 0; row < to->size(); ++row) {
        const bool kept = found[row] < 0;
        const int source = kept ? static_cast<int>(differing.size()) : found[row];
        if (kept) differing.push_back(row);
        if (runs.empty() || runs.back().kept != kept || runs.back().first + runs.back().count != source)
            runs.push_back({source, 0, kept});
        ++runs.back().count;
    }
    // A copy of most rows would save little.
    if (2 * std::ssize(differing) >= to->size()) return;
    kept_ = std::make_shared<Dataset>(to->subset(differing));
    runs_ = std::move(runs);
}

DatasetDiff::Shared DatasetDiff::apply(const Shared& from) const {
    if (same_) return from;
    if (Shared alive = target_.lock(); alive || runs_.empty()) return alive;
    Index rows = 0;
    for (const Run& run : runs_) rows += run.count;
    require_memory(static_cast<double>(sizeof(double) * rows * from->dimensions()), "Restoring the rows");
    Dataset data{.schema = kept_->schema, .values = Matrix(rows, from->dimensions()), .ids = kept_->ids};
    for (const Run& run : runs_) {
        const Dataset& source = run.kept ? *kept_ : *from;
        data.values.middleRows(std::ssize(data.labels), run.count) =
            source.values.middleRows(run.first, run.count);
        for (const auto list : {&Dataset::labels, &Dataset::row_numbers, &Dataset::groups}) {
            if ((source.*list).empty()) continue;
            const auto part = std::span(source.*list).subspan(run.first, run.count);
            (data.*list).insert((data.*list).end(), part.begin(), part.end());
        }
    }
    return std::make_shared<Dataset>(std::move(data));
}

std::size_t DatasetDiff::bytes() const {
    if (!kept_) return 0;
    const Schema& schema = kept_->schema;
    return kept_->values.size() * sizeof(double) + 3 * kept_->size() * sizeof(int) +
           runs_.size() * sizeof(Run) +
           (schema.features.size() + schema.source_columns.size() + schema.classes.size()) * sizeof(Feature);
}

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
