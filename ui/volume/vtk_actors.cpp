#include "ui/volume/vtk_actors.h"

#include "ui/kit/drawing_painter.h"

#include <fmt/format.h>
#include <vtkCellArray.h>
#include <vtkFloatArray.h>
#include <vtkImageData.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkShaderProperty.h>
#include <vtkTexture.h>
#include <vtkUniforms.h>
#include <vtkUnsignedCharArray.h>

#include <map>

namespace plml {
namespace {

template <std::size_t N>
vtkSmartPointer<vtkFloatArray> float_array(const std::vector<std::array<float, N>>& tuples) {
    auto array = vtkSmartPointer<vtkFloatArray>::New();
    array->SetNumberOfComponents(N);
    array->SetNumberOfTuples(std::ssize(tuples));
    for (vtkIdType i = 0; i < std::ssize(tuples); ++i) array->SetTypedTuple(i, tuples[i].data());
    return array;
}

template <std::size_t N>
vtkSmartPointer<vtkCellArray> cell_array(const std::vector<std::array<int, N>>& cells) {
    auto array = vtkSmartPointer<vtkCellArray>::New();
    array->AllocateExact(std::ssize(cells), std::ssize(cells) * N);
    for (const auto& cell : cells) {
        std::array<vtkIdType, N> ids{};
        std::ranges::copy(cell, ids.begin());
        array->InsertNextCell(N, ids.data());
    }
    return array;
}

vtkSmartPointer<vtkUnsignedCharArray> colour_array(const std::vector<std::uint32_t>& colours,
                                                   int components = 3) {
    auto array = vtkSmartPointer<vtkUnsignedCharArray>::New();
    array->SetNumberOfComponents(components);
    array->SetNumberOfTuples(std::ssize(colours));
    unsigned char* bytes = array->GetPointer(0);
    constexpr std::array shifts{16, 8, 0, 24};
    for (const std::uint32_t colour : colours) {
        for (const int shift : std::span(shifts).first(components))
            *bytes++ = static_cast<unsigned char>(colour >> shift);
    }
    return array;
}

vtkSmartPointer<vtkPolyData> data_at(const std::vector<Vertex>& vertices) {
    const vtkNew<vtkPoints> points;
    points->SetData(float_array(vertices));
    auto data = vtkSmartPointer<vtkPolyData>::New();
    data->SetPoints(points);
    return data;
}

vtkSmartPointer<vtkActor> actor_of(vtkPolyData* data, const Rgb& colour, bool lit) {
    const vtkNew<vtkPolyDataMapper> mapper;
    mapper->SetInputData(data);
    auto actor = vtkSmartPointer<vtkActor>::New();
    actor->SetMapper(mapper);
    actor->GetProperty()->SetColor(colour.red, colour.green, colour.blue);
    actor->GetProperty()->SetLighting(lit);
    return actor;
}

void add_lines(const Mesh& mesh, const Rgb& colour, double width, Actors& actors) {
    if (mesh.lines.empty()) return;
    const auto data = data_at(mesh.vertices);
    data->SetLines(cell_array(mesh.lines));
    actors.emplace_back(actor_of(data, colour, false))
        ->GetProperty()
        ->SetLineWidth(static_cast<float>(std::max(1.0, width)));
}

std::string glsl(const Rgb& colour) {
    return fmt::format("vec3({:.3f}, {:.3f}, {:.3f})", colour.red, colour.green, colour.blue);
}

/// What is far fades towards the paper. The depth runs from 0 to 1 through the box.
std::string hazy(std::string_view colour, const Palette& palette) {
    return fmt::format("mix({}, {}, 0.6 * smoothstep(0.4, 0.85, gl_FragCoord.z))", colour,
                       glsl(palette.paper()));
}

void add_faces(const Surface& surface, const Palette& palette, Actors& actors) {
    const Mesh& mesh = surface.mesh;
    if (mesh.triangles.empty() || surface.opacity <= 0) return;
    const bool solid = surface.opacity >= 1;
    const auto [front, back] = side_colours(surface, palette);
    std::vector<std::uint32_t> colours(mesh.vertices.size());
    for (std::size_t i = 0; i < colours.size(); ++i)
        colours[i] = (mesh.colours.empty() ? front : mesh.colours[i]).packed();
    const auto data = data_at(mesh.vertices);
    data->SetPolys(cell_array(mesh.triangles));
    data->GetPointData()->SetNormals(float_array(mesh.normals));
    data->GetPointData()->SetScalars(colour_array(colours, 4));
    vtkActor& actor = *actors.emplace_back(actor_of(data, front, true));
    actor.GetProperty()->SetOpacity(surface.opacity);
    actor.SetForceOpaque(solid);
    vtkShaderProperty& shader = *actor.GetShaderProperty();
    shader.GetFragmentCustomUniforms()->SetUniform3f("backColour",
                                                     std::array{back.red, back.green, back.blue}.data());
    // The light comes from the upper left. Like glass, a surface is denser where it is seen edge on.
    const std::string code =
        fmt::format(R"(
        vec3 facing = normalize(gl_FrontFacing ? normalVCVSOutput : -normalVCVSOutput);
        vec3 lit = ({0} ? vertexColorVSOutput.rgb : backColour) * (0.72 + 0.34 * dot(facing, vec3(-0.4, 0.55, 0.73)));
        ambientColor = {1};
        diffuseColor = vec3(0.0);
        opacity = {2} ? 1.0 : min(max(opacity, 0.9), opacity * (0.8 + 2.2 * pow(1.0 - abs(facing.z), 3.0)));
        //VTK::Light::Impl)",
                    surface.back_colour ? "gl_FrontFacing" : "true", hazy("lit", palette), solid);
    shader.AddFragmentShaderReplacement("//VTK::Light::Impl", true, code, false);
}

/// The colour within a symbol, where `reach` runs from 0 at its centre to 1 at its edge.
std::string finish_code(const Symbol& symbol, const Palette& palette) {
    const auto edged = [&](const Rgb& edge) {
        return fmt::format("reach > {:.3f} ? {} : diffuseColor", 1 - symbol.line_width / symbol.radius,
                           glsl(edge));
    };
    switch (symbol.finish) {
        case Finish::hollow: return fmt::format("reach < 0.55 ? {} : diffuseColor", glsl(palette.paper()));
        case Finish::haloed: return edged(palette.paper());
        case Finish::outlined: return edged(palette.ink());
        default:
            // As a ball would be lit.
            return "diffuseColor * (0.95 - 0.3 * (place.x + place.y) - 0.25 * reach * reach) + 0.4 * "
                   "smoothstep(0.45, 0.0, length(place + 0.3))";
    }
}

/// Markers that differ only in colour, with the outline that their symbol has on the map.
void add_markers(const std::vector<const Marker*>& markers, const Palette& palette, double magnification,
                 Actors& actors) {
    std::vector<Vertex> vertices;
    std::vector<std::array<int, 1>> cells;
    std::vector<std::uint32_t> colours;
    for (const Marker* marker : markers) {
        cells.push_back({static_cast<int>(vertices.size())});
        vertices.push_back(vertex_of(Vector::Map(marker->at.data(), 3)));
        // Blended with the paper, since translucent points would have to be sorted for every frame.
        colours.push_back(
            blend(palette.paper(), marker->symbol.colour, 0.2F + 0.8F * marker->opacity).packed());
    }
    const Symbol& symbol = markers.front()->symbol;
    const Outline outline = outline_of(symbol.shape);
    const auto data = data_at(vertices);
    data->SetVerts(cell_array(cells));
    data->GetPointData()->SetScalars(colour_array(colours));
    vtkActor& actor = *actors.emplace_back(actor_of(data, {}, false));
    actor.GetProperty()->SetPointSize(
        static_cast<float>((2 * symbol.radius * outline.outer + symbol.line_width) * magnification + 1));
    // Anchors are few, and must stand out at any depth.
    const std::string fill = markers.front()->level == Level::anchors
                                 ? finish_code(symbol, palette)
                                 : hazy(finish_code(symbol, palette), palette);
    // `reach` is 1 on the side that joins an outer corner to the next corner.
    const std::string code = fmt::format(R"(//VTK::Color::Impl
        vec2 place = 2.0 * gl_PointCoord - 1.0;
        float sector = 6.283185 / {0}.0;
        float angle = abs(mod(atan(place.x, -place.y) - {1:.2f} * sector + {3:.1f} * sector, 2.0 * {3:.1f} * sector) - {3:.1f} * sector);
        vec2 side = {2:.4f} * vec2(cos(sector), sin(sector)) - vec2(1.0, 0.0);
        float reach = length(place) * (cos(angle) - sin(angle) * side.x / side.y);
        if (reach > 1.0) discard;
        diffuseColor = {4};)",
                                         outline.corners, outline.turn, outline.inner / outline.outer,
                                         outline.inner < outline.outer ? 1.0 : 0.5, fill);
    actor.GetShaderProperty()->AddFragmentShaderReplacement("//VTK::Color::Impl", true, code, false);
}

Mesh mesh_of(const Lines& lines) {
    Mesh mesh;
    for (int i = 0; i < lines.places.rows(); ++i) {
        mesh.vertices.push_back(vertex_of(lines.places.row(i)));
        if (lines.in_pairs ? i % 2 == 1 : i > 0) mesh.lines.push_back({i - 1, i});
    }
    return mesh;
}

void add_plane(const PlanePicture& plane, const Palette& palette, double magnification, Actors& actors) {
    Mesh mesh{plane.corners};
    const int corners = static_cast<int>(plane.corners.size());
    for (int i = 0; i < corners; ++i) {
        mesh.lines.push_back({i, (i + 1) % corners});
        if (i >= 2) mesh.triangles.push_back({0, i - 1, i});
    }
    if (!plane.solid) add_lines(mesh, palette.highlight(), 1.5 * magnification, actors);
    if (plane.drawing.background.pixels.empty()) return;

    const vtkNew<vtkImageData> image;
    image->SetDimensions(plane.drawing.background.width, plane.drawing.background.height, 1);
    image->GetPointData()->SetScalars(colour_array(plane.drawing.background.pixels, 4));
    const vtkNew<vtkTexture> texture;
    texture->SetInputData(image);
    texture->InterpolateOn();
    texture->RepeatOff();
    const auto data = data_at(mesh.vertices);
    data->SetPolys(cell_array(mesh.triangles));
    data->GetPointData()->SetTCoords(float_array(plane.texture_places));
    vtkActor& actor = *actors.emplace_back(actor_of(data, {1, 1, 1}, false));
    actor.SetTexture(texture);
    actor.GetProperty()->SetOpacity(plane.solid ? 1 : 0.85);
    actor.SetForceOpaque(plane.solid);
    if (!plane.solid) return;
    actor.GetShaderProperty()->AddFragmentShaderReplacement(
        "//VTK::TCoord::Impl", true,
        "//VTK::TCoord::Impl\nif (gl_FragData[0].a < 0.5) discard;\ngl_FragData[0].a = 1.0;", false);
}

}  // namespace

