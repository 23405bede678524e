
#include "core/data/random.h"
#include "core/scene/ellipsoids.h"
#include "core/scene/layer.h"
#include "core/scene/map_samplers.h"

#include <Eigen/LU>
#include <fmt/format.h>

#include <algorithm>
#include <numbers>

namespace plml {

namespace {

void add_ellipsoid(const Ellipsoid& ellipsoid, Mesh& mesh) {
    constexpr int around = 20;
    constexpr int rings = 10;
    const int first = static_cast<int>(mesh.vertices.size());
    const Eigen::Matrix3d axes = ellipsoid.axes;
    const Eigen::Matrix3d normals = axes.inverse().transpose();
    const auto vertex = [&](int ring, int step) { return first + ring * around + step % around; };
    for (int ring = 0; ring <= rings; ++ring) {
        const double latitude = std::numbers::pi * ring / rings;
        for (int step = 0; step < around; ++step) {
            const double longitude = 2 * std::numbers::pi * step / around;
            // The poles are on the shortest axis, so the equator is the widest section.
            const Eigen::RowVector3d on_sphere(std::cos(latitude), std::sin(latitude) * std::cos(longitude),
                                               std::sin(latitude) * std::sin(longitude));
            mesh.vertices.push_back(vertex_of(ellipsoid.centre + on_sphere * axes));
            mesh.normals.push_back(vertex_of((on_sphere * normals).normalized()));
            if (ring == rings) continue;
            mesh.triangles.push_back(
                {vertex(ring, step), vertex(ring + 1, step), vertex(ring + 1, step + 1)});
            mesh.triangles.push_back(
                {vertex(ring, step), vertex(ring + 1, step + 1), vertex(ring, step + 1)});
            const bool gap = ellipsoid.capped && (step + ring) % 2 == 0;
            if (ring == rings / 2 && !gap) mesh.lines.push_back({vertex(ring, step), vertex(ring, step + 1)});
        }
    }
}

/// On a line an ellipse has only a length. It lies among the anchors, a few pixels high.
void flatten(const Scene& scene, Ellipsoid& ellipse) {
    constexpr double pixels_high = 9;
    ellipse.centre[1] = scene.projection->anchor_places(Matrix::Zero(1, 1))(0, 1);
    const double reach = ellipse.axes.col(0).norm();
    ellipse.axes << 2 * reach, 0, 0, pixels_high / scene.map->to_pixels()(1, 1);
}

Stroke ellipse_stroke(const Palette& palette, bool capped) {
    return {
        .colour = palette.ink(), .width = 1.25, .opacity = 0.85, .dash = capped ? Dash::dashed : Dash::solid};
}

void draw_as_lines(const Scene& scene, std::vector<Ellipsoid> ellipses, Drawing& drawing) {
    constexpr std::size_t many = 60;
    constexpr Index corners = 49;
    for (Ellipsoid& ellipse : ellipses) {
        if (scene.projection->is_line()) flatten(scene, ellipse);
        Stroke stroke = ellipse_stroke(scene.input.palette, ellipse.capped);
        stroke.opacity *= ellipse.opacity;
        if (ellipses.size() > many || scene.input.view.ellipse_size == EllipseSize::unit) stroke.width = 0.8;
        drawing.lines.push_back({ellipse.ring(corners), stroke, Level::outlines});
    }
}

void draw_as_surface(const Palette& palette, const std::vector<Ellipsoid>& ellipsoids, Drawing& drawing) {
    const auto colour = [&](double share) {
        return blend(blend(palette.muted(), palette.paper(), 0.4F), palette.highlight(),
                     static_cast<float>(share));
    };
    Surface surface{.opacity = 0.5, .line_colour = blend(palette.highlight(), palette.ink(), 0.6F)};
    for (const Ellipsoid& ellipsoid : ellipsoids) {
        add_ellipsoid(ellipsoid, surface.mesh);
        surface.mesh.colours.resize(
            surface.mesh.vertices.size(),
            colour(std::min(1.0, std::log(ellipsoid.axis_ratio()) / std::log(longest_axis_ratio))));
    }
    drawing.surfaces.push_back(std::move(surface));
    ScaleSwatch scale{.low = "1", .high = fmt::format("{}", longest_axis_ratio)};
    scale.add_ramp(colour);
    drawing.legend.push_back({"longest axis over shortest", {scale}});
}

void draw_ghost_ellipses(const Scene& scene, const std::vector<Ellipsoid>& ellipses, Drawing& drawing) {
    const Stroke stroke = ghost_stroke(scene.input.palette);
    const Index last = scene.projection->dimensions() - 1;
    for (const Ellipsoid& ellipse : ellipses)
        drawing.lines.push_back({ellipse.ring(49, last - 1, last), stroke, Level::outlines});
    drawing.legend.push_back({ghost_text, {EllipseSwatch{stroke}}});
}

std::string legend_text(const Scene& scene, Index drawn) {
    const ViewState& view = scene.input.view;
    const Classifier& classifier = scene.input.fit->classifier;
    std::string text =
        classifier.basis().rows() > 1 || classifier.has_own_metrics() ? "local metric" : "metric";
    if (view.ellipse_place == EllipsePlace::basis) text = "basis metric";
    if (view.ellipse_size == EllipseSize::unit) {
        text += ": d² = 1";
    } else if (view.ellipse_place != EllipsePlace::basis) {
        text += ": long where lenient";
    }
    const bool at_anchors =
        view.ellipse_place == EllipsePlace::anchors || view.ellipse_place == EllipsePlace::basis;
    return at_anchors && drawn < scene.input.fit->model().anchors.rows()
               ? fmt::format("{}, at {} of the anchors", text, drawn)
               : text;
}

void draw_ellipses(const MarkContext& context, Drawing& drawing) {
    const Scene& scene = context.scene;
    const SceneInput& input = scene.input;
    std::vector<Interval> visible = scene.visible();
    if (scene.projection->is_line()) visible[1] = {0, 1e-9};
    const auto ellipses_of = [&](const Fit& fit) {
        return view_ellipsoids(fit.classifier, *scene.projection, visible, input.view, context.control);
    };
    const std::vector<Ellipsoid> ellipses = ellipses_of(*input.fit);
    if (scene.is_3d()) {
        draw_as_surface(input.palette, ellipses, drawing);
    } else {
        draw_as_lines(scene, ellipses, drawing);
    }
    if (input.ghost_for(Layer::ellipses) && !scene.projection->is_line())
        draw_ghost_ellipses(scene, ellipses_of(*input.ghost), drawing);
    drawing.legend.push_back(
        {legend_text(scene, std::ssize(ellipses)), {EllipseSwatch{ellipse_stroke(input.palette, false)}}});
    if (std::ranges::any_of(ellipses, &Ellipsoid::capped))
        drawing.legend.push_back({"longer than drawn", {EllipseSwatch{ellipse_stroke(input.palette, true)}}});
}

/// A direction and its opposite are one, so the angle is doubled, which also lets samples be averaged.
enum StretchChannel { doubled_cosine, doubled_sine, log_stretch };

class StretchSampler final : public FieldSampler {
public:
    using FieldSampler::FieldSampler;

private:
    Samples sample(const Matrix& places, const Control& control) const override {
        const Matrix metrics = metrics_in_view(classifier(), projection(), places, control);
        const Eigen::Matrix2d to_pixels =
            scene().map->to_pixels().linear() / scene().map->to_pixels().linear().norm();
        Samples samples(places.rows(), channels);
        for (Index i = 0; i < metrics.rows(); ++i) {
            const double mean = (metrics(i, 0) + metrics(i, 3)) / 2;
            const double half_difference = (metrics(i, 0) - metrics(i, 3)) / 2;
            const double spread = std::hypot(half_difference, metrics(i, 1));
            const double strict = std::atan2(metrics(i, 1), half_difference) / 2;
            const Eigen::Vector2d lenient = to_pixels * Eigen::Vector2d(-std::sin(strict), std::cos(strict));
            const double doubled = 2 * std::atan2(lenient.y(), lenient.x());
            const double stretch = std::min(std::log(longest_axis_ratio),
                                            std::log((mean + spread) / std::max(mean - spread, 1e-300)) / 2);
            samples.row(i) = Eigen::Array3d(stretch * std::cos(doubled), stretch * std::sin(doubled), stretch)
                                 .cast<float>();
        }
        return samples;
    }
};

/// Evenly spaced lines along a field of directions, after Jobard and Lefer. Positions are in samples.
class Streamlines {
public:
    Streamlines(const StretchSampler& field, double spacing)
        : cosines_(field.channel(doubled_cosine)),
          sines_(field.channel(doubled_sine)),
          spacing_(spacing),
          owners_(Eigen::ArrayXXi::Zero(cell_of(static_cast<double>(sines_.cols())) + 3,
                                        cell_of(static_cast<double>(sines_.rows())) + 3)) {}

