#pragma once

#include "core/base/system.h"
#include "core/live/snapshot.h"
#include "core/scene/drawing.h"

#include <Eigen/Geometry>

namespace plml {

struct Axis {
    std::string name;
    /// The axis reads `offset + unit × coordinate`, where the coordinate is a length in model space.
    double offset = 0;
    double unit = 1;
    Interval extent;   ///< Of the data's coordinates.
    int feature = -1;  ///< Which feature the axis shows, if it shows one.
    /// False if the axis only spreads the rows out, so that lengths along it mean nothing.
    bool measures = true;
    /// False if its values mean nothing to the reader.
    bool ticked = true;

    /// If the feature is bent, what the axis reads is too, and its ticks undo that.
    Bend bend;

    double value(double coordinate) const { return offset + unit * coordinate; }
    double coordinate(double value) const { return (value - offset) / unit; }
};

/// How model space appears in a view with two or three axes. A place is a position along those axes.
/// Immutable, and shared between threads.
class Projection {
public:
    Projection() = default;
    Projection(const Projection&) = delete;
    Projection& operator=(const Projection&) = delete;
    virtual ~Projection() = default;

    const std::vector<Axis>& axes() const { return axes_; }
    Index dimensions() const { return std::ssize(axes_); }
    /// Tells the user what the view leaves out.
    const std::string& caption() const { return caption_; }
    /// More about the caption, for a tooltip. It may be empty.
    const std::string& help() const { return help_; }

    /// The way forward: where points of model space appear.
    virtual Matrix to_places(const Matrix& points) const = 0;
    /// The way back: the query that each place stands for. Fields show the model's answers to these.
    virtual Matrix to_queries(const Matrix& places) const = 0;
    /// Rows and anchors go forward too, unless the projection has special places for them.
    virtual Matrix row_places(const Matrix& points, std::span<const int> /*labels*/,
                              std::span<const int> /*ids*/) const {
        return to_places(points);
    }
    virtual Matrix anchor_places(const Matrix& anchors) const { return to_places(anchors); }

    /// Whether the way back from a point's place always ends at that point.
    virtual bool loses_nothing() const = 0;
    /// How far each point is from the query behind its place.
    Vector distances(const Matrix& points) const;
    /// From 1 for a point that the view shows truly, down to a faint value for one that is far from it.
    Vector opacities(const Matrix& points) const;
    virtual Vector row_opacities(const Matrix& points, std::span<const int> /*labels*/,
                                 std::span<const int> /*ids*/) const {
        return opacities(points);
    }
    virtual Vector anchor_opacities(const Matrix& anchors) const { return opacities(anchors); }

    /// Whether a row at this place is so far from all others that the axes' extents leave it out.
    bool leaves_out(const Point3& place) const;

    /// Whether the rows form islands, between which the way back means nothing.
    bool has_gaps() const { return has_gaps_; }
    /// From 1 where the way back holds, to 0 in a gap.
    virtual Vector presence(const Matrix& places) const { return Vector::Ones(places.rows()); }

    /// If the projection is built around one point: that point, in model space.
    virtual std::optional<Vector> pivot() const { return std::nullopt; }
    /// Marks of its own, which are drawn over the layers.
    virtual Drawing guides(const Palette& /*palette*/) const { return {}; }

    /// Only a flat projection can show ellipses.
    bool is_flat() const { return basis_.size() > 0; }
    /// If it is flat: the direction of each axis in model space, of length 1, or 0 if it measures nothing.
    const Matrix& basis() const { return basis_; }
    /// If it is flat: BᵀMB, the metric as it measures within the view.
    Matrix restrict(const Matrix& metric) const;
    /// One-dimensional data, along the first axis.
    bool is_line() const { return !axes_[1].measures; }

    /// Between these distances, a point fades from full to `faintest`.
    struct Fading {
        Interval distances;
        double faintest = 1;
    };
    const Fading& fading() const { return fading_; }

protected:
    Vector opacities_at(const Vector& distances) const;

    std::vector<Axis> axes_;
    std::string caption_;
    std::string help_;
    bool has_gaps_ = false;
    bool fits_bulk_only_ = false;
    Matrix basis_;
    Fading fading_;
};

Matrix places_of(const Projection& projection, const PlacedRows& placed);
Matrix places_of(const Projection& projection, const TrainingSet& set);

/// Which of the places stand for a query.
Rows outside_gaps(const Projection& projection, const Matrix& places);

/// Stands for no class, at a place in a gap.
inline constexpr int gap_label = limits::classes;

/// What the model is asked for these places, which is what it would be asked for rows there.
Matrix queries_at(const Classifier& classifier, const Projection& projection, const Matrix& places);
/// The model's answers to the queries behind these places. In a gap, the weights are all 0.
std::vector<int> classes_at(const Classifier& classifier, const Projection& projection, const Matrix& places,
                            const Control& control = {});
Matrix weights_at(const Classifier& classifier, const Projection& projection, const Matrix& places,
                  const Control& control = {});

/// The box around the data that the 3D view fills.
std::vector<Interval> view_box(const Projection& projection);

/// How near places are to the training points. Far from them a model still has answers, but they tell
/// nothing, and their large shapes would draw the eye.
class Nearness {
public:
    Nearness(const Projection& projection, const TrainingSet& set);

    /// From 1 among the points to 0 beyond them. `reach` scales the distance that this takes.
    Vector at(const Matrix& places, double reach = 1) const;

private:
    std::unique_ptr<NeighbourSearch> search_;
    double spacing_ = 0;
};

/// Where a two-axis projection lies on the screen. Pixels are logical ones, with y down from the top left.
class MapGeometry {
public:
    /// `classifier` may be null; it is needed only for the warp.
    MapGeometry(std::shared_ptr<const Projection> projection, const PlacedRows& placed, const ViewState& view,
                const Classifier* classifier, double width, double height);

    const Projection& projection() const { return *projection_; }
    const std::shared_ptr<const Projection>& shared_projection() const { return projection_; }
    double width() const { return width_; }
    double height() const { return height_; }
    /// What the axes span, in their units: the view's area, widened so that model space is not stretched.
    const Area& area() const { return area_; }
    bool warped() const { return warped_; }

    /// From the projection's places.
    const Eigen::Affine2d& to_pixels() const { return to_pixels_; }
    /// From values on the axes, which outlast a change of the model's scaling.
    Eigen::Affine2d values_to_pixels() const;
    Matrix pixels_of_places(const Matrix& places) const;
    Matrix pixels_of(const Matrix& points) const { return pixels_of_places(projection_->to_places(points)); }
    Matrix places_at(const Matrix& pixels) const;
    Matrix points_at(const Matrix& pixels) const { return projection_->to_queries(places_at(pixels)); }
    /// How many times as large as when the whole data is in view.
    double zoom() const;
    /// The box around all that is in view, in the projection's places.
    std::vector<Interval> visible() const;

    bool operator==(const MapGeometry& other) const;

private:
    std::shared_ptr<const Projection> projection_;
    double width_;
    double height_;
    Area area_;
    bool warped_ = false;
    Eigen::Affine2d to_pixels_;
};

/// The probe in model space, if the view has one.
std::optional<Vector> probe_position(const PlacedRows& placed, const ViewState& view);

/// Round values between `low` and `high`, about `wanted` of them, each with its text.
std::vector<std::pair<double, std::string>> axis_ticks(double low, double high, double wanted);
/// Between two bent values. Each tick is at a bent value, and is named by a round one in the data's units.
std::vector<std::pair<double, std::string>> axis_ticks(double low, double high, double wanted,
                                                       const Bend& bend);

}  // namespace plml
