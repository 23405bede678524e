#pragma once

#include "core/base/linear_algebra.h"
#include "core/embed/embedding.h"
#include "core/inspect/explanation.h"
#include "core/learn/classifier.h"
#include "core/project/project.h"

#include <unordered_map>

// What the views draw from. All of it is immutable, and shared between threads.

namespace plml {

/// Added to a test row's number, to keep it apart from the data's row of that number.
inline constexpr int test_row_offset = 1 << 30;

/// "Row 12", "Test row 3" or "Painted point 5".
std::string row_name(int id);

/// A larger neighbour graph would be a solid blot.
inline constexpr Index most_drawn_edges = 60'000;

/// Evenly spaced rows, at most `most` of them.
inline Matrix some_rows(const Matrix& rows, Index most) {
    return rows(Eigen::seq(0, Eigen::indexing::last, 1 + rows.rows() / most), Eigen::indexing::all);
}

/// A project's rows in model space: first those that train, then those that are scored.
struct PlacedRows {
    ModelSpace space;
    Schema schema;  ///< With any classes that only the test rows have.
    Matrix points;
    std::vector<int> labels;
    std::vector<int> ids;  ///< Row numbers, with `test_row_offset` for test rows.
    Index training_rows = 0;
    Vector mean;  ///< Of the training rows, as are the components.
    EigenPairs components;
    /// Every component's number, led by those along which the classes lie farthest apart.
    std::vector<int> discriminative_components;
    /// What the components' variances would add up to if PCA had dropped nothing.
    double whole_variance = 0;
    /// The tables that the training rows and the scored rows are from, and each row's position in its table.
    std::shared_ptr<const Dataset> training_table;
    std::shared_ptr<const Dataset> scored_table;
    Rows table_rows;
    /// If these rows are only a sample, as during a drag on large data: all of them. The space and the
    /// components are theirs.
    std::shared_ptr<const PlacedRows> whole;

    const PlacedRows& all_rows() const { return whole ? *whole : *this; }

    /// In the data's units, with NaN for a missing cell.
    auto values(Index row) const {
        return (row < training_rows ? training_table : scored_table)->values.row(table_rows[row]);
    }

    /// The cells of its id columns, or nothing.
    std::string id_text(Index row) const;
    std::string_view id_cell(Index row, const std::string& column) const;

    Index size() const { return points.rows(); }
    Index scored_rows() const { return size() - training_rows; }
    /// How many rows a score is from: the scored ones or, if there are none, the training rows.
    Index judged_rows() const { return scored_rows() > 0 ? scored_rows() : training_rows; }
    /// The score of always answering with the commonest training class, on those rows. It needs training
    /// rows.
    double majority_rate() const;
    std::optional<Index> find(int id) const;
    std::vector<Index> find_all(const std::vector<int>& wanted) const;
};

PlacedRows place_rows(const Project& project, const ModelSpace& space, const Control& control = {});

/// For each placed row, the training point that it is the first row of, or else -1.
std::vector<int> points_of_rows(const PlacedRows& placed, const TrainingSet& set);

/// One method's model, and how it does on the scored rows.
struct Fit {
    std::shared_ptr<const TrainingResult> training;
    Classifier classifier;
    std::vector<int> predicted;  ///< For each scored row. Empty if it was not scored.
    /// If there are no scored rows: for each training row, its class and the probability of that, from the
    /// inner folds.
    std::vector<int> out_of_fold;
    std::vector<double> out_of_fold_chances;
    /// On the scored rows or, if there are none, on the inner folds.
    std::optional<double> accuracy;

