#include "core/scene/overlay.h"

#include "core/base/linear_algebra.h"
#include "core/scene/ellipsoids.h"

namespace plml {

namespace {

constexpr double ring_radius = 7.5;
/// So that a neighbour of both kinds shows both rings.
constexpr double euclidean_ring_radius = 11;

class OverlayBuilder {
public:
    OverlayBuilder(const PlacedRows& placed, const Projection& projection, const Palette& palette)
        : placed_(placed), projection_(projection), palette_(palette), drawing_(projection.guides(palette)) {}

    Drawing take() { return std::move(drawing_); }

    /// The anchors are `numbered` if a layer does that already.
    void add_probe(const Model& model, const Probe& probe, bool numbered) {
        const Vector at = projection_.to_places(probe.position);
        if (!projection_.pivot()) link_anchors(model, probe, at, numbered);
        const auto add_vote = [&](const Stroke& stroke, double radius, const Matrix& metric,
                                  const VoteResult& vote) {
            outline(stroke, at, metric, vote.voters.back().squared_distance);
            if (projection_.pivot()) return;
            // Many rings would be a scribble. On a true map, the outline says who votes.
            const bool few = vote.voters.size() <= listed_neighbours;
            if (!few &&
                (stroke.dash != Dash::solid || (projection_.is_flat() && projection_.loses_nothing())))
                return;
            for (const Neighbour& voter : vote.voters)
                ring(few ? stroke : Stroke{stroke.colour, 1.2}, place_of(*model.training_set, voter.point),
                     few ? radius : 4);
        };
        const bool has_learned = model.settings.method != Method::euclidean;
        const Stroke euclidean{.colour = palette_.ink(), .width = 1.6, .dash = Dash::dotted};
        if (has_learned)
            add_vote(euclidean, euclidean_ring_radius,
                     Matrix::Identity(model.dimensions(), model.dimensions()), probe.euclidean);
        add_vote(local_stroke(), ring_radius, probe.metric, probe.local);
        drawing_.markers.push_back({place_in(at, 0),
                                    {Shape::circle, palette_.highlight(), 4.65, Finish::haloed, 1.5},
                                    Level::overlay});
        name("probe's neighbours", {local_stroke()});
        if (has_learned && (projection_.is_flat() || probe.euclidean.voters.size() <= listed_neighbours))
            name("Euclidean neighbours", {.stroke = euclidean, .round = true});
    }

    void add_triplets(const Model& model, const PointTriplets& triplets) {
        const TrainingSet& set = *model.training_set;
        const Vector at = place_of(set, triplets.point);
        const Stroke target{palette_.right(), 1.8};
        const Stroke impostor{palette_.muted(), 1.6};
        const Stroke violator{palette_.wrong(), 2};
        const Stroke margin{.colour = palette_.wrong(), .width = 1.5, .dash = Dash::dashed};
        // Without the floor the metric may be flat along a line, so its ellipses are given a far end.
        const Matrix metric = triplets.metric + Matrix::Identity(model.dimensions(), model.dimensions()) *
                                                    (1e-5 * triplets.metric.trace());
        outline(target, at, metric, triplets.farthest_target());
        outline(margin, at, metric, triplets.farthest_target() + 1);
        const auto mark = [&](const Stroke& stroke, int point) {
            link(stroke, at, place_of(set, point));
            ring(stroke, place_of(set, point));
        };
        for (const auto& partner : triplets.targets) mark(target, partner.point);
        for (const auto& partner : triplets.impostors)
            mark(partner.violated > 0 ? violator : impostor, partner.point);
        name("targets and their reach", {.stroke = target, .round = true});
        name("impostor", {.stroke = impostor, .round = true});
        name("impostor within the margin", {.stroke = violator, .round = true});
        if (projection_.is_flat()) name("margin", {margin});
    }

    /// Each end's ellipse passes through the other end, and the two differ.
    void add_pair(const Classifier& classifier, Index first, Index second) {
        link(selected_stroke(), place_of(first), place_of(second));
        for (const auto& [from, to] : {std::pair{first, second}, std::pair{second, first}}) {
            const double distance =
                local_distance(classifier, placed_.points.row(from), placed_.points.row(to));
            outline(local_stroke(), place_of(from), classifier.metric_at(placed_.points.row(from)),
                    distance * distance);
        }
        if (projection_.is_flat()) name("as far as the other point", {local_stroke()});
    }

    /// The nearest points that gave a scored row its class. On an embedding, they may be on another island.
    void add_voters(const Fit& fit, Index row) {
        if (projection_.is_flat() && projection_.loses_nothing()) return;
        const Model& model = fit.model();
        const NeighbourTable nearest =
            fit.classifier.voters_of(placed_.points.row(row), rule_of(model.settings));
        const auto voters = vote_among(nearest.of(0), model).voters;
        for (const Neighbour& voter :
             std::span(voters).first(std::min<std::size_t>(voters.size(), listed_neighbours))) {
            link(local_stroke(), place_of(row), place_of(*model.training_set, voter.point));
            ring(local_stroke(), place_of(*model.training_set, voter.point));
        }
        name("the row's nearest voters", {.stroke = local_stroke(), .round = true});
    }

