#pragma once

#include "core/data/images.h"
#include "core/learn/settings.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <optional>
#include <string_view>
#include <vector>

// The table of layers, in the order in which they are listed and their fields are painted. The row ROW(name)
// declares Layer::name, and expects name_layer() from a file in core/scene/layers.
#define PLML_LAYERS(ROW) \
    ROW(points)          \
    ROW(held_out)        \
    ROW(errors)          \
    ROW(anchors)         \
    ROW(weights)         \
    ROW(confidence)      \
    ROW(flow)            \
    ROW(ellipses)        \
    ROW(regions)         \
    ROW(margins)         \
    ROW(graph)           \
    ROW(changes)         \
    ROW(disagreement)

namespace plml {

#define PLML_ROW(name) name,
enum class Layer { PLML_LAYERS(PLML_ROW) };
#undef PLML_ROW

#define PLML_ROW(name) Layer::name,
inline constexpr std::array all_layers{PLML_LAYERS(PLML_ROW)};
#undef PLML_ROW

class LayerSet {
public:
    LayerSet() = default;
    LayerSet(std::initializer_list<Layer> layers) {
        for (const Layer layer : layers) set(layer, true);
    }

    bool has(Layer layer) const { return members_[static_cast<std::size_t>(layer)]; }
    void set(Layer layer, bool member) { members_[static_cast<std::size_t>(layer)] = member; }

    bool operator==(const LayerSet&) const = default;

private:
    std::bitset<all_layers.size()> members_;
};

// How the user is looking at a project. It is saved with the project, and changes no model.

using Point2 = std::array<double, 2>;
using Point3 = std::array<double, 3>;

enum class EllipsePlace { anchors, grid, points, basis };
/// All of one area; in proportion to each other; or each where the squared distance is 1.
enum class EllipseSize { equal, relative, unit };
/// What the 3D view removes, to show the inside. The automatic one is a corner where borders enclose each
/// other.
enum class Cutaway { automatic, none, corner, plane };
enum class Comparison { none, methods, pinned };
/// How data with more than three dimensions is shown.
enum class ProjectionKind { slice, embedding };

/// What the points' colours tell. Their shapes always tell the class.
struct Colouring {
    enum class By { label, correctness, weight, column };

    By by = By::label;
    std::string column;

    bool operator==(const Colouring&) const = default;
};

/// Which directions the views show, and where the other coordinates are held.
struct SliceChoice {
    /// Whether `axes` counts principal components or the data's features.
    bool components = false;
    std::array<int, 3> axes{0, 1, 2};
    /// The row that the slice goes through, by its number, or 0 for the mean.
    int through_row = 0;

    bool operator==(const SliceChoice&) const = default;
};

/// A rectangle in the units of the map's axes.
struct Area {
    double left = -1;
    double right = 1;
    double bottom = -1;
    double top = 1;

    double width() const { return right - left; }
    double height() const { return top - bottom; }
    bool operator==(const Area&) const = default;
};

struct Camera {
    Point3 position{};
    Point3 focus{};
    Point3 up{};

    bool operator==(const Camera&) const = default;
};

/// The plane that cuts through the 3D view, in that view's coordinates.
struct Plane {
    bool shown = false;
    Point3 origin{0, 0, 0};
    Point3 normal{0, 0, 1};

