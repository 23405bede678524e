#pragma once

#include "core/embed/embedding.h"
#include "core/live/snapshot.h"

#include <unordered_map>

namespace plml {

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

/// A copy of the snapshot with a layout for that method's fit, made as the rest of `request` says.
std::shared_ptr<const Snapshot> with_layout(const Snapshot& snapshot, Method method, LayoutRequest request,
                                            const Control& control = {});

/// The rows along their principal components, to look at until the layout has formed. It needs no search.
Layout starting_layout(const LayoutRequest& request, const Control& control = {});

/// How far the rows go in that glide, on average, as a share of the layout's size.
double distance_between(const Layout& from, const Layout& to);

/// A frame of the glide from one layout to another with as many axes. Rows are matched by their ids.
Layout layout_between(const Layout& from, const Layout& to, double progress);

}  // namespace plml
