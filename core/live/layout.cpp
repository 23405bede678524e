#include "core/live/layout.h"

#include "core/base/control.h"
#include "core/embed/umap.h"
#include "core/evaluate/scores.h"
#include "core/learn/inner_folds.h"

namespace plml {

namespace {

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
CheckedGraph neighbour_graph(const Classifier& classifier, const Layout* continued, const Control& control) {
    constexpr double slack = 0.03;
    const TrainingSet& set = *classifier.model().training_set;
    const int count = linked_neighbours(set.size());
    if (continued) {
        const Rows points = set.all_points();
        FuzzyGraph seen = fuzzy_graph(
            leaving_out(set, points, classifier.finder(set.points(), control))(count), count, control);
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
        const CheckedGraph graph =
            neighbour_graph(request.fit->classifier, draft ? earlier : nullptr, control);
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
