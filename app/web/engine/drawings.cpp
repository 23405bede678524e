#include "app/web/engine/drawings.h"

#include "core/texts/html.h"

#include <fmt/format.h>

namespace plml {
namespace {

template <class Value>
Json packed(const std::vector<Value>& values) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(values.data());
    return Json::binary({bytes, bytes + sizeof(Value) * values.size()});
}

Json packed(const Matrix& rows) {
    return packed(std::vector<float>(rows.data(), rows.data() + rows.size()));
}

Json raster_json(const Raster& raster) {
    if (raster.pixels.empty()) return nullptr;
    return {{"width", raster.width},
            {"height", raster.height},
            {"step", raster.step},
            {"rgba", Json::binary(rgba_bytes(raster))}};
}

Json pen_json(const Stroke& stroke) {
    const double unit = std::max(1.0, stroke.width);
    const std::array<std::vector<double>, 3> dashes{{{}, {4 * unit, 2.5 * unit}, {0.6 * unit, 2.6 * unit}}};
    return {{"colour", css_colour(stroke.colour, stroke.opacity)},
            {"width", stroke.width},
            {"dash", dashes.at(static_cast<std::size_t>(stroke.dash))}};
}

/// A path in SVG's notation, around the origin.
Json figure_json(const std::string& path, const std::string& fill, const Stroke& edge = {.width = 0}) {
    return {{"path", path}, {"fill", fill}, {"pen", pen_json(edge)}};
}

std::string ellipse_path(double x, double y) {
    return fmt::format("M{0},0A{0},{1} 0 0 0 -{0},0A{0},{1} 0 0 0 {0},0Z", x, y);
}

std::string box_path(double left, double top, double width, double height) {
    return fmt::format("M{},{}h{}v{}h{}Z", left, top, width, height, -width);
}

Json symbol_json(const Symbol& symbol, const Palette& palette) {
    const SymbolPaint paint = paint_of(symbol, palette);
    std::string path;
    for (const auto& [x, y] : corners_of(symbol.shape, paint.radius))
        path += fmt::format("{}{:.2f},{:.2f}", path.empty() ? 'M' : 'L', x, y);
    if (symbol.shape == Shape::circle) path = ellipse_path(paint.radius, paint.radius);
    path = symbol.shape == Shape::cross ? fmt::format("M-{0},-{0}L{0},{0}M-{0},{0}L{0},-{0}", paint.radius)
                                        : path + 'Z';
    Json json = figure_json(path, css_colour(paint.fill, paint.fill_opacity), paint.edge);
    json["reach"] = 1.6 * symbol.radius + paint.edge.width;
    return json;
}

/// Each marker is x, y, z, its opacity, its symbol's position and its level.
Json markers_json(const std::vector<Marker>& markers, const Palette& palette, const ToPixels& to_pixels) {
    Matrix rows = Matrix::Zero(std::ssize(markers), 6);
    std::map<Symbol, double> positions;
    Json symbols = Json::array();
    for (Index i = 0; const Marker& marker : markers) {
        const auto [known, is_new] = positions.emplace(marker.symbol, positions.size());
        if (is_new) symbols.push_back(symbol_json(marker.symbol, palette));
        rows.row(i++) << marker.at[0], marker.at[1], marker.at[2], marker.opacity, known->second,
            static_cast<int>(marker.level);
    }
    if (to_pixels) rows.leftCols(2) = to_pixels(rows.leftCols(3)).leftCols(2);
    return {{"symbols", symbols}, {"rows", packed(rows)}};
}

/// Lines in 3D, by their width.
class Segments {
public:
    void add(const Vertex& from, const Vertex& to, const Rgb& colour, double width) {
        auto& [places, colours] = by_width_[std::max(1.0, width)];
        places.insert(places.end(), {from, to});
        colours.insert(colours.end(), 2, colour);
    }

    Json json() const {
        Json all = Json::array();
        for (const auto& [width, ends] : by_width_)
            all.push_back(
                {{"width", width}, {"places", packed(ends.first)}, {"colours", packed(ends.second)}});
        return all;
    }

private:
    std::map<double, std::pair<std::vector<Vertex>, std::vector<Rgb>>> by_width_;
};

Json surface_json(const Surface& surface, const Palette& palette) {
    const auto [front, back] = side_colours(surface, palette);
    const Mesh& mesh = surface.mesh;
    std::vector<Rgb> colours = mesh.colours;

    colours.resize(mesh.vertices.size(), front);

    return {{"places", packed(mesh.vertices)},
            {"normals", packed(mesh.normals)},
            {"colours", packed(colours)},

            {"triangles", packed(mesh.triangles)},
            {"opacity", surface.opacity},
            {"back", surface.back_colour ? Json(colour_text(back)) : Json()}};
}

/// Adds a swatch's figures to an entry of the legend.
struct SwatchFigures {
    const Palette& palette;
    Json& entry;

    void add(Json figure) const { entry["figures"].push_back(std::move(figure)); }
    void operator()(const TintSwatch& tint) const {
        add(figure_json(box_path(-9, -8, 18, 16), css_colour(tint.colour)));
    }
    void operator()(const Symbol& symbol) const { add(symbol_json(symbol, palette)); }
    void operator()(const LineSwatch& line) const {
        add(figure_json("M-7,5L7,-5", "transparent", line.stroke));
    }

    void operator()(const EllipseSwatch& ellipse) const {
        entry["width"] = ellipse.round ? 18 : 26;
        add(figure_json(ellipse.round ? ellipse_path(7, 7) : ellipse_path(12, 4.5), "transparent",
                        ellipse.stroke));
    }