    bool operator==(const Plane&) const = default;
};

/// The window changes it only through the functions below, which keep its parts consistent.
struct ViewState {
    /// What the user asked for. `shows_3d` says whether the data allows it.
    bool three_d = false;
    /// In 3D: whether the map stands beside the view, showing its plane.
    bool map_beside = false;
    Comparison comparison = Comparison::none;
    LayerSet layers{Layer::points,  Layer::held_out, Layer::errors,
                    Layer::anchors, Layer::ellipses, Layer::regions};
    EllipsePlace ellipse_place = EllipsePlace::anchors;
    EllipseSize ellipse_size = EllipseSize::equal;
    /// Whose weight field is shown, or -1 for all of them.
    int anchor = -1;
    /// What the changes and the disagreement are measured against.
    Method baseline = Method::euclidean;
    /// Those that are scored, and stand side by side, with the project's own.
    MethodSet methods = usual_methods();
    /// Classes whose points and surfaces are left out.
    std::vector<int> hidden_classes;
    /// Rows that are not drawn, by their numbers, in order. They still train and are scored.
    std::vector<int> hidden_rows;
    Colouring colouring;
    /// If the features are the pixels of a picture, row by row.
    std::optional<ImageShape> image;
    ProjectionKind projection = ProjectionKind::slice;
    /// The row whose close-up fills the view, by its number, or 0. It follows the selection.
    int close_up_row = 0;
    SliceChoice slice;
    std::optional<Area> area;  ///< Empty to fit the data.
    /// If not 0, the y units that are as long as one x unit. Painting holds this, so that a stroke moves
    /// nothing.
    double held_aspect = 0;
    std::optional<Camera> camera;  ///< Empty for the standard viewpoint.
    Plane plane;
    Cutaway cutaway = Cutaway::automatic;
    /// Of the borders in 3D, from 0 to 1. At a half, they are as opaque as suits their number.
    double surface_opacity = 0.5;
    /// Both from 0 to 1. At a half, they suit how crowded the points are.
    double point_size = 0.5;
    double point_opacity = 0.5;
    /// The probe's place in the data's units, one value for each feature. Empty if there is no probe.
    std::vector<double> probe;
    bool probe_pinned = false;
    /// From 0, the plain map, to 1, the space as the probe sees it.
    double warp = 0;
    /// The selected rows, by their numbers.
    std::vector<int> selection;
    /// Whether the last click was on `anchor`. It is not saved.
    bool anchor_selected = false;
    /// The layer that also shows where a drag began. It is not saved.
    std::optional<Layer> ghost_layer;

    bool hides_class(int label) const { return std::ranges::count(hidden_classes, label) > 0; }

    void show_layer(Layer layer, bool shown) { layers.set(layer, shown); }
    /// Of one anchor, or for -1, of all: as a field, unless the points are coloured by weight.
    void show_weights_of(int which);
    void choose_anchor(int which) { anchor = which; }
    void show_ellipses_at(EllipsePlace place);
    void size_ellipses(EllipseSize size) { ellipse_size = size; }
    void choose_baseline(Method method) { baseline = method; }
    void toggle_method(Method method);
    /// Turns on the layers that compare with a baseline.
    void show_differences_from(Method method);
    void toggle_class(int label);
    void hide_selected_rows();
    void show_all_rows() { hidden_rows.clear(); }
    void show_all_classes() { hidden_classes.clear(); }
    void colour_points(Colouring wanted) { colouring = std::move(wanted); }
    void show_as_images(std::optional<ImageShape> shape) { image = shape; }
    void show_methods_side_by_side(bool on) { comparison = on ? Comparison::methods : Comparison::none; }
    void show_pinned_result(bool on) { comparison = on ? Comparison::pinned : Comparison::none; }

    void select(std::vector<int> ids);
    /// What a click does. With `extend`, it adds to the selection or takes from it.
    void click_row(int id, bool extend);
    void click_anchor(int which);
    void click_nothing(bool extend);

    void place_probe(const Vector& values, bool pinned);
    void unpin_probe();
    void remove_probe();
    /// The warp is around the probe, and pins it. Without a probe, it works only in a close-up, around its
    /// row.
    void set_warp(double amount);

    void show_area(const Area& shown) { area = shown; }
    /// Keeps the map still while the data's extent and scaling change.
    void hold_map(const Area& shown, double aspect);
    void fit_map();
    /// Also leaves the close-up.
    void choose_projection(ProjectionKind kind);
    /// Of the selected row, if just one is selected.
    void show_close_up(bool on);
    /// `before` is the present choice, with its axes filled in.
    void choose_slice(const SliceChoice& before, const SliceChoice& wanted);
    /// Forgets all that is given in places, for when the axes have come to mean something else.
    void reset_frame();
    /// For data with other features. `first` is the view that such data would open with.
    void start_over(const ViewState& first);

    void set_three_d(bool on);
    /// Empty for the standard viewpoint.
    void move_camera(const std::optional<Camera>& moved) { camera = moved; }
    void show_plane(bool on);
    void show_map_beside(bool on);
    void move_plane(const Plane& moved);
    void cut_away(Cutaway kind);
    /// For the opacities and the size of the points.
    void adjust(double ViewState::* look, double share) { this->*look = share; }

    bool operator==(const ViewState&) const = default;
};

}  // namespace plml
