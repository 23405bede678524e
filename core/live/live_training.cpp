#include "core/live/live_training.h"

#include "core/base/control.h"
#include "core/data/random.h"

#include <algorithm>
#include <atomic>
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
    const Matrix some = some_rows(set.points(), 200);
    const NeighbourTable nearest =
        set.search->search({.queries = some, .count = 7}, control.silent()).nearest;
    std::vector<double> squares(some.rows());
    for (Index i = 0; i < some.rows(); ++i) squares[i] = nearest.of(i).back().squared_distance;
    std::ranges::sort(squares);
    return squares[squares.size() / 2];
}

/// Quicker trainings show no iterates, which would only flicker.
constexpr double seconds_before_iterates = 0.25;
constexpr double seconds_of_a_quick_training = 0.01;

bool same_model(const Project& a, const Project& b, Method method) {
    const auto agrees = [&](const SettingSpec& spec) {
        return spec.name == "method" || !setting_applies(spec, method) ||
               spec.get(a.settings) == spec.get(b.settings);
    };
    const bool uses_anchors = method_spec(method).has_anchors();
    const bool by_hand = a.settings.by_hand.replaces(method) || b.settings.by_hand.replaces(method);
    return std::ranges::all_of(setting_specs(), agrees) &&
           a.settings.own_class_weights == b.settings.own_class_weights &&
           (!by_hand || a.settings.by_hand == b.settings.by_hand) &&
           (!uses_anchors || same_matrix(a.pinned_anchors, b.pinned_anchors));
}

/// A project file holds no neighbour graph, so one that is small enough to draw is built again.
std::shared_ptr<const TrainingResult> with_graph(const std::shared_ptr<const TrainingResult>& stored,
                                                 const Control& control) {
    const TrainingSet& set = *stored->model.training_set;
    const int k = stored->model.settings.graph_k;
    if (stored->graph || !method_spec(stored->model.settings.method).reads("graph-k") ||
        set.size() * k / 2 > most_drawn_edges)
        return stored;
    const SearchResult neighbours = set.search->search(
        {.queries = set.points(), .count = k, .same_class = k, .queries_are_points = true}, control);
    auto training = std::make_shared<TrainingResult>(*stored);
    training->graph = std::make_shared<Graph>(build_graph(neighbours, k, control));
    return training;
}

/// A painted plane must stay a plane, though its first few points may lie on a level line.
bool is_canvas(const Project& project) {
    return project.source.edited && project.data->dimensions() == 2 && project.settings.pca == 0;
}

std::string canvas_need(const Project& project) {
    const Rows rows = project.training_rows();
    const std::vector<int> labels = gather(project.data->labels, rows);
    if (rows.empty()) return "Paint points of two classes or more, and the model follows.";
    if (std::ranges::count(labels, labels.front()) == std::ssize(labels))
        return "Pick another class and paint some of it too: learning needs two.";
    const auto summaries = summarise_features(project.data->values, rows);
    const bool flat = std::ranges::any_of(
        summaries, [](const FeatureSummary& summary) { return !(summary.low < summary.high); });
    return flat ? "Add a point that is off this line." : "";
}

/// How many frames like this one a stage may keep.
Index frames_that_fit(const TrainingResult& frame, double bytes) {
    constexpr double most_frames = 160;
    const Model& model = frame.model;
    const Index own_weights = frame.stage == Stage::metrics ? 0 : model.weights->size();
    const std::size_t steps =
        frame.anchors.history.size() + frame.weights.history.size() + frame.metrics.history.size();
    const auto frame_bytes =
        static_cast<double>(sizeof(double) * (own_weights + model.basis.size() + model.anchors.size()) +
                            sizeof(SolverStep) * steps);
    return static_cast<Index>(std::clamp(bytes / frame_bytes, 1.0, most_frames));
}