Actors drawing_actors(const Drawing& drawing, const Palette& palette, double magnification) {
    std::map<Symbol, std::vector<const Marker*>> groups;
    for (const Marker& marker : drawing.markers) {
        Symbol uncoloured = marker.symbol;
        uncoloured.colour = {};
        if (uncoloured.finish != Finish::open) groups[uncoloured].push_back(&marker);
    }
    // The larger first, so that a small symbol at the same place shows on top.
    std::vector<std::vector<const Marker*>> by_size;
    by_size.reserve(groups.size());
    for (auto& [symbol, markers] : groups) by_size.push_back(std::move(markers));
    std::ranges::stable_sort(by_size, std::greater(),
                             [](const auto& markers) { return markers.front()->symbol.radius; });

    Actors actors;
    for (const auto& markers : by_size) add_markers(markers, palette, magnification, actors);
    for (const Surface& surface : drawing.surfaces) {
        add_faces(surface, palette, actors);
        add_lines(surface.mesh, surface.line_colour, magnification, actors);
    }
    for (const Lines& lines : drawing.lines) {
        const Stroke& stroke = lines.stroke;
        add_lines(mesh_of(lines), blend(palette.paper(), stroke.colour, static_cast<float>(stroke.opacity)),
                  stroke.width * magnification, actors);
    }
    return actors;
}

Actors box_actors(const std::vector<Interval>& box, const Palette& palette, double magnification) {
    return drawing_actors({.lines = {box_edges(box, palette)}}, palette, magnification);
}

Actors plane_actors(const std::vector<PlanePicture>& planes, const Palette& palette, double magnification) {
    Actors actors;
    for (const PlanePicture& plane : planes) add_plane(plane, palette, magnification, actors);
    return actors;
}

}  // namespace plml