    /// The ellipses that the user is shaping, with their handles. That of `chosen` is the boldest.
    void add_hand_ellipses(const Model& model, Index chosen) {
        const Stroke bold{palette_.ink(), 2.4};
        const Stroke axis{palette_.ink(), 1, 0.6};
        const Symbol handle{Shape::square, palette_.paper(), 5, Finish::outlined, 1.8};
        for (Index l = 0; l < model.anchors.rows(); ++l) {
            const Ellipsoid ellipse{model.anchors.row(l), model.settings.by_hand.at(l).axes()};
            drawing_.lines.push_back({projection_.to_places(ellipse.ring(97)),
                                      l == chosen ? bold : Stroke{palette_.ink(), 1.4}, Level::overlay});
            const Matrix ends = projection_.to_places(hand_handles(model, l));
            drawing_.lines.push_back({gather_rows(ends, Rows{0, 2, 1, 3}), axis, Level::overlay, true});
            for (Index i = 0; i < ends.rows(); ++i)
                drawing_.markers.push_back({place_in(ends, i), handle, Level::overlay});
        }
        name("your ellipse: d² = 1", {bold});
    }

    /// Many bold rings would hide the rows.
    void add_selected(const std::vector<Index>& rows) {
        const bool few = rows.size() <= 30;
        for (const Index row : rows)
            ring(few ? selected_stroke() : Stroke{palette_.ink(), 0.6}, place_of(row), few ? ring_radius : 4);
    }

private:
    Stroke local_stroke() const { return {palette_.highlight(), 2.2}; }
    Stroke selected_stroke() const { return {palette_.ink(), 2}; }

    Vector place_of(const Vector& point, int label, int id) const {
        return projection_.row_places(point, {&label, 1}, {&id, 1});
    }

    Vector place_of(Index row) const {
        return place_of(placed_.points.row(row), placed_.labels[row], placed_.ids[row]);
    }

    Vector place_of(const TrainingSet& set, int point) const {
        return place_of(set.points().row(point), set.labels()[point], set.row_numbers[point]);
    }

    void name(std::string text, const EllipseSwatch& swatch) {
        drawing_.legend.push_back(overlay_entry(std::move(text), swatch));
    }

    void link_anchors(const Model& model, const Probe& probe, const Vector& at, bool numbered) {
        constexpr int most_links = 3;
        const Matrix anchors = projection_.anchor_places(model.anchors);
        if (anchors.rows() < 2) return;
        const auto weight_stroke = [&](double weight) {
            return Stroke{.colour = palette_.ink(), .width = 0.8 + 9 * weight, .opacity = 0.3};
        };
        for (int rank = 0; const int l : largest_entries(probe.weights, listed_anchors)) {
            if (probe.weights[l] < least_listed_weight) break;
            if (rank++ < most_links) link(weight_stroke(probe.weights[l]), at, anchors.row(l));
            if (!numbered)
                drawing_.labels.push_back(
                    {place_in(anchors, l), std::to_string(l + 1), palette_.ink(), 0.9, -15});
        }
        drawing_.legend.push_back(overlay_entry("its strongest anchors", LineSwatch{weight_stroke(0.4)}));
    }

    void ring(const Stroke& stroke, const Vector& at, double radius = ring_radius) {
        drawing_.markers.push_back(
            {place_in(at, 0),
             {Shape::circle, stroke.colour, radius, Finish::open, stroke.width, stroke.dash},
             Level::overlay});
    }

    void link(const Stroke& stroke, const Vector& from, const Vector& to) {
        Matrix ends(2, from.size());
        ends << from, to;
        drawing_.lines.push_back({ends, stroke, Level::overlay});
    }

    void outline(const Stroke& stroke, const Vector& centre, const Matrix& metric, double squared_radius) {
        constexpr Index corners = 145;
        if (!projection_.is_flat()) return;
        const Ellipsoid shape = level_set(centre, projection_.restrict(metric), squared_radius);
        for (Index second = 1; second < centre.size(); ++second) {
            for (Index first = 0; first < second; ++first)
                drawing_.lines.push_back({shape.ring(corners, first, second), stroke, Level::overlay});
        }
    }

    const PlacedRows& placed_;
    const Projection& projection_;
    const Palette& palette_;
    Drawing drawing_;
};

}  // namespace

Matrix hand_handles(const Model& model, Index anchor) {
    const Matrix axes = model.settings.by_hand.at(anchor).axes();
    Matrix ends(4, 2);
    ends << axes, -axes;
    return ends.rowwise() + model.anchors.row(anchor);
}

Drawing make_overlay(const PlacedRows& placed, const Fit* fit, const Projection& projection,
                     const ViewState& view, const Palette& palette) {
    constexpr std::size_t most_rings = 2000;
    OverlayBuilder builder(placed, projection, palette);
    // A close-up marks its own row.
    std::vector<Index> rows = projection.pivot() ? std::vector<Index>() : placed.find_all(view.selection);
    rows.resize(std::min(rows.size(), most_rings));
    if (fit && rows.size() == 1) {
        if (const auto triplets = triplets_of_row(*fit, placed, rows[0]))
            builder.add_triplets(fit->model(), *triplets);
        if (rows[0] >= placed.training_rows) builder.add_voters(*fit, rows[0]);
    }
    if (fit && rows.size() == 2) builder.add_pair(fit->classifier, rows[0], rows[1]);
    builder.add_selected(rows);
    if (const auto position = probe_position(placed, view); position && fit)
        builder.add_probe(fit->model(), probe_at(fit->classifier, *position),
                          view.layers.has(Layer::weights) && view.anchor < 0);
    if (fit && fit->model().is_by_hand() && projection.is_flat())
        builder.add_hand_ellipses(fit->model(), std::max(0, view.anchor));
    return builder.take();
}

}  // namespace plml