    std::vector<Matrix> trace_all() {
        std::vector<Matrix> lines;
        Random random(0, Stream::sampling);
        for (Index attempt = 0; attempt < owners_.size() / 2; ++attempt) {
            const Point seed(random.uniform(0, static_cast<double>(sines_.cols() - 1)),
                             random.uniform(0, static_cast<double>(sines_.rows() - 1)));
            if (!owners_.block<3, 3>(cell_of(seed.x()), cell_of(seed.y())).isZero()) continue;
            ++line_;
            std::vector<Point> points = follow(seed, 1);
            std::ranges::reverse(points);
            for (const Point& point : follow(seed, -1)) points.push_back(point);
            if (points.size() > 10)
                lines.emplace_back(Matrix::Map(points.front().data(), std::ssize(points), 2));
        }
        return lines;
    }

private:
    using Point = Eigen::Vector2d;

    Index cell_of(double position) const { return static_cast<Index>(2 * position / spacing_); }

    /// Nothing off the map, and where the metric is nearly round.
    std::optional<Point> direction_at(const Point& at) const {
        constexpr double least_stretch = 0.1;
        const bool inside = at.minCoeff() >= 0 && at.x() < static_cast<double>(sines_.cols() - 1) &&
                            at.y() < static_cast<double>(sines_.rows() - 1);
        if (!inside) return std::nullopt;
        const Eigen::Array2i corner = at.array().cast<int>();
        const Eigen::Array2f share = (at.array() - corner.cast<double>()).cast<float>();
        const Eigen::Array22f shares =
            Eigen::Vector2f(1 - share.y(), share.y()) * Eigen::RowVector2f(1 - share.x(), share.x());
        const double cosine = (cosines_.block<2, 2>(corner.y(), corner.x()) * shares).sum();
        const double sine = (sines_.block<2, 2>(corner.y(), corner.x()) * shares).sum();
        if (!(std::hypot(cosine, sine) > least_stretch)) return std::nullopt;
        const double angle = std::atan2(sine, cosine) / 2;
        return Point(std::cos(angle), std::sin(angle));
    }

