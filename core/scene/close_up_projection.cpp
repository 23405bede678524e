#include "core/scene/close_up_projection.h"

#include "core/base/text.h"
#include "core/inspect/explanation.h"
#include "core/scene/ellipsoids.h"

#include <fmt/format.h>

#include <set>

namespace plml {

namespace {

class CloseUpProjection final : public Projection {
public:
    CloseUpProjection(const PlacedRows& placed, const Fit& fit, Index row, const Explanation& explanation)
        : origin_(explanation.position) {
        const TrainingSet& set = *fit.model().training_set;
        const CloseUp close_up = close_up_of(explanation, set);
        basis_ = close_up.basis;
        const auto add = [&](const Vector& point, int label, int id) {
            corners_.push_back({to_places(point), label,
                                ascii_lower(row_name(id)) + ": " + printable(placed.schema.classes[label])});
        };
        add(origin_, placed.labels[row], placed.ids[row]);
        for (const int point : std::set{close_up.learned, close_up.other})
            add(set.points().row(point), set.labels()[point], set.row_numbers[point]);
        const Vector centre = Vector::Zero(2);
        circle_ =
            level_set(centre, Matrix::Identity(2, 2), explanation.euclidean.nearest.front().squared_distance);
        ellipse_ = level_set(centre, restrict(explanation.metric),
                             explanation.learned.nearest.front().squared_distance);
        frame_the_corners();
        caption_ = fmt::format("Close-up of {}: the plane through it and two neighbours.",
                               ascii_lower(row_name(placed.ids[row])));
        help_ =
            "This plane holds the row and both neighbours exactly, so their distances are true. The circle "
            "reaches "
            "to the nearest training row by Euclid, and the ellipse to the nearest under the row's own "
            "metric. "
            "All other rows lie outside the plane, and are not drawn.";
    }

    Matrix to_places(const Matrix& points) const override {
        return product(points.rowwise() - origin_, basis_.transpose());
    }
    Matrix to_queries(const Matrix& places) const override {
        return product(places, basis_).rowwise() + origin_;
    }
    bool loses_nothing() const override { return basis_.cols() == 2; }
    std::optional<Vector> pivot() const override { return origin_; }

    Drawing guides(const Palette& palette) const override {
        constexpr Index ring_corners = 145;
        const Stroke euclidean{.colour = palette.ink(), .width = 1.6, .dash = Dash::dotted};
        const Stroke learned{palette.highlight(), 2.2};
        Drawing drawing{
            .lines = {{circle_.ring(ring_corners), euclidean}, {ellipse_.ring(ring_corners), learned}},
            .legend = {{.text = "as near as the nearest, by Euclid",
                        .swatches = {EllipseSwatch{.stroke = euclidean, .round = true}},
                        .rank = all_layers.size()},
                       {.text = "by the row's own metric",
                        .swatches = {EllipseSwatch{learned}},
                        .rank = all_layers.size()}}};
        for (const Corner& corner : corners_) {
            const bool is_row = &corner == corners_.data();
            const Point3 at = place_in(corner.place, 0);
            drawing.markers.push_back({at,
                                       {shape_of_class(corner.label), palette.of_class(corner.label), 6,
                                        is_row ? Finish::hollow : Finish::shaded},
                                       Level::overlay});
            // The first neighbour is level with the row, so their names go to opposite sides.
            drawing.labels.push_back({at, corner.name, palette.ink(), 0.92, is_row ? 16.0 : -16.0});
        }
        return drawing;
    }

private:
    struct Corner {
        Vector place;
        int label;
        std::string name;
    };

    /// The ellipse may be far longer, and would then shrink all else to a dot.
    void frame_the_corners() {
        double reach = 1e-6;
        for (const Corner& corner : corners_) reach = std::max(reach, corner.place.norm());
        const double radius = circle_.axes.row(0).norm();
        for (Index a = 0; a < 2; ++a) {
            const double half =
                std::clamp(ellipse_.axes.col(a).norm(), radius, std::max(radius, 1.4 * reach));
            Interval extent{-half, half};
            for (const Corner& corner : corners_)
                extent = {std::min(extent.low, corner.place[a]), std::max(extent.high, corner.place[a])};
            axes_.push_back(
                {.extent = {extent.low - 0.2 * reach, extent.high + 0.2 * reach}, .ticked = false});
        }
    }

    Vector origin_;
    std::vector<Corner> corners_;
    Ellipsoid circle_;
    Ellipsoid ellipse_;
};

}  // namespace

std::shared_ptr<const Projection> make_close_up(const PlacedRows& placed, const Fit& fit, Index row,
                                                const Explanation& explanation) {
    return std::make_shared<CloseUpProjection>(placed, fit, row, explanation);
}

}  // namespace plml
