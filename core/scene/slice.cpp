#include "core/scene/slice.h"

#include "core/data/inlier_range.h"
#include "core/data/random.h"

#include <Eigen/Geometry>
#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace plml {

namespace {

class Slice : public Projection {
public:
    Slice(const PlacedRows& placed, const SliceChoice& valid, int axes) {
        const Index d = placed.points.cols();
        basis_ = Matrix::Zero(axes, d);
        const auto choices = axis_choices(placed, valid.components);
        for (const int which : std::span(valid.axes).first(axes)) {
            if (which < 0) {
                axes_.push_back({.measures = false});
            } else {
                add_axis(placed, valid.components, which,
                         std::ranges::find(choices, which, &std::pair<int, std::string>::first)->second);
            }
        }
        const auto row = valid.through_row != 0 ? placed.find(valid.through_row) : std::nullopt;
        const Vector through = row ? Vector(placed.points.row(*row)) : placed.mean;
        origin_ = through - product(product(through, basis_.transpose()), basis_);
        find_limited_rows(placed.all_rows());
        measure_extents(placed.all_rows());
        if (d <= axes) return;
        fade_by_rank(placed);
        const std::string place =
            row ? fmt::format("row {}", std::abs(valid.through_row % test_row_offset)) : "the mean";
        caption_ = fmt::format(
            "A slice of {} dimensions through {}. Points fade with their distance from it.", d, place);
    }

    Matrix to_places(const Matrix& points) const final {
        return product(points.rowwise() - origin_, basis_.transpose());
    }

    /// A plain loop, which is quicker than a product for so few axes. Every pixel of a map comes this way.
    Matrix to_queries(const Matrix& places) const final {
        Matrix points(places.rows(), origin_.size());
        for (Index i = 0; i < points.rows(); ++i) {
            for (Index j = 0; j < points.cols(); ++j) {
                double sum = origin_[j];
                for (Index a = 0; a < places.cols(); ++a) sum += places(i, a) * basis_(a, j);
                points(i, j) = sum;
            }
        }
        return points;
    }

    Matrix row_places(const Matrix& points, std::span<const int> /*labels*/,
                      std::span<const int> ids) const override {
        Matrix places = to_places(points);
        for (Index i = 0; i < places.rows() && !true_places_.empty(); ++i) {
            if (const auto found = true_places_.find(ids[i]); found != true_places_.end())
                places.row(i) = found->second;
        }
        return places;
    }

    bool loses_nothing() const final { return basis_.cols() <= basis_.rows(); }

private:
    void add_axis(const PlacedRows& placed, bool component, int which, const std::string& name) {
        const Index row = dimensions();
        Axis& axis = axes_.emplace_back(Axis{name});
        if (component) {
            basis_.row(row) = placed.components.vectors.row(which);
            return;
        }
        const ModelSpace& space = placed.space;
        const Index dimension = std::ranges::find(space.columns, which) - space.columns.begin();
        basis_(row, dimension) = 1;
        axis = {name, space.centre[dimension], space.spread[dimension] / space.factor, {}, which};
        axis.bend = space.bend(dimension);
        if (!axis.bend.is_straight()) axis.name += " (tails squeezed)";
        // A little room around the data, or one step of the zoom, would overflow.
        if (std::abs(axis.offset) + axis.unit > 1e290) axis = {.name = name + ", scaled"};
    }

    /// The model limits a wild value, but the picture must not pretend that the row lies there.
    void find_limited_rows(const PlacedRows& placed) {
        const ModelSpace& space = placed.space;
        if (space.least.size() == 0) return;
        const ModelSpace whole = space.without_limits();
        for (Index row = 0; row < placed.size(); ++row) {
            const Vector values = placed.values(row)(space.columns);
            if ((values.array() < space.least.array() || values.array() > space.greatest.array()).any())
                true_places_[placed.ids[row]] = to_places(whole.to_model(placed.values(row)));
        }
    }

