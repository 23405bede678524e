#include "core/scene/overlay.h"

#include "core/scene/ellipsoids.h"
#include "core/scene/map_geometry.h"
#include "core/scene/marks.h"

#include <algorithm>

namespace plml {
namespace {

class OverlayBuilder {
public:
    OverlayBuilder(const PlacedRows& placed, const Projection& projection)
        : placed_(placed), projection_(projection) {}

    Overlay take() { return std::move(overlay_); }

    void add_probe(const Model& model, const Probe& probe) {
        const Vector at = projection_.to_places(probe.position);
        const Matrix anchors = projection_.anchor_places(model.anchors);
        for (Index l = 0; l < anchors.rows() && anchors.rows() > 1; ++l) {
            if (probe.weights[l] > 0.01) link(Pen::weight, at, anchors.row(l), probe.weights[l]);
        }
        add_vote(Pen::euclidean, at, Matrix::Identity(model.dimensions(), model.dimensions()),
                 probe.euclidean, *model.training_set);
        add_vote(Pen::local, at, probe.metric, probe.local, *model.training_set);
        overlay_.rings.push_back({Pen::probe, at});
    }

    void add_triplets(const Model& model, const PointTriplets& triplets) {
        const TrainingSet& set = *model.training_set;
        const Vector at = place_of(set, triplets.point);
        // Without the floor the metric may be flat along a line, so its ellipses are given a far end.
        const Matrix metric = triplets.metric + Matrix::Identity(model.dimensions(), model.dimensions()) *
                                                    (1e-5 * triplets.metric.trace());
        outline(Pen::target, at, metric, triplets.farthest_target());
        outline(Pen::margin, at, metric, triplets.farthest_target() + 1);
        const auto mark = [&](Pen pen, int point) {
            link(pen, at, place_of(set, point));
            overlay_.rings.push_back({pen, place_of(set, point)});
        };
        for (const auto& target : triplets.targets) mark(Pen::target, target.point);
        for (const auto& impostor : triplets.impostors)
            mark(impostor.violated > 0 ? Pen::violated : Pen::impostor, impostor.point);
    }

    /// Each end's ellipse passes through the other end, and the two differ.
    void add_pair(const Classifier& classifier, Index first, Index second) {
        link(Pen::selected, place_of(first), place_of(second));
        for (const auto& [from, to] : {std::pair{first, second}, std::pair{second, first}}) {
            const double distance =
                local_distance(classifier, placed_.points.row(from), placed_.points.row(to));
            outline(Pen::local, place_of(from), classifier.metric_at(placed_.points.row(from)),
                    distance * distance);
        }
    }

    void add_selected(Index row) { overlay_.rings.push_back({Pen::selected, place_of(row)}); }

private:
    Vector place_of(const Vector& point, int label, int id) const {
        return projection_.row_places(point, {&label, 1}, {&id, 1});
    }
    Vector place_of(Index row) const {
        return place_of(placed_.points.row(row), placed_.labels[row], placed_.ids[row]);
    }
    Vector place_of(const TrainingSet& set, int point) const {
        return place_of(set.points().row(point), set.labels()[point], set.row_numbers[point]);
    }

    void link(Pen pen, const Vector& from, const Vector& to, double weight = 0) {
        Matrix ends(2, from.size());
        ends << from, to;
        overlay_.lines.push_back({pen, ends, weight});
    }

    void outline(Pen pen, const Vector& centre, const Matrix& metric, double squared_radius) {
        if (!projection_.is_flat()) return;
        const Ellipsoid shape = level_set(centre, projection_.restrict(metric), squared_radius);
        for (Index second = 1; second < centre.size(); ++second) {
            for (Index first = 0; first < second; ++first)
                overlay_.lines.push_back({pen, shape.ring(145, first, second)});
        }
    }

    void add_vote(Pen pen, const Vector& at, const Matrix& metric, const VoteResult& vote,
                  const TrainingSet& set) {
        outline(pen, at, metric, vote.voters.back().squared_distance);
        for (const Neighbour& voter : vote.voters)
            overlay_.rings.push_back({pen, place_of(set, voter.point)});
    }

    const PlacedRows& placed_;
    const Projection& projection_;
    Overlay overlay_;
};

}  // namespace

Overlay make_overlay(const PlacedRows& placed, const Fit* fit, const Projection& projection,
                     const ViewState& view) {
    constexpr std::size_t most_rings = 2000;
    OverlayBuilder builder(placed, projection);
    std::vector<Index> rows = placed.find_all(view.selection);
    rows.resize(std::min(rows.size(), most_rings));
    if (fit && rows.size() == 1) {
        if (const auto triplets = triplets_of_row(*fit, placed, rows[0]))
            builder.add_triplets(fit->model(), *triplets);
    }
    if (fit && rows.size() == 2) builder.add_pair(fit->classifier, rows[0], rows[1]);
    for (const Index row : rows) builder.add_selected(row);
    if (const auto position = probe_position(placed, view); position && fit)
        builder.add_probe(fit->model(), probe_at(fit->classifier, *position));
    return builder.take();
}

}  // namespace plml
