// A map for plml/plotting.py, which paints it with matplotlib.

#include "app/python/bindings.h"
#include "core/api/options.h"
#include "core/scene/layer.h"

namespace plml {

namespace {

using namespace py::literals;

py::tuple rgba(const Rgb& colour, double opacity = 1) {
    return py::make_tuple(colour.red, colour.green, colour.blue, opacity);
}

py::dict pen_of(const Stroke& stroke) {
    return py::dict("colour"_a = rgba(stroke.colour, stroke.opacity), "width"_a = stroke.width,
                    "dash"_a = static_cast<int>(stroke.dash));
}

py::dict look_of(const Symbol& symbol) {
    const SymbolPaint paint = paint_of(symbol, {});
    return py::dict(
        "corners"_a = symbol.shape == Shape::circle ? std::vector<Point2>() : corners_of(symbol.shape, 1),
        "crossed"_a = symbol.shape == Shape::cross, "radius"_a = paint.radius,
        "fill"_a = rgba(paint.fill, paint.fill_opacity), "pen"_a = pen_of(paint.edge));
}

struct SwatchLook {
    py::dict operator()(const Symbol& symbol) const { return py::dict("symbol"_a = look_of(symbol)); }
    py::dict operator()(const LineSwatch& line) const { return py::dict("pen"_a = pen_of(line.stroke)); }
    py::dict operator()(const EllipseSwatch& ellipse) const {
        return py::dict("pen"_a = pen_of(ellipse.stroke));
    }
    py::dict operator()(const TintSwatch& tint) const { return (*this)(SurfaceSwatch{{tint.colour}}); }
    py::dict operator()(const SurfaceSwatch& surface) const {
        py::list tints;
        for (const Rgb& colour : surface.colours) tints.append(rgba(colour));
        return py::dict("tints"_a = tints);
    }
    py::dict operator()(const ScaleSwatch& scale) const {
        py::dict look = (*this)(SurfaceSwatch{scale.ramps.front()});
        look["range"] = scale.low + " to " + scale.high;
        return look;
    }
};

/// Adds a drawing's primitives to the lists of a picture.
class PictureLists {
public:
    explicit PictureLists(const Scene& scene) : scene_(scene) {}

    void add(const Drawing& drawing) {
        for (const Raster* raster : {&drawing.background, &drawing.density}) {
            if (raster->pixels.empty()) continue;
            const auto* bytes = reinterpret_cast<const char*>(raster->pixels.data());
            const double cell = raster->step / scene_.pixel_ratio;
            const double start = (1 / scene_.pixel_ratio - cell) / 2;
            Matrix corners(2, 2);
            corners << start, start + raster->height * cell, start + raster->width * cell, start;
            rasters_.append(py::dict("argb"_a = py::bytes(bytes, 4 * raster->pixels.size()),
                                     "width"_a = raster->width, "corners"_a = from_pixels(corners)));
        }
        for (const Patch& patch : drawing.patches) {
            py::list rings;
            for (const Matrix& ring : patch.rings) rings.append(from_places(ring));
            patches_.append(py::dict("rings"_a = rings, "fill"_a = rgba(patch.colour, patch.opacity)));
        }
        for (const Lines& lines : drawing.lines)
            lines_.append(py::dict("places"_a = from_places(lines.places), "in_pairs"_a = lines.in_pairs,
                                   "pen"_a = pen_of(lines.stroke),
                                   "level"_a = static_cast<int>(lines.level)));
        add_markers(drawing.markers);
        for (const Label& label : drawing.labels)
            labels_.append(py::dict("place"_a = from_places(Eigen::RowVector3d::Map(label.at.data())),
                                    "text"_a = label.text, "colour"_a = rgba(label.colour),
                                    "size"_a = label.size, "drop"_a = label.drop));
    }

