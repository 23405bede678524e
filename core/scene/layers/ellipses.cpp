#include "core/scene/ellipsoids.h"
#include "core/scene/layer.h"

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

}  // namespace plml