    void measure_extents(const PlacedRows& placed) {
        const Matrix places = Slice::row_places(placed.points, placed.labels, placed.ids);
        for (Index a = 0; a < dimensions(); ++a) {
            Interval& extent = axes_[a].extent;
            if (placed.size() > 0) {
                extent = bulk_of({places.col(a).begin(), places.col(a).end()});
                fits_bulk_only_ =
                    fits_bulk_only_ || extent.length() < places.col(a).maxCoeff() - places.col(a).minCoeff();
            }
            if (extent.length() <= 1e-9 * std::abs(extent.high)) {
                const double room = std::max(1.0, 1e-3 * std::abs(extent.high));
                extent = {extent.low - room, extent.high + room};
            }
        }
    }

    /// The nearest fifth of the rows is drawn in full, and the farthest tenth faintest.
    void fade_by_rank(const PlacedRows& placed) {
        if (placed.size() == 0) return;
        const Index stride = std::max<Index>(1, placed.size() / 2000);
        Vector sorted =
            distances(placed.points(Eigen::seq(0, Eigen::indexing::last, stride), Eigen::indexing::all));
        std::ranges::sort(std::span(sorted.data(), sorted.size()));
        fading_ = {.distances = {sorted[sorted.size() / 5], sorted[sorted.size() * 9 / 10] + 1e-9},
                   .faintest = 0.25};
    }

    Vector origin_;
    std::map<int, Vector> true_places_;
};

/// Each class gets a band of its own along the second axis, and the anchors one below them.
class Line final : public Slice {
public:
    Line(const PlacedRows& placed, const SliceChoice& valid) : Slice(placed, valid, 2) {
        axes_[1].extent = {-0.3, static_cast<double>(placed.schema.classes.size()) - 0.7};
    }

    Matrix row_places(const Matrix& points, std::span<const int> labels,
                      std::span<const int> ids) const override {
        constexpr double band = 0.5;
        const Random random(0, Stream::sampling);
        Matrix places = Slice::row_places(points, labels, ids);
        for (Index i = 0; i < places.rows(); ++i)
            places(i, 1) = labels[i] + band * (random.for_key(ids[i]) - 0.5);
        return places;
    }

    Matrix anchor_places(const Matrix& anchors) const override {
        Matrix places = to_places(anchors);
        places.col(1).setConstant(-0.5);
        return places;
    }
};

Axis plane_axis(const Projection& volume, const Eigen::Vector3d& direction, const std::string& name) {
    Index most = 0;
    if (direction.maxCoeff(&most) > 1 - 1e-9) return volume.axes()[most];
    const bool ticked = volume.axes()[0].ticked;
    Axis axis{.name = ticked ? name : "", .ticked = ticked};
    for (Index a = 0; a < 3; ++a) {
        const Interval& extent = volume.axes()[a].extent;
        axis.extent.low += std::min(direction[a] * extent.low, direction[a] * extent.high);
        axis.extent.high += std::max(direction[a] * extent.low, direction[a] * extent.high);
    }
    return axis;
}

class Section final : public Projection {
public:
    Section(std::shared_ptr<const Projection> volume, const Plane& plane)
        : volume_(std::move(volume)), plane_(plane) {
        const Matrix& directions = plane_.directions();
        axes_ = {plane_axis(*volume_, directions.row(0), "across the plane"),
                 plane_axis(*volume_, directions.row(1), "up the plane")};
        if (volume_->is_flat()) basis_ = product(directions, volume_->basis());
        has_gaps_ = volume_->has_gaps();

        const Axis& held = volume_->axes()[plane_.steepest()];
        const double thickness = 0.03 * held.extent.length();
        const auto [near, far] = volume_->fading().distances;
        fading_ = {.distances = {std::hypot(near, thickness), std::hypot(far, 4 * thickness)},
                   .faintest = 0.07};
        const std::optional<double> level = plane_.level();
        const double value = held.bend.undo(held.value(level.value_or(0)));
        const double digits =
            std::pow(10, std::floor(std::log10(thickness * held.unit / held.bend.slope_at(value))) - 1);
        caption_ = level ? fmt::format("The plane at {} = {:.12g}", held.name,
                                       std::round(value / digits) * digits + 0.0)
                         : "The tilted plane";
        if (!held.ticked) caption_ = "The plane through the embedding";
    }

    Matrix to_places(const Matrix& points) const override {
        return plane_.flattened(volume_->to_places(points));
    }
    Matrix to_queries(const Matrix& places) const override {
        return volume_->to_queries(plane_.lifted(places));
    }
    Vector presence(const Matrix& places) const override { return volume_->presence(plane_.lifted(places)); }
    bool loses_nothing() const override { return false; }

