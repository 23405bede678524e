#include "core/live/snapshot.h"

#include "core/base/control.h"
#include "core/data/principal_components.h"
#include "core/embed/umap.h"
#include "core/evaluate/scores.h"
#include "core/learn/inner_folds.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <unordered_set>

namespace plml {

namespace {

void find_components(PlacedRows& placed, const Control& control) {
    const Index d = placed.points.cols();
    placed.mean = Vector::Zero(d);
    placed.components = {Vector::Ones(d), Matrix::Identity(d, d)};
    if (placed.training_rows == 0) return;
    placed.mean = placed.points.topRows(placed.training_rows).colwise().mean();
    // A few thousand rows place the axes of a picture well enough.
    const Index stride = std::max<Index>(1, placed.training_rows / 4096);
    const auto read = [&](Index begin, Index end) {
        return Matrix(
            placed.points(Eigen::seqN(begin * stride, end - begin, stride), Eigen::indexing::all).rowwise() -
            placed.mean);
    };
    if (placed.training_rows > 3)
        placed.components = principal_components(placed.training_rows / stride, d, read, control.silent());
}

double whole_variance(const PlacedRows& placed) {
    const double kept = placed.components.values.sum();
    if (placed.space.components.size() == 0 || placed.training_rows <= 3) return kept;
    const Index stride = 1 + placed.training_rows / 4096;
    Rows sample;
    for (Index row = 0; row < placed.training_rows; row += stride) sample.push_back(placed.table_rows[row]);
    const auto variance = [](const Matrix& rows) {
        return (rows.rowwise() - rows.colwise().mean()).squaredNorm();
    };
    const Matrix values = gather_rows(placed.training_table->values, sample);
    return kept * variance(placed.space.to_scaled_columns(values)) /
           std::max(variance(placed.space.to_model(values)), 1e-300);
}

/// A component of much variance may only show a nuisance, such as the year of measurement.
std::vector<int> discriminative_components(const PlacedRows& placed) {
    std::vector<int> components(placed.components.values.size());
    std::iota(components.begin(), components.end(), 0);
    const Index considered = std::min<Index>(std::ssize(components), 8);
    if (considered <= 2 || placed.training_rows == 0) return components;
    Matrix sums = Matrix::Zero(std::ssize(placed.schema.classes), placed.points.cols());
    Vector counts = Vector::Zero(sums.rows());
    for (Index row = 0; row < placed.training_rows; row += 1 + placed.training_rows / 2000) {
        sums.row(placed.labels[row]) += placed.points.row(row) - placed.mean;
        ++counts[placed.labels[row]];
    }
    Vector between = Vector::Zero(considered);
    for (Index label = 0; label < sums.rows(); ++label) {
        for (Index i = 0; i < considered && counts[label] > 0; ++i)
            between[i] += std::pow(sums.row(label).dot(placed.components.vectors.row(i)), 2) /
                          (counts[label] * counts.sum());
    }
    // The share of a component's variance that lies between the classes. Its size counts a little too, so
    // that the order stands where the classes share their mean.
    const Vector variances = placed.components.values.head(considered);
    const double largest = std::max(variances[0], 1e-300);
    const Vector scores =
        between.array() / (variances.array() + 0.01 * largest) + 0.1 * variances.array() / largest;
    std::ranges::stable_sort(std::span(components).first(considered), std::greater(),
                             [&](int i) { return scores[i]; });
    std::ranges::sort(std::span(components).first(2));
    return components;
}

/// A query is placed among those of its neighbours whose class it gets, since the nearest alone may be
/// outvoted.
NeighbourTable nearest_points(const Classifier& classifier, const Matrix& queries, const Control& control) {
    const std::vector<int>& labels = classifier.model().training_set->labels();
    const std::vector<int> given = classifier.predict(queries, control);
    const NeighbourTable nearest = classifier.neighbours(queries, placing_neighbours, control);
    NeighbourTable kept(nearest.size(), placing_neighbours);
    for (Index i = 0; i < nearest.size(); ++i) {
        const auto all = nearest.of(i);
        const auto agrees = [&](const Neighbour& other) { return labels[other.point] == given[i]; };
        const bool keeps_all = all.front().squared_distance < 1e-24 || std::ranges::none_of(all, agrees);
        for (const Neighbour& other : all) {
            // The farthest only sets the radius.
            if (keeps_all || agrees(other) || &other == &all.back()) kept.list(i).offer(other);
        }
    }
    return kept;
}

/// The share of the links' strength that joins points of one class.
double purity_of(const FuzzyGraph& graph, const std::vector<int>& labels) {
    double within = 0;
    double all = 1e-9;
    for (std::size_t point = 0; point < graph.size(); ++point) {
        for (const Link& link : graph[point]) {
            all += link.strength;
            if (labels[link.point] == labels[point]) within += link.strength;
        }
    }
    return within / all;
}

struct CheckedGraph {
    FuzzyGraph links;
    double unseen_purity;
};

/// Metrics part the points that they were fitted to, even in pure noise, so the neighbours come from the
/// inner folds. A draft saves that time while its own metrics claim no more than the folds last showed.
CheckedGraph neighbour_graph(const Classifier& classifier, const Layout* continued, bool of_sample,
                             const Control& control) {
    constexpr double slack = 0.03;
    const TrainingSet& set = *classifier.model().training_set;
    const int count = linked_neighbours(set.size());
    if (continued) {
        // A sample's points lie far apart, so its nearest few already reach as far as the whole's links.
        const int nearest = linked_neighbours(of_sample ? limits::rows : set.size());
        const Rows points = set.all_points();
        FuzzyGraph seen = fuzzy_graph(
            leaving_out(set, points, classifier.finder(set.points(), control))(nearest), nearest, control);
        if (purity_of(seen, set.labels()) <= continued->unseen_purity + slack)
            return {std::move(seen), continued->unseen_purity};
    }
    FuzzyGraph unseen = fuzzy_graph(*out_of_fold(classifier.model(), {.k = count}, control), count, control);
    const double purity = purity_of(unseen, set.labels());
    return {std::move(unseen), purity};
}

Layout layout_with(const LayoutRequest& request, Matrix places, Matrix rows, Matrix anchors,
                   const Control& control) {
    auto positions =
        request.earlier && request.earlier->placed == request.placed ? request.earlier->positions : nullptr;
    if (!positions) {
        std::unordered_map<int, int> by_id;
        for (int row = 0; row < request.placed->size(); ++row) by_id.emplace(request.placed->ids[row], row);
        positions = std::make_shared<decltype(by_id)>(std::move(by_id));
    }
    return {.placed = request.placed,
            .fit = request.fit,
            .embedding =
                std::make_shared<Embedding>(request.fit->model().training_set, std::move(places), control),
            .positions = positions,
            .rows = std::move(rows),
            .anchors = std::move(anchors)};
}

/// A function that gives every row and anchor its place, once the training points have theirs. The searches
/// are made now, since a forming layout calls it many times.
auto row_placer(const LayoutRequest& request, const Control& control) {
    const Classifier& classifier = request.fit->classifier;
    const std::vector<int> points = points_of_rows(*request.placed, *classifier.model().training_set);
    Rows others;
    for (int row = 0; row < std::ssize(points); ++row) {
        if (points[row] < 0) others.push_back(row);
    }
    NeighbourTable to_rows = nearest_points(classifier, gather_rows(request.placed->points, others), control);
    NeighbourTable to_anchors = nearest_points(classifier, classifier.model().anchors, control);
    return [&request, &control, points, others, near_others = std::move(to_rows),
            near_anchors = std::move(to_anchors)](const Matrix& places) {
        Matrix rows(std::ssize(points), places.cols());
        for (Index row = 0; row < rows.rows(); ++row) {
            if (points[row] >= 0) rows.row(row) = places.row(points[row]);
        }
        rows(others, Eigen::indexing::all) = place_among(near_others, places);
        return layout_with(request, places, std::move(rows), place_among(near_anchors, places), control);
    };
}

/// Where the rows with these ids were. One that is new gets its row of `otherwise`.
Matrix earlier_places(const Layout& earlier, const std::vector<int>& ids, Matrix otherwise) {
    for (Index i = 0; i < otherwise.rows(); ++i) {
        if (const auto found = earlier.positions->find(ids[i]); found != earlier.positions->end())
            otherwise.row(i) = earlier.rows.row(found->second);
    }
    return otherwise;
}

std::optional<double> consistency_of(const Layout& layout, const Control& control) {
    const Index scored = layout.placed->scored_rows();
    if (scored == 0 || layout.fit->predicted.empty()) return std::nullopt;
    const Matrix places = layout.rows.bottomRows(scored);
    std::vector<int> regions =
        layout.fit->classifier.predict(layout.embedding->to_queries(places), control.silent());
    const Vector presence = layout.embedding->presence(places);
    for (Index i = 0; i < scored; ++i) {
        if (presence[i] == 0) regions[i] = no_label;
    }
    return accuracy_of(layout.fit->predicted, regions);
}

}  // namespace

std::string row_name(int id) {
    if (id < 0) return fmt::format("Painted point {}", -id);
    return id >= test_row_offset ? fmt::format("Test row {}", id - test_row_offset)
                                 : fmt::format("Row {}", id);
}

std::optional<Index> PlacedRows::find(int id) const {
    const auto found = std::ranges::find(ids, id);
    return found == ids.end() ? std::nullopt : std::optional(found - ids.begin());
}

double PlacedRows::majority_rate() const {
    return plml::majority_rate(std::span(labels).first(training_rows), std::span(labels).last(judged_rows()));
}

std::string PlacedRows::id_text(Index row) const {
    return (row < training_rows ? training_table : scored_table)->id_text(ids[row] % test_row_offset);
}

std::string_view PlacedRows::id_cell(Index row, const std::string& column) const {
    const auto columns = (row < training_rows ? training_table : scored_table)->id_columns();
    const auto found = std::ranges::find(columns, column, &IdColumn::name);
    return found == columns.end() ? "" : found->of(ids[row] % test_row_offset);
}

std::vector<Index> PlacedRows::find_all(const std::vector<int>& wanted) const {
    const std::unordered_set<int> set(wanted.begin(), wanted.end());
    std::vector<Index> rows;
    for (Index row = 0; row < size() && rows.size() < set.size(); ++row) {
        if (set.contains(ids[row])) rows.push_back(row);
    }
    return rows;
}

PlacedRows place_rows(const Project& project, const ModelSpace& space, const Control& control) {
    const Dataset& data = *project.data;
    const Rows training = project.training_rows();
    const auto scored = scored_rows(project);
    PlacedRows placed{.space = space,
                      .schema = data.schema,
                      .labels = gather(data.labels, training),
                      .ids = gather(data.row_numbers, training),
                      .training_rows = std::ssize(training),
                      .training_table = project.data,
                      .scored_table = project.test ? project.test : project.data,
                      .table_rows = training};
    const Rows scored_positions =
        project.test ? project.test->all_rows() : rows_where(*project.held_out, true);
    placed.table_rows.insert(placed.table_rows.end(), scored_positions.begin(), scored_positions.end());
    placed.schema.classes = project.all_classes();
    const Index d = space.dimensions();
    placed.points.resize(placed.training_rows + scored->size(), d);
    placed.points.topRows(placed.training_rows) = space.to_model(data.values, training, control);
    placed.points.bottomRows(scored->size()) = space.to_model(scored->values, control);
    placed.labels.insert(placed.labels.end(), scored->labels.begin(), scored->labels.end());
    for (const int number : scored->row_numbers)
        placed.ids.push_back(number + (project.test ? test_row_offset : 0));

    find_components(placed, control);
    placed.discriminative_components = discriminative_components(placed);
    placed.whole_variance = whole_variance(placed);
    return placed;
}

std::vector<int> points_of_rows(const PlacedRows& placed, const TrainingSet& set) {
    std::vector<int> points(placed.size(), -1);
    for (int row = 0, point = 0; row < placed.training_rows && point < set.size(); ++row) {
        if (placed.table_rows[row] == set.rows[point]) points[row] = point++;
    }
    return points;
}

std::shared_ptr<const Fit> make_fit(std::shared_ptr<const TrainingResult> training, const PlacedRows& placed,
                                    bool scored, const Control& control) {
    Classifier classifier(training->model, control);
    Fit fit{std::move(training), std::move(classifier)};
    if (scored && placed.scored_rows() > 0) {
        fit.predicted = fit.classifier.predict(placed.points.bottomRows(placed.scored_rows()), control);
        fit.accuracy = accuracy_of(std::span(placed.labels).subspan(placed.training_rows), fit.predicted);
    } else if (scored && fit.training->stage == Stage::vote) {
        const Answers answers = fit.classifier.answer_out_of_fold(control);
        for (const int point : fit.model().training_set->point_of_row) {
            fit.out_of_fold.push_back(answers.classes[point]);
            fit.out_of_fold_chances.push_back(answers.probabilities(point, answers.classes[point]));
        }
        fit.accuracy = accuracy_of(placed.labels, fit.out_of_fold);
    }
    return std::make_shared<Fit>(std::move(fit));
}

Vector confidences(const Fit& fit, const PlacedRows& placed, const Control& control) {
    Vector chances = Vector::Constant(placed.size(), std::nan(""));
    std::ranges::copy(fit.out_of_fold_chances, chances.begin());
    if (placed.scored_rows() == 0) return chances;
    const Answers answers =
        fit.classifier.answer(Matrix(placed.points.bottomRows(placed.scored_rows())), control);
    for (Index i = 0; i < placed.scored_rows(); ++i)
        chances[placed.training_rows + i] = answers.probabilities(i, answers.classes[i]);
    return chances;
}

Snapshot trained_snapshot(const Project& project, const Control& control) {
    const auto training = std::make_shared<TrainingResult>(train_project(project, control));
    Snapshot snapshot{project, std::make_shared<PlacedRows>(
                                   place_rows(project, training->model.training_set->space, control))};
    snapshot.fit(project.settings.method) = make_fit(training, *snapshot.placed, true, control);
    snapshot.finished = true;
    return snapshot;
}

Explanation explain_row(const Fit& fit, const PlacedRows& placed, Index row) {
    const std::vector<int>& points = fit.model().training_set->point_of_row;
    return explain(fit.classifier, placed.points.row(row),
                   row < placed.training_rows ? std::optional(points[row]) : std::nullopt);
}

std::optional<PointTriplets> triplets_of_row(const Fit& fit, const PlacedRows& placed, Index row) {
    if (row >= placed.training_rows) return std::nullopt;
    return triplets_at(*fit.training, placed.points.row(row), placed.labels[row]);
}

Matrix Layout::to_places(const Matrix& queries) const {
    return place_among(nearest_points(fit->classifier, queries, {}), embedding->places());
}

Layout make_layout(const LayoutRequest& request, const Control& control) {
    constexpr double seconds_between_looks = 0.15;
    const Model& model = request.fit->model();
    const TrainingSet& set = *model.training_set;
    const Layout* earlier =
        request.earlier && request.earlier->axes() == request.axes ? request.earlier.get() : nullptr;
    const bool known = request.known.rows() == set.size() && request.known.cols() == request.axes;
    const bool draft = !known && request.draft && earlier && earlier->state != Layout::State::moving &&
                       (!earlier->placed->whole || earlier->placed == request.placed);
    const auto layout_at = row_placer(request, control);

    Matrix places = known ? request.known : starting_places(set.points(), request.axes, control);
    double unseen_purity = 0;
    if (!known) {
        const CheckedGraph graph = neighbour_graph(request.fit->classifier, draft ? earlier : nullptr,
                                                   request.placed->whole != nullptr, control);
        unseen_purity = graph.unseen_purity;
        const Matrix start = draft ? earlier_places(*earlier, set.row_numbers, places) : places;
        // Rows that are new have no say in the turn.
        const Matrix wanted = earlier ? earlier_places(*earlier, set.row_numbers, 0 * places) : places;
        const auto turned = [&](const Matrix& solved) {
            return earlier ? product(solved, best_turn(solved, wanted)) : solved;
        };
        Stopwatch since_shown;
        const auto observe = [&](const std::function<Matrix()>& current) {
            if (!request.watch || since_shown.seconds() < seconds_between_looks) return;
            request.watch(layout_at(turned(current())));
            since_shown.lap();
        };
        places = turned(umap_places(graph.links, start, draft ? gentle_schedule : UmapSchedule(),
                                    model.settings.seed, control, observe));
    }
    Layout layout = layout_at(places);
    layout.consistency = consistency_of(layout, control);
    layout.unseen_purity = unseen_purity;
    layout.state = draft ? Layout::State::draft : Layout::State::final;
    return layout;
}

std::shared_ptr<const Snapshot> with_layout(const Snapshot& snapshot, Method method, LayoutRequest request,
                                            const Control& control) {
    request.placed = snapshot.placed;
    request.fit = snapshot.fit(method);
    auto copy = std::make_shared<Snapshot>(snapshot);
    copy->layouts[method] = std::make_shared<Layout>(make_layout(request, control));
    return copy;
}

Layout starting_layout(const LayoutRequest& request, const Control& control) {
    const TrainingSet& set = *request.fit->model().training_set;
    Matrix rows = starting_places(request.placed->points, request.axes, control);
    Matrix places = Matrix::Zero(set.size(), request.axes);
    const std::vector<int> points = points_of_rows(*request.placed, set);
    for (Index row = 0; row < rows.rows(); ++row) {
        if (points[row] >= 0) places.row(points[row]) = rows.row(row);
    }
    return layout_with(request, std::move(places), std::move(rows), {}, control);
}

double distance_between(const Layout& from, const Layout& to) {
    const double size = (to.rows.colwise().maxCoeff() - to.rows.colwise().minCoeff()).norm();
    return (layout_between(from, to, 0).rows - to.rows).rowwise().norm().mean() / std::max(size, 1e-9);
}

Layout layout_between(const Layout& from, const Layout& to, double progress) {
    const auto mix = [progress](const Matrix& start, const Matrix& end) {
        return Matrix(start + progress * (end - start));
    };
    Layout frame = to;
    frame.state = Layout::State::moving;
    frame.rows =
        mix(from.placed == to.placed ? from.rows : earlier_places(from, to.placed->ids, to.rows), to.rows);
    if (from.anchors.rows() == to.anchors.rows()) frame.anchors = mix(from.anchors, to.anchors);
    return frame;
}

}  // namespace plml
