#pragma once

#include "core/project/project.h"

// Changes to a project's points and anchors. Values are in the data's units. Rows that are not touched keep
// their identity and their side of the split.

namespace plml {

/// Two features, three classes, and no points yet.
Project empty_canvas();

/// The new points train.
Project with_points_added(Project project, const Matrix& values, int label);
/// On a canvas, its share of them is held out.
Project with_points_sprayed(Project project, const Matrix& values, int label);
Project without_rows(Project project, const Rows& rows);
Project with_row_moved(Project project, int row, const Vector& values);
Project with_rows_relabelled(Project project, const Rows& rows, int label);
/// The new class comes last, and is named by the first free letter or number.
Project with_class_added(Project project);

/// `pin` is a position among the pinned anchors; one past the last pins another anchor.
Project with_anchor_pinned(Project project, Index pin, const Vector& values);
/// Pins all the others, or k-means would only put another anchor in its place.
Project without_anchor(Project project, const Model& model, Index anchor);

/// Starts shaping by hand from a circle of `radius`: one metric for Global, or one at each anchor for
/// Clustered.
Project with_hand_metric(Project project, Method method, double radius);
Project with_hand_ellipse(Project project, Index anchor, const HandEllipse& ellipse);
Project without_hand_metric(Project project);

/// The classes that `names` stand for, in the schema's order. An item may list several, between commas.
/// Throws InputError for an unknown name.
std::vector<int> classes_named(const Schema& schema, const std::vector<std::string>& names);

/// Only the rows whose class is among `classes`, which become the data's classes.
Dataset with_only(const Dataset& data, const std::vector<std::string>& classes);

/// Trains and scores on these classes alone. The rows keep their numbers. Throws InputError for fewer than
/// two.
Project with_classes(Project project, const std::vector<int>& labels);

}  // namespace plml