/// The record of the stage that a frame is in.
const SolverSummary& summary_at_work(const TrainingResult& frame) {
    if (frame.stage == Stage::anchors) return frame.anchors;
    return frame.stage == Stage::weights ? frame.weights : frame.metrics;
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

void LiveTraining::adopt(const Project& project) {
    const Project& old = latest_.project;
    if (project.data != old.data || project.held_out != old.held_out) {
        pipeline_.emplace(project.data, project.training_rows());
        known_ = {};
        if (project.source.title != old.source.title) choices_ = {};
    }
    const bool same_places = project.data == old.data && project.held_out == old.held_out &&
                             project.test == old.test && latest_.problem.empty() &&
                             project.settings.scale == old.settings.scale &&
                             project.settings.pca == old.settings.pca;
    if (!same_places) {
        latest_.placed = nullptr;
        drag_previews_ = {};
    }
    for (const Method method : all_methods) {
        if (same_places && final_[method] && same_model(old, project, method)) continue;
        latest_.fit(method) = nullptr;
        final_[method] = false;
        solved_[method] = nullptr;
    }
    latest_.project = project;
    latest_.problem.clear();
    latest_.baseline_problems = {};
}

void LiveTraining::ensure_rows_placed(const ModelSpace& space, const Control& control) {
    if (!latest_.placed)
        latest_.placed = std::make_shared<PlacedRows>(place_rows(latest_.project, space, control));
}

void LiveTraining::set_fit(std::shared_ptr<const TrainingResult> training, Maturity maturity,
                           const Control& control) {
    const bool final = maturity == Maturity::final;
    const Model& model = training->model;
    const Method method = model.settings.method;
    ensure_rows_placed(model.training_set->space, control);
    const bool scoring_is_quick =
        latest_.placed->scored_rows() > 0 && latest_.placed->size() * model.dimensions() < 40'000;
    if (!final && model.choices.k == 0) {
        auto draft = std::make_shared<TrainingResult>(*training);
        draft->model.choices = choices_[method];
        training = draft;
    }
    latest_.fit(method) = make_fit(std::move(training), *latest_.placed, final || scoring_is_quick, control);
    choices_[method] = latest_.fit(method)->model().choices;
    final_[method] = final;
}

void LiveTraining::set_solved(std::shared_ptr<const TrainingResult> training, const Control& control) {
    const bool waits = needs_inner_folds(latest_.project);
    if (waits) solved_[training->model.settings.method] = training;
    set_fit(std::move(training), waits ? Maturity::draft : Maturity::final, control);
}

void LiveTraining::finish(Method method, const Control& control) {
    std::shared_ptr<const TrainingResult> training = solved_[method];
    // A project file's model has made its choices.
    if (makes_choices(training->model.settings) && training->model.choices.k == 0) {
        auto chosen = std::make_shared<TrainingResult>(*training);
        chosen->model = with_choices(chosen->model, control);
        training = chosen;
    }
    set_fit(training, Maturity::final, control);
    solved_[method] = nullptr;
}

void LiveTraining::train(Method method, Maturity maturity, const Control& control,
                         const TrainingObserver& observer) {
    if (final_[method] || solved_[method] || !pipeline_) return;
    TrainingRequest request{latest_.project.settings, latest_.project.pinned_anchors,
                            maturity == Maturity::draft, observer, control};
    request.baseline = method != request.settings.method;
    request.settings.method = method;
    const auto training = std::make_shared<TrainingResult>(pipeline_->train(request));
    maturity == Maturity::final ? set_solved(training, control) : set_fit(training, maturity, control);
}

void LiveTraining::restore(const std::shared_ptr<const TrainingResult>& stored, const Control& control) {
    if (known_.as_stored != stored) known_ = {stored, with_graph(stored, control)};
    set_solved(known_.restored, control);
}

/// A project file holds no triplets, and those of later passes follow only from the earlier passes' metrics.
void LiveTraining::restore_triplets(const Control& control) {
    if (!pipeline_) return;
    const Project& project = latest_.project;
    auto restored = std::make_shared<TrainingResult>(*known_.restored);
    const TrainingResult again = pipeline_->train(
        {.settings = project.settings, .pinned_anchors = project.pinned_anchors, .control = control});
    // Another processor may round its way to other triplets, and then none are shown.
    if (again.triplet_count != restored->triplet_count) return;
    restored->triplets = again.triplets;
    set_fit(known_.restored = restored, Maturity::final, control);
}

void LiveTraining::train_baseline(Method method, bool finishes, const Control& control) {
    try {
        train(method, Maturity::final, control);
        if (finishes && solved_[method]) finish(method, control);
    } catch (const InputError& error) {
        // A baseline that does not fit in memory is no fault of the model on show.
        latest_.baseline_problems[method] = error.what();
    }
}

void LiveTraining::train_all(const LiveRequest& request, const Control& until_first,
                             const Control& afterwards, const Publish& publish) {
    const Method own = request.project.settings.method;
    std::atomic<bool> published = false;
    const Control control{[&] { return published ? afterwards.stopped() : until_first.stopped(); },
                          afterwards.on_progress};
    const auto show = [&] {
        latest_.finished = final_[own];
        drag_previews_.note_shown(latest_);
        publish(std::make_shared<Snapshot>(latest_));
        published = true;
    };

    if (request.known) restore(request.known, control);
    const bool previewed = request.preview && (request.preview_all || !trains_quickly_);
    const MethodSet beside = request.preview_all ? request.methods : MethodSet();
    if (previewed) {
        for (const Method method : compared_methods(beside, own)) train(method, Maturity::draft, control);
        show();
    }
    const Stopwatch whole;
    Stopwatch since_shown;
    // Large new data appears at the first chance, since the search for neighbours comes next and may take
    // long.
    double pause =
        !latest_.placed && request.project.data->values.size() > 100'000 ? 0 : seconds_before_iterates;
    const bool solves = !final_[own] && !solved_[own];
    train(own, Maturity::final, control,
          [&](Stage /*stage*/, const std::function<TrainingResult()>& current) {
              trains_quickly_ = whole.seconds() < seconds_of_a_quick_training;
              if (previewed || drag_previews_.is_on_show() || since_shown.seconds() < pause) return;
              const Stopwatch cost;
              set_fit(std::make_shared<TrainingResult>(current()), Maturity::draft, control.silent());
              show();
              // Showing takes at most a fifth of the time.
              pause = std::max(0.06, 4 * cost.seconds());
              since_shown.lap();
          });
    if (solves) trains_quickly_ = whole.seconds() < seconds_of_a_quick_training;
    show();
    if (!request.preview && solved_[own]) {
        finish(own, control);
        show();
    }
    if (request.known && lacks_triplets(*known_.restored)) {
        restore_triplets(control);
        show();
    }
    for (const Method method : request.methods) {
        if (method == own || final_[method]) continue;
        train_baseline(method, !request.preview, control);
        show();
    }
}

void LiveTraining::run(const LiveRequest& request, const Control& until_first, const Control& afterwards,
                       const Publish& publish) {
    const Project& project = request.project;
    adopt(project);
    if (is_canvas(project)) latest_.problem = canvas_need(project);
    try {
        if (latest_.problem.empty()) {
            if (const auto preview = drag_previews_.preview(request, until_first)) {
                publish(preview);
            } else {
                train_all(request, until_first, afterwards, publish);
            }
            return;
        }
    } catch (const InputError& error) {
        latest_.problem = error.what();
    }
    // The points can still be shown, by their first columns as they are.
    if (!latest_.placed) {
        ModelSpace space = ModelSpace::identity(project.data->dimensions());
        space.columns.resize(std::min<std::size_t>(space.columns.size(), 3));
        ensure_rows_placed(space, until_first);
    }
    latest_.finished = true;
    publish(std::make_shared<Snapshot>(latest_));
}

Recording record_training(const Project& project, const Control& control, double most_bytes) {
    Recording frames;
    Index stage_begin = 0;
    Index seen = 0;
    Index stride = 1;
    const auto observe = [&](Stage stage, const std::function<TrainingResult()>& current) {
        if (!frames.empty() && frames.back()->stage != stage) {
            stage_begin = std::ssize(frames);
            seen = 0;
            stride = 1;
        }
        if (seen++ % stride != 0) return;
        frames.push_back(std::make_shared<TrainingResult>(current()));
        if (std::ssize(frames) - stage_begin <= frames_that_fit(*frames.back(), most_bytes / 3)) return;
        Index kept = stage_begin;
        for (Index i = stage_begin; i < std::ssize(frames); i += 2) frames[kept++] = frames[i];
        frames.resize(kept);
        stride *= 2;
    };
    Pipeline pipeline(project.data, project.training_rows());
    auto finished = std::make_shared<TrainingResult>(
        pipeline.train({project.settings, project.pinned_anchors, false, observe, control}));
    frames.push_back(std::move(finished));
    return frames;
}

std::string stage_text(const TrainingResult& frame) {
    if (frame.stage == Stage::vote) return "Finished";
    std::string name = frame.stage == Stage::anchors ? "Placing anchors" : "Learning weights";
    if (frame.stage == Stage::metrics) name = "Learning metrics";
    return name + ", step " + std::to_string(summary_at_work(frame).last().iteration);
}

int frame_milliseconds(const TrainingResult& frame) {
    if (frame.stage == Stage::vote) return 2000;
    const int iteration = summary_at_work(frame).last().iteration;
    return iteration == 0 ? 800 : std::max(30, 450 / iteration) + (frame.stage == Stage::weights ? 0 : 60);
}

}  // namespace plml