    const Model& model() const { return classifier.model(); }
    /// The class that a placed row got without having been seen, if it was scored either way.
    std::optional<int> answer_for(Index row) const {
        const Index scored = row - std::ssize(model().training_set->point_of_row);
        if (scored < 0) return out_of_fold.empty() ? std::nullopt : std::optional(out_of_fold[row]);
        return predicted.empty() ? std::nullopt : std::optional(predicted[scored]);
    }
};

std::shared_ptr<const Fit> make_fit(std::shared_ptr<const TrainingResult> training, const PlacedRows& placed,
                                    bool scored, const Control& control = {});

/// Nothing if the row is not a training row, or the method has no triplets.
std::optional<PointTriplets> triplets_of_row(const Fit& fit, const PlacedRows& placed, Index row);

/// For each placed row that has an answer, the probability of that answer. NaN for the others.
Vector confidences(const Fit& fit, const PlacedRows& placed, const Control& control = {});

/// A training row is explained by the other points.
Explanation explain_row(const Fit& fit, const PlacedRows& placed, Index row);

/// Where a project's rows lie on the embedding of one model. Immutable, and shared between threads.
struct Layout {
    enum class State {
        moving,  ///< The rows are on their way, and the places between them stand for nothing yet.
        draft,   ///< Continued from an earlier layout, as during a drag.
        final,   ///< Solved from cold.
    };

    std::shared_ptr<const PlacedRows> placed;
    std::shared_ptr<const Fit> fit;
    std::shared_ptr<const Embedding> embedding;
    /// From a row's id to its position among the placed rows.
    std::shared_ptr<const std::unordered_map<int, int>> positions;
    Matrix rows;
    Matrix anchors;
    /// The share of the scored rows that lie in a region of the class that the model gives them.
    std::optional<double> consistency;
    /// How well the classes lay apart among the neighbours from the inner folds, when those were last found.
    double unseen_purity = 0;
    State state = State::moving;

    /// False for a starting layout, which does not depend on the model yet.
    bool is_begun() const { return anchors.size() > 0; }
    int axes() const { return static_cast<int>(rows.cols()); }
    /// For queries in model space.
    Matrix to_places(const Matrix& queries) const;
};

struct LayoutRequest {
    std::shared_ptr<const PlacedRows> placed;
    std::shared_ptr<const Fit> fit;
    int axes = 2;
    /// If set, the new layout is turned and mirrored to match it.
    std::shared_ptr<const Layout> earlier;
    /// Whether to go on from `earlier`, where that is possible, and not start from cold.
    bool draft = false;
    /// The training points' places, if a project file has them.
    Matrix known;
    /// Shown the layout now and then while it forms.
    std::function<void(Layout)> watch;
};

Layout make_layout(const LayoutRequest& request, const Control& control = {});

/// The rows along their principal components, to look at until the layout has formed. It needs no search.
Layout starting_layout(const LayoutRequest& request, const Control& control = {});

/// How far the rows go in that glide, on average, as a share of the layout's size.
double distance_between(const Layout& from, const Layout& to);

/// A frame of the glide from one layout to another with as many axes. Rows are matched by their ids.
Layout layout_between(const Layout& from, const Layout& to, double progress);

struct Snapshot {
    Project project;
    std::shared_ptr<const PlacedRows> placed;
    /// Null for one that is not trained yet.
    PerMethod<std::shared_ptr<const Fit>> fits;
    /// Only in a snapshot that is ready to be drawn on the embedding. Each is of `placed` and of that fit.
    PerMethod<std::shared_ptr<const Layout>> layouts;
    /// Whether the project's own method has its final model, and not a preview or an iterate.
    bool finished = false;
    /// Why there is no model, if there cannot be one.
    std::string problem;
    /// Why a baseline is missing, though the project's own method could be trained.
    PerMethod<std::string> baseline_problems;

    const std::string& problem_of(Method method) const {
        return problem.empty() ? baseline_problems[method] : problem;
    }

    const std::shared_ptr<const Fit>& fit(Method method) const { return fits[method]; }
    std::shared_ptr<const Fit>& fit(Method method) { return fits[method]; }
    const std::shared_ptr<const Fit>& fit() const { return fit(project.settings.method); }

    /// A copy in which `other` stands for its method.
    std::shared_ptr<const Snapshot> with_fit(const std::shared_ptr<const Fit>& other) const {
        auto copy = std::make_shared<Snapshot>(*this);
        copy->fit(other->model().settings.method) = other;
        copy->layouts = {};
        return copy;
    }
};

/// Trains just the project's own method, from cold, and scores it.
Snapshot trained_snapshot(const Project& project, const Control& control = {});
/// A copy of the snapshot with a layout for that method's fit, made as the rest of `request` says.
std::shared_ptr<const Snapshot> with_layout(const Snapshot& snapshot, Method method, LayoutRequest request,
                                            const Control& control = {});

}  // namespace plml
