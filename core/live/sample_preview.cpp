#include "core/live/sample_preview.h"

#include "core/data/random.h"

#include <algorithm>
#include <set>
#include <utility>

namespace plml {
namespace {

/// With more dimensions each row costs more, in training and in every pixel.
Index sample_size(const PlacedRows& placed) {
    if (placed.points.cols() <= 3) return 4000;
    return placed.points.cols() <= 32 ? 1500 : 700;
}

/// The same share of every class, but at least a few training rows of each.
Rows draw_rows(const PlacedRows& whole, const std::vector<int>& kept) {
    constexpr double fewest_of_a_class = 10;
    const double share = static_cast<double>(sample_size(whole)) / static_cast<double>(whole.training_rows);
    std::vector<double> sizes(whole.schema.classes.size());
    for (const int label : std::span(whole.labels).first(whole.training_rows)) ++sizes[label];
    const Random random(0, Stream::sampling);
    std::set<int> seen;
    Rows rows;
    for (int row = 0; row < whole.size(); ++row) {
        const double chance =
            row < whole.training_rows ? std::max(share, fewest_of_a_class / sizes[whole.labels[row]]) : share;
        const bool is_first = row < whole.training_rows && seen.insert(whole.labels[row]).second;
        if (is_first || random.for_key(whole.ids[row]) < chance ||
            std::ranges::count(kept, whole.ids[row]) > 0)
            rows.push_back(row);
    }
    return rows;
}

std::shared_ptr<const PlacedRows> sample_of(std::shared_ptr<const PlacedRows> whole,
                                            const std::vector<int>& kept) {
    const Rows rows = draw_rows(*whole, kept);
    PlacedRows sample = *whole;
    sample.points = gather_rows(whole->points, rows);
    sample.labels = gather(whole->labels, rows);
    sample.ids = gather(whole->ids, rows);
    sample.table_rows = gather(whole->table_rows, rows);
    sample.training_rows = std::ranges::lower_bound(rows, whole->training_rows) - rows.begin();
    sample.whole = std::move(whole);
    return std::make_shared<PlacedRows>(std::move(sample));
}

/// The median squared distance from some of the set's points to their sixth neighbours.
double squared_spacing(const TrainingSet& set, const Control& control) {
    const Matrix some =
        set.points()(Eigen::seq(0, Eigen::indexing::last, 1 + set.size() / 200), Eigen::indexing::all);
    const NeighbourTable nearest =
        set.search->search({.queries = some, .count = 7}, control.silent()).nearest;
    std::vector<double> squares(some.rows());
    for (Index i = 0; i < some.rows(); ++i) squares[i] = nearest.of(i).back().squared_distance;
    std::ranges::sort(squares);
    return squares[squares.size() / 2];
}

}  // namespace

bool SamplePreview::suits(const PlacedRows& placed) {
    return placed.training_rows >= 2 * sample_size(placed);
}

SamplePreview::SamplePreview(std::shared_ptr<const PlacedRows> whole, const TrainingSet& whole_set,
                             const std::vector<int>& kept, const Control& control)
    : placed_(sample_of(std::move(whole), kept)),
      pipeline_(placed_->training_table,
                Rows(placed_->table_rows.begin(), placed_->table_rows.begin() + placed_->training_rows),
                placed_->space) {
    const auto set =
        pipeline_.train({.settings = {.method = Method::euclidean}, .control = control}).model.training_set;
    row_share_ = static_cast<double>(set->size()) / static_cast<double>(whole_set.size());
    if (const double spacing = squared_spacing(*set, control); spacing > 0)
        spacing_share_ = std::clamp(squared_spacing(whole_set, control) / spacing, 1e-6, 1.0);
}

std::shared_ptr<const Fit> SamplePreview::train(const Project& project, Method method, const Model& earlier,
                                                const Control& control) {
    TrainingRequest request{.settings = project.settings,
                            .pinned_anchors = project.pinned_anchors,
                            .preview = true,
                            .control = control};
    Settings& settings = request.settings;
    request.baseline = std::exchange(settings.method, method) != method;
    // Neighbours lie farther apart in the sample. These keep each term's weight in its objective.
    settings.lambda2 *= spacing_share_;
    settings.alpha1 *= row_share_ / (spacing_share_ * spacing_share_);
    if (stage_key(earlier.settings, Stage::anchors) == stage_key(settings, Stage::anchors))
        request.known_anchors = earlier.anchors;
    const auto training = std::make_shared<TrainingResult>(pipeline_.train(request));
    training->model.choices = earlier.choices;
    return make_fit(training, *placed_, false, control);
}

void DragPreviews::note_shown(const Snapshot& snapshot) {
    if (snapshot.finished)
        finished_ = {snapshot.placed, snapshot.fit()->model(), snapshot.project.pinned_anchors};
    on_show_ = false;
}

/// A change of the vote, or of ellipses shaped by hand, solves nothing, and so needs no sample.
bool DragPreviews::needs_sample(const Project& project, const Finished& finished) const {
    const Settings& settings = project.settings;
    if (!SamplePreview::suits(*finished.placed) || settings.by_hand.replaces(settings.method)) return false;
    const auto solves_anew = [&](const SettingSpec& spec) {
        return spec.stage != Stage::vote && setting_applies(spec, settings.method) &&
               spec.get(settings) != spec.get(finished.model.settings);
    };
    return on_show_ || std::ranges::any_of(setting_specs(), solves_anew) ||
           !same_matrix(project.pinned_anchors, finished.pinned_anchors);
}

std::shared_ptr<const Snapshot> DragPreviews::preview(const LiveRequest& request, const Control& control) {
    if (!request.preview || !finished_ || !needs_sample(request.project, *finished_)) return nullptr;
    const Model& earlier = finished_->model;
    if (!sample_ || sampled_for_ != request.rows_in_focus)
        sample_.emplace(finished_->placed, *earlier.training_set, request.rows_in_focus, control);
    sampled_for_ = request.rows_in_focus;
    auto snapshot = std::make_shared<Snapshot>(Snapshot{request.project, sample_->placed()});
    const Method own = request.project.settings.method;
    for (const Method method : compared_methods(request.methods, own)) {
        if (method == own || request.preview_all)
            snapshot->fit(method) = sample_->train(request.project, method, earlier, control);
    }
    on_show_ = true;
    return snapshot;
}

}  // namespace plml