    py::dict all() const {
        return py::dict("rasters"_a = rasters_, "patches"_a = patches_, "lines"_a = lines_,
                        "markers"_a = markers_, "labels"_a = labels_);
    }

private:
    void add_markers(const std::vector<Marker>& markers) {
        std::map<std::pair<Level, Symbol>, std::vector<double>> alike;
        for (const Marker& marker : markers)
            append(alike[{marker.level, marker.symbol}], {marker.at[0], marker.at[1], marker.opacity});
        for (const auto& [kind, numbers] : alike) {
            const Matrix rows = Matrix::Map(numbers.data(), std::ssize(numbers) / 3, 3);
            markers_.append(py::dict("places"_a = from_places(rows.leftCols(2)),
                                     "opacities"_a = Matrix(rows.col(2)), "symbol"_a = look_of(kind.second),
                                     "level"_a = static_cast<int>(kind.first)));
        }
    }

    Matrix from_places(const Matrix& places) const {
        return from_pixels(scene_.map->pixels_of_places(places.leftCols(2)));
    }

    Matrix from_pixels(Matrix pixels) const {
        const MapGeometry& map = *scene_.map;
        pixels.col(0) = map.area().left + map.area().width() / map.width() * pixels.col(0).array();
        pixels.col(1) = map.area().top - map.area().height() / map.height() * pixels.col(1).array();
        return pixels;
    }

    const Scene& scene_;
    py::list rasters_;
    py::list patches_;
    py::list lines_;
    py::list markers_;
    py::list labels_;
};

Scene flat_scene(const TrainedProject& model, ViewState view, double width, double height,
                 const Control& control) {
    const Project& project = model.saved.project;
    view.set_three_d(false);
    view.show_as_images(std::nullopt);
    view.set_warp(0);
    Snapshot snapshot{.project = project,
                      .placed = std::make_shared<PlacedRows>(place_rows(project, model.space(), control))};
    snapshot.fit(project.settings.method) = make_fit(model.saved.training, *snapshot.placed, true, control);
    if (needs_baseline(view.layers) && !snapshot.fit(view.baseline)) {
        Project other = project;
        other.settings.method = view.baseline;
        snapshot.fit(view.baseline) = trained_snapshot(other, control).fit();
    }
    if (shows_embedding(*snapshot.placed, view))
        snapshot.layouts[project.settings.method] = std::make_shared<Layout>(model.layout(2, control));
    const SceneInput input(snapshot, project.settings.method, view, {});
    Scene scene = map_scene(input, {map_projection(input), *snapshot.placed, view, nullptr, width, height}, 2,
                            Quality::exact);
    scene.as_vectors = true;
    return scene;
}

py::dict axis_of(const Axis& axis, double low, double high, double ticks) {
    return py::dict("name"_a = axis.name, "ticked"_a = axis.ticked && axis.measures,
                    "limits"_a = std::pair(low, high),
                    "bend"_a = std::pair(axis.bend.middle, axis.bend.width),
                    "ticks"_a = axis_ticks(low, high, ticks, axis.bend));
}

}  // namespace

py::dict picture_of(const TrainedProject& model, const SettingTexts& options, double width, double height,
                    const Watch& watch) {
    ViewRequest request;
    take_options(options_of(request), options);
    ProjectFile saved = model.saved;
    request.adjust(saved);
    if (request.three_d == true) throw InputError("A plot is flat. explore has the 3D view.");
    if (request.anchor > model.anchors().rows()) throw InputError("The model has no such anchor.");
    const auto [scene, field, marks] = watched(watch, [&](const Control& control) {
        const Scene flat = flat_scene(model, saved.view, width, height, control);
        Fields fields(flat);
        fields.complete(control);
        return std::tuple(flat, fields.drawing(), draw_marks(flat, control));
    });
    PictureLists lists(scene);
    lists.add(field);
    lists.add(marks);
    py::list legend;
    for (const LegendEntry& entry : merged_legend({marks.legend, field.legend})) {
        py::list swatches;
        for (const Swatch& swatch : entry.swatches) swatches.append(std::visit(SwatchLook(), swatch));
        legend.append(py::make_tuple(entry.text, swatches));
    }
    const Area& area = scene.map->area();
    const std::vector<Axis>& axes = scene.projection->axes();
    return py::dict(**lists.all(), "legend"_a = legend, "caption"_a = scene.projection->caption(),
                    "x"_a = axis_of(axes[0], area.left, area.right, width / 95),
                    "y"_a = axis_of(axes[1], area.bottom, area.top, height / 70));
}

}  // namespace plml