    void operator()(const SurfaceSwatch& surface) const {
        const double strip = 13 / static_cast<double>(surface.colours.size());
        for (int i = 0; const Rgb& colour : surface.colours)
            add(figure_json(fmt::format("M{},-8h{}l-4,16h-{}Z", -4.5 + strip * i++, strip, strip),
                            css_colour(colour, surface.filled ? 0.3 : 0), {colour, 1, 0.6}));
    }

    void operator()(const ScaleSwatch& scale) const {
        entry.update({{"width", 76}, {"low", scale.low}, {"high", scale.high}});
        const double height = 13 / static_cast<double>(scale.ramps.size());
        for (int row = 0; const std::vector<Rgb>& ramp : scale.ramps) {
            const double width = 75 / static_cast<double>(ramp.size());
            // The cells overlap a little, or seams would show between them.
            for (int i = 0; const Rgb& colour : ramp)
                add(figure_json(box_path(-38 + width * i++, -6.5 + height * row, width + 0.6, height + 0.3),
                                css_colour(colour)));
            ++row;
        }
    }
};

}  // namespace

std::string css_colour(const Rgb& colour, double opacity) {
    return fmt::format("{}{:02x}", colour_text(colour), std::lround(255 * opacity));
}

Json flat_json(const Drawing& drawing, const Palette& palette, const ToPixels& to_pixels) {
    const auto pixels = [&](const Matrix& places) { return packed(Matrix(to_pixels(places).leftCols(2))); };
    const auto pixel = [&](const Point3& place) {
        const Matrix at = to_pixels(Eigen::RowVector3d::Map(place.data()));
        return Json{at(0, 0), at(0, 1)};
    };
    Json json{{"background", raster_json(drawing.background)},
              {"density", raster_json(drawing.density)},
              {"markers", markers_json(drawing.markers, palette, to_pixels)}};
    for (const char* list : {"patches", "lines", "thumbnails", "labels"}) json[list] = Json::array();
    for (const Patch& patch : drawing.patches) {
        Json rings = Json::array();
        for (const Matrix& ring : patch.rings) rings.push_back(pixels(ring));
        json["patches"].push_back({{"rings", rings}, {"fill", css_colour(patch.colour, patch.opacity)}});
    }
    for (const Lines& lines : drawing.lines)
        json["lines"].push_back({{"pixels", pixels(lines.places)},
                                 {"pen", pen_json(lines.stroke)},
                                 {"level", static_cast<int>(lines.level)},
                                 {"inPairs", lines.in_pairs}});
    for (const Thumbnail& thumbnail : drawing.thumbnails)
        json["thumbnails"].push_back({{"at", pixel(thumbnail.at)},
                                      {"side", thumbnail_pixels},
                                      {"picture", raster_json(thumbnail.picture)},
                                      {"pen", pen_json(thumbnail.frame)},
                                      {"level", static_cast<int>(thumbnail.level)}});
    for (const Label& label : drawing.labels)
        json["labels"].push_back({{"at", pixel(label.at)},
                                  {"text", label.text},
                                  {"colour", css_colour(label.colour)},
                                  {"size", label.size},
                                  {"drop", label.drop}});
    return json;
}

Json solid_json(const Drawing& drawing, const Palette& palette) {
    // Those that are only a line are painted over the picture.
    std::vector<Marker> markers = drawing.markers;
    std::erase_if(markers, [](const Marker& marker) { return marker.symbol.finish == Finish::open; });
    Segments segments;
    Json surfaces = Json::array();
    for (const Surface& surface : drawing.surfaces) {
        const Mesh& mesh = surface.mesh;
        for (const auto& [from, to] : mesh.lines)
            segments.add(mesh.vertices[from], mesh.vertices[to], surface.line_colour, 1);
        if (!mesh.triangles.empty() && surface.opacity > 0)
            surfaces.push_back(surface_json(surface, palette));
    }
    for (const Lines& lines : drawing.lines) {
        const Rgb colour =
            blend(palette.paper(), lines.stroke.colour, static_cast<float>(lines.stroke.opacity));
        for (Index i = 1; i < lines.places.rows(); i += lines.in_pairs ? 2 : 1)
            segments.add(vertex_of(lines.places.row(i - 1)), vertex_of(lines.places.row(i)), colour,
                         lines.stroke.width);
    }
    return {{"markers", markers_json(markers, palette, {})},
            {"segments", segments.json()},
            {"surfaces", surfaces},
            {"planes", Json::array()}};
}

Json planes_json(const std::vector<PlanePicture>& planes, const Palette& palette) {
    Json json = solid_json({}, palette);
    Segments edges;
    for (const PlanePicture& plane : planes) {
        const std::size_t corners = plane.corners.size();
        for (std::size_t i = 0; i < corners && !plane.solid; ++i)
            edges.add(plane.corners[i], plane.corners[(i + 1) % corners], palette.highlight(), 1.5);
        if (plane.drawing.background.pixels.empty()) continue;
        json["planes"].push_back({{"corners", packed(plane.corners)},
                                  {"texturePlaces", packed(plane.texture_places)},
                                  {"picture", raster_json(plane.drawing.background)},
                                  {"solid", plane.solid}});
    }
    json["segments"] = edges.json();
    return json;
}

Json legend_json(const std::vector<LegendEntry>& entries, const Palette& palette) {
    Json all = Json::array();
    for (const LegendEntry& entry : entries) {
        Json json{{"text", entry.text},
                  {"label", entry.label},
                  {"hidden", entry.hidden},
                  {"width", entry.swatches.empty() ? 0 : 18},
                  {"low", ""},
                  {"high", ""},
                  {"figures", Json::array()}};
        for (const Swatch& swatch : entry.swatches) std::visit(SwatchFigures{palette, json}, swatch);
        all.push_back(std::move(json));
    }
    return all;
}

}  // namespace plml