    std::vector<Point> follow(Point at, double sense) {
        constexpr std::size_t longest = 400;
        const double stride = spacing_ / 4;
        const Point start = at;
        std::vector<Point> points;
        Point heading = sense * direction_at(at).value_or(Point::Zero());
        while (points.size() < longest) {
            const std::optional<Point> ahead = direction_at(at + stride / 2 * heading);
            if (!ahead || std::abs(ahead->dot(heading)) < 0.8) break;
            heading = ahead->dot(heading) < 0 ? Point(-*ahead) : *ahead;
            at += stride * heading;
            if (!direction_at(at)) break;
            int& owner = owners_(cell_of(at.x()) + 1, cell_of(at.y()) + 1);
            const bool closes = points.size() > 8 && (at - start).norm() < spacing_ / 2;
            if (closes || (owner != 0 && owner != line_)) break;
            owner = line_;
            points.push_back(at);
        }
        return points;
    }

    GridValues cosines_;
    GridValues sines_;
    double spacing_;
    /// The line through each cell of half a spacing, or 0. A border of cells surrounds them.
    Eigen::ArrayXXi owners_;
    int line_ = 0;
};

DrawField prepare_flow(const Scene& scene, Samplers& samplers) {
    return [&scene, &field = samplers.of<StretchSampler>(scene.input.fit)](Drawing& drawing) {
        constexpr double pixels_apart = 13;
        const Palette& palette = scene.input.palette;
        const Stroke stroke{palette.ink(), 0.9, 0.55};
        const double pixels_in_a_step = field.step() / scene.pixel_ratio;
        for (const Matrix& line : Streamlines(field, pixels_apart / pixels_in_a_step).trace_all())
            drawing.lines.push_back({scene.map->places_at(line * pixels_in_a_step), stroke, Level::links});
        drawing.legend.push_back({"the lenient direction", {LineSwatch{stroke}}});
        if (!drawing.background.pixels.empty()) return;
        const auto shade = [&](double share) {
            return blend(palette.paper(), palette.highlight(),
                         0.55F * static_cast<float>(share * std::sqrt(share)));
        };
        drawing.background = field.shaded([&](const FieldSampler::Sample& at) {
            return shade(std::max(at[log_stretch], 0.F) / std::log(longest_axis_ratio));
        });
        ScaleSwatch scale{.low = "1", .high = fmt::format("{}+", longest_axis_ratio)};
        scale.add_ramp(shade);
        drawing.legend.push_back({"times as lenient as across it", {scale}});
    };
}

}  // namespace

LayerSpec ellipses_layer() {
    return {.name = "ellipses",
            .title = "Metric ellipses",
            .help =
                "All points on an ellipse are equally far from its centre. It is long where the metric is "
                "lenient. The embedding has none, since they would mislead there.",
            .needs = {.model = true, .flat_projection = true},
            .draw_marks = draw_ellipses};
}

LayerSpec flow_layer() {
    return {.name = "flow",
            .title = "Metric flow",
            .help =
                "The whole field of metrics: lines run along the lenient direction, and the shade is "
                "stronger where the metric stretches more.",
            .needs = {.model = true, .flat_projection = true, .map = true},
            .prepare_field = prepare_flow,
            .fades_far_from_data = true};
}

}  // namespace plml
