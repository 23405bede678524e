#include "core/scene/scene.h"

#include "core/base/text.h"
#include "core/inspect/explanation.h"
#include "core/scene/ellipsoids.h"
#include "core/scene/layer.h"
#include "core/scene/volume_scene.h"

#include <fmt/format.h>

#include <algorithm>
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
            "reaches to the nearest training row by Euclid, and the ellipse to the nearest under the row's "
            "own metric. All other rows lie outside the plane, and are not drawn.";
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
            .legend = {overlay_entry("as near as the nearest, by Euclid", EllipseSwatch{euclidean, true}),
                       overlay_entry("by the row's own metric", EllipseSwatch{learned})}};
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

constexpr std::string_view embedding_help =
    "Rows that are neighbours under the model's metrics are laid out together (UMAP). The sizes of the "
    "islands and the gaps between them mean little, so there are no axes and no ellipses.\n\n"
    "The colour at a place is the model's answer to a blend of the training rows near it. The consistency "
    "is the share of the held-out rows that lie on the colour of the class that the model gives them. It "
    "says how far to trust the picture, and not how accurate the model is.\n\n"
    "Each training row is laid out by metrics that did not see it, so the classes lie only as far apart "
    "as new rows would.";

std::string caption_of(const Layout& layout) {
    if (layout.state == Layout::State::moving && !layout.consistency) return "The embedding is forming.";
    std::string caption = layout.state == Layout::State::draft ? "Draft embedding" : "Embedding";
    // Rounded down, so that it promises nothing.
    if (layout.consistency)
        caption += fmt::format(", {:.1f}% consistent", std::floor(1000 * *layout.consistency + 1e-9) / 10);
    return caption + ". Sizes and gaps mean little.";
}

/// The rows where the layout has them, and behind each place a blend of the training points near it.
class EmbeddingProjection final : public Projection {
public:
    explicit EmbeddingProjection(std::shared_ptr<const Layout> layout) : layout_(std::move(layout)) {
        const double margin = (layout_->axes() == 2 ? 1 : 2) * layout_->embedding->reach();
        for (const auto& coordinates : layout_->rows.colwise())
            axes_.push_back({.extent = {coordinates.minCoeff() - margin, coordinates.maxCoeff() + margin},
                             .ticked = false});
        caption_ = caption_of(*layout_);
        help_ = embedding_help;
        has_gaps_ = true;
    }

    Matrix to_places(const Matrix& points) const override { return layout_->to_places(points); }
    Matrix to_queries(const Matrix& places) const override { return layout_->embedding->to_queries(places); }
    Vector presence(const Matrix& places) const override { return layout_->embedding->presence(places); }
    bool loses_nothing() const override { return false; }

    Matrix row_places(const Matrix& /*points*/, std::span<const int> /*labels*/,
                      std::span<const int> ids) const override {
        Matrix places(std::ssize(ids), dimensions());
        for (Index i = 0; i < places.rows(); ++i)
            places.row(i) = layout_->rows.row(layout_->positions->at(ids[i]));
        return places;
    }

    /// None until the layout has begun to form.
    Matrix anchor_places(const Matrix& /*anchors*/) const override {
        return layout_->is_begun() ? layout_->anchors : Matrix(0, dimensions());
    }

private:
    std::shared_ptr<const Layout> layout_;
};

/// The embedding, or else a slice.
std::shared_ptr<const Projection> whole_projection(const SceneInput& input, int axes) {
    if (input.layout) return std::make_shared<EmbeddingProjection>(input.layout);
    return make_slice(*input.placed, input.view.slice, axes);
}

}  // namespace

SceneInput::SceneInput(const Snapshot& snapshot, Method method, ViewState full_view, Palette colours)
    : placed(snapshot.placed), fit(snapshot.fit(method)), view(std::move(full_view)), palette(colours) {
    if (needs_baseline(view.layers) && view.baseline != method) baseline = snapshot.fit(view.baseline);
    if (!fit || view.anchor >= fit->model().anchors.rows()) view.anchor = -1;
    const auto& known = snapshot.layouts[method];
    if (known && shows_embedding(*placed, view) && known->axes() == (shows_3d(*placed, view) ? 3 : 2))
        layout = known;
    if (!fit || !shows_close_up(*placed, view)) view.close_up_row = 0;
    // No other row or anchor lies in a close-up's plane.
    for (const Layer layer : all_layers) {
        if (is_close_up() && layer_spec(layer).draw_marks) view.show_layer(layer, false);
    }
    if (view.image && !view.image->fits(std::ssize(placed->schema.features))) view.image.reset();
    view.anchor_selected = false;
    view.probe.clear();
    view.probe_pinned = false;
    view.selection.clear();
    for (std::size_t a = 0; a < eye_sides.size(); ++a) {
        const double towards_eye =
            view.camera ? view.camera->position.at(a) - view.camera->focus.at(a) : usual_viewpoint.at(a);
        eye_sides.at(a) = towards_eye < 0 ? -1 : 1;
        eye_side_of_plane += towards_eye * view.plane.normal.at(a);
    }
    eye_side_of_plane = view.cutaway == Cutaway::plane && eye_side_of_plane < 0 ? -1 : 1;
    view.camera.reset();
}

bool shows_anchors(const SceneInput& input) {
    return input.view.layers.has(Layer::anchors) && input.fit &&
           method_spec(input.fit->model().settings.method).has_anchors();
}

std::shared_ptr<const Projection> make_close_up(const PlacedRows& placed, const Fit& fit, Index row,
                                                const Explanation& explanation) {
    return std::make_shared<CloseUpProjection>(placed, fit, row, explanation);
}

bool can_show_3d(const PlacedRows& placed) {
    return placed.points.cols() >= 3;
}

bool can_embed(const PlacedRows& placed) {
    return placed.points.cols() > 3;
}

bool shows_3d(const PlacedRows& placed, const ViewState& view) {
    return view.three_d && can_show_3d(placed) && !shows_close_up(placed, view);
}

bool shows_embedding(const PlacedRows& placed, const ViewState& view) {
    return view.projection == ProjectionKind::embedding && can_embed(placed) && !shows_close_up(placed, view);
}

bool shows_close_up(const PlacedRows& placed, const ViewState& view) {
    return view.close_up_row != 0 && can_show_3d(placed) && placed.find(view.close_up_row);
}

bool awaits_layout(const Snapshot& snapshot, Method method, const ViewState& view) {
    return shows_embedding(*snapshot.placed, view) && snapshot.problem_of(method).empty() &&
           !snapshot.layouts[method];
}

std::shared_ptr<const Projection> map_projection(const SceneInput& input) {
    const PlacedRows& placed = *input.placed;
    if (const auto row = placed.find(input.view.close_up_row); row && input.is_close_up())
        return make_close_up(placed, *input.fit, *row, explain_row(*input.fit, placed, *row));
    if (shows_3d(placed, input.view)) return make_section(volume_projection(input), input.view.plane);
    return whole_projection(input, 2);
}

std::shared_ptr<const Projection> volume_projection(const SceneInput& input) {
    return whole_projection(input, 3);
}

bool projects_alike(const SceneInput& a, const SceneInput& b) {
    return a.placed == b.placed && a.layout == b.layout && a.view.slice == b.view.slice &&
           a.view.three_d == b.view.three_d && a.view.close_up_row == b.view.close_up_row &&
           (!a.is_close_up() || a.fit == b.fit);
}

}  // namespace plml
