#pragma once

#include "core/scene/drawing.h"
#include "core/scene/row_colours.h"
#include "core/scene/scene.h"

namespace plml {

enum class MarkKind { held_out, training, error, fixed, broken };

struct PointMark {
    Index row;  ///< Among the placed rows.
    MarkKind kind;

    bool is_flagged() const { return kind != MarkKind::held_out && kind != MarkKind::training; }
};

/// The points that the layers show, in a mixed order, so that no class buries another.
std::vector<PointMark> point_marks(const SceneInput& input);

/// As many of the rows in view as fit without covering each other, the misclassified ones first.
std::vector<PointMark> pictured_rows(const SceneInput& input, const MapGeometry& map);

/// The rows that a scene shows, with their places and colours. The layers of points share it, so that a row
/// is drawn once, and its size suits the crowd.
class ShownRows {
public:
    ShownRows(const Scene& scene, const Control& control);

    /// Of the rows under a badge. On a crowded embedding they are larger, so that a few errors stay in sight.
    double flagged_radius() const { return flagged_radius_; }

    /// Adds the rows of one kind, each under the `badges`, and the legend's entries for the classes.
    void draw(MarkKind kind, Finish finish, Level level, const std::vector<Symbol>& badges,
              Drawing& drawing) const;

    /// For a layer's own legend entry: a held-out row under the `badges`.
    LegendEntry entry(std::string text, const std::vector<Symbol>& badges) const;

private:
    struct Row : PointMark {
        Point3 at;
        float opacity;
        bool pictured = false;
        /// It lies far outside the view, and `at` is on the view's edge.
        bool far = false;
        /// It is drawn only as a part of the density.
        bool in_crowd = false;
        /// How many rows it stands for, of its class and at its place.
        int count = 1;
        /// The share of its opacity that it keeps among its neighbours.
        double thinning = 1;
    };

    void choose_for_map();
    /// Sizes all points by the usual room that one has, and thins each where they would hide the layers
    /// below.
    void suit_crowding(const Matrix& pixels, bool may_fade);
    void add_far_row(Row row);
    void merge_crowd();
    void mark_far_rows(MarkKind kind, Drawing& drawing) const;
    void choose_for_volume();
    void draw_pictures(MarkKind kind, const std::vector<Symbol>& badges, Drawing& drawing) const;
    Symbol legend_symbol(int label, Finish finish) const;

    const Scene& scene_;
    std::vector<Row> rows_;
    RowColours colours_;
    Raster density_;
    bool samples_flagged_ = false;
    double radius_ = 0;
    double flagged_radius_ = 0;
};

/// Names the classes in the legend, each with its swatch.
void add_class_entries(const SceneInput& input, const std::function<Swatch(int label)>& swatch,
                       Drawing& drawing);

/// Each shown class's name on its islands of training rows, the largest islands first.
std::vector<Label> island_names(const Scene& scene);

}  // namespace plml