    Matrix row_places(const Matrix& points, std::span<const int> labels,
                      std::span<const int> ids) const override {
        return plane_.flattened(volume_->row_places(points, labels, ids));
    }

    Matrix anchor_places(const Matrix& anchors) const override {
        return plane_.flattened(volume_->anchor_places(anchors));
    }

    /// Unless the volume is flat, only the distance within it can be compared with the plane's thickness.
    Vector row_opacities(const Matrix& points, std::span<const int> labels,
                         std::span<const int> ids) const override {
        return is_flat() ? opacities(points)
                         : opacities_at(plane_.distances(volume_->row_places(points, labels, ids)));
    }

    Vector anchor_opacities(const Matrix& anchors) const override {
        return is_flat() ? opacities(anchors)
                         : opacities_at(plane_.distances(volume_->anchor_places(anchors)));
    }

private:
    std::shared_ptr<const Projection> volume_;
    PlaneAxes plane_;
};

}  // namespace

std::vector<std::pair<int, std::string>> axis_choices(const PlacedRows& placed, bool components) {
    std::vector<std::pair<int, std::string>> choices;
    if (!components) {
        for (const int feature : placed.space.columns)
            choices.emplace_back(feature, placed.schema.features[feature].name());
        return choices;
    }
    const Vector& variances = placed.components.values;
    for (int i = 0; i < variances.size(); ++i) {
        choices.emplace_back(i, fmt::format("PC {} ({:.0f}% of variance)", i + 1,
                                            100 * variances[i] / std::max(placed.whole_variance, 1e-300)));
    }
    return choices;
}

SliceChoice valid_choice(const PlacedRows& placed, SliceChoice choice) {
    choice.components = choice.components || !placed.space.keeps_columns();
    std::vector<int> free;
    for (const auto& [position, name] : axis_choices(placed, choice.components)) free.push_back(position);
    if (choice.components && choice.axes[0] < 0) free = placed.discriminative_components;
    for (int& axis : choice.axes) {
        if (std::erase(free, axis) > 0) continue;
        axis = free.empty() ? -1 : free.front();
        std::erase(free, axis);
    }
    if (choice.through_row != 0 && !placed.find(choice.through_row)) choice.through_row = 0;
    return choice;
}

std::shared_ptr<const Projection> make_slice(const PlacedRows& placed, const SliceChoice& choice, int axes) {
    const SliceChoice valid = valid_choice(placed, choice);
    if (placed.points.cols() == 1 && axes == 2) return std::make_shared<Line>(placed, valid);
    return std::make_shared<Slice>(placed, valid, axes);
}

PlaneAxes::PlaneAxes(const Plane& plane) : normal_(Eigen::Vector3d::Map(plane.normal.data()).normalized()) {
    // The two axes that lie most nearly in the plane keep their roles.
    normal_.cwiseAbs().maxCoeff(&steepest_);
    const Index first = steepest_ == 0 ? 1 : 0;
    const Index second = steepest_ == 2 ? 1 : 2;
    const Eigen::Vector3d across = (Eigen::Vector3d::Unit(first) - normal_[first] * normal_).normalized();
    Eigen::Vector3d up = normal_.cross(across);
    if (up[second] < 0) up = -up;
    directions_ << across.transpose(), up.transpose();
    foot_ = normal_.transpose() * normal_.dot(Eigen::Vector3d::Map(plane.origin.data()));
}

Matrix PlaneAxes::flattened(const Matrix& volume_places) const {
    return product(volume_places.rowwise() - foot_, directions_.transpose());
}

Matrix PlaneAxes::lifted(const Matrix& places) const {
    return product(places, directions_).rowwise() + foot_;
}

Vector PlaneAxes::distances(const Matrix& volume_places) const {
    return product(volume_places.rowwise() - foot_, normal_).cwiseAbs().transpose();
}

std::shared_ptr<const Projection> make_section(std::shared_ptr<const Projection> volume, const Plane& plane) {
    return std::make_shared<Section>(std::move(volume), plane);
}

}  // namespace plml
