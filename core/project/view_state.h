#pragma once

#include "core/learn/settings.h"

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

// How the user is looking at a project. It is saved with the project, and changes no model.
namespace plml {

using Point2 = std::array<double, 2>;
using Point3 = std::array<double, 3>;

struct Layers {
    bool points = true;
    bool held_out = true;
    bool errors = true;
    bool anchors = true;
    bool weights = false;
    bool ellipses = true;
    bool regions = true;
    bool graph = false;
    bool changes = false;
    bool disagreement = false;

    bool operator==(const Layers&) const = default;
};

struct LayerSpec {
    std::string_view name;
    std::string_view title;
    std::string_view help;
    bool Layers::* shown;
};

std::span<const LayerSpec> layer_specs();
/// Just the named layers. Throws InputError for an unknown name.
Layers layers_named(const std::vector<std::string>& names);

enum class EllipsePlace { anchors, grid, points, basis };
enum class Comparison { none, methods, pinned };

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

struct ViewState {
    bool three_d = false;
    /// In 3D: whether the map stands beside the view, showing its plane.
    bool map_beside = false;
    Comparison comparison = Comparison::none;
    Layers layers;
    EllipsePlace ellipse_place = EllipsePlace::anchors;
    bool true_size = false;
    /// Whose weight field is shown, or -1 for all of them.
    int anchor = -1;
    /// What the changes and the disagreement are measured against.
    Method baseline = Method::euclidean;
    /// Classes whose points and surfaces are left out.
    std::vector<int> hidden_classes;
    SliceChoice slice;
    std::optional<Area> area;  ///< Empty to fit the data.
    /// If not 0, the y units that are as long as one x unit. Painting holds this, so that a stroke moves
    /// nothing.
    double held_aspect = 0;
    std::optional<Camera> camera;  ///< Empty for the standard viewpoint.
    Plane plane;
    /// The probe's place in the data's units, one value for each feature. Empty if there is no probe.
    std::vector<double> probe;
    bool probe_pinned = false;
    /// From 0, the plain map, to 1, the space as the probe sees it.
    double warp = 0;
    /// The selected rows, by their numbers.
    std::vector<int> selection;

    void toggle_class(int label) {
        if (std::erase(hidden_classes, label) == 0) hidden_classes.push_back(label);
    }

    void unpin_probe() {
        probe_pinned = false;
        warp = 0;
    }

    void remove_probe() {
        probe.clear();
        unpin_probe();
    }

    void fit_map() {
        area.reset();
        held_aspect = 0;
    }

    void set_three_d(bool on) {
        if (on == three_d) return;
        three_d = on;
        warp = 0;
        fit_map();
    }

    bool operator==(const ViewState&) const = default;
};

}  // namespace plml
