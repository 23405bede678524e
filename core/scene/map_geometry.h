#pragma once

#include "core/scene/projection.h"

#include <Eigen/Geometry>

namespace plml {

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
