#include "core/scene/view_projection.h"

#include "core/live/layout.h"
#include "core/scene/close_up_projection.h"
#include "core/scene/projection.h"
#include "core/scene/section.h"
#include "core/scene/slice.h"

#include <fmt/format.h>

namespace plml {
namespace {

constexpr std::string_view embedding_help =
    "Rows that are neighbours under the model's metrics are laid out together (UMAP). The sizes of the "
    "islands and the gaps between them mean little, so there are no axes and no ellipses.\n\n"
    "The colour at a place is the model's answer to a blend of the training rows near it. The consistency "
    "is the share of the held-out rows that lie on the colour of the class that the model gives them. It "
    "says how far to trust the picture, and not how accurate the model is.\n\n"
    "Each training row is laid out by metrics that did not see it, so the classes lie only as far apart "
    "as new rows would.";

std::string caption_of(const Layout& layout) {
    if (layout.state == Layout::State::moving && !layout.consistency) return "The embedding is forming.";
    std::string caption = layout.state == Layout::State::draft ? "Draft embedding" : "Embedding";
    // Rounded down, so that it promises nothing.
    if (layout.consistency)
        caption += fmt::format(", {:.1f}% consistent", std::floor(1000 * *layout.consistency + 1e-9) / 10);
    return caption + ". Sizes and gaps mean little.";
}

class EmbeddingProjection final : public Projection {
public:
    explicit EmbeddingProjection(std::shared_ptr<const Layout> layout) : layout_(std::move(layout)) {
        const double margin = (layout_->axes() == 2 ? 1 : 2) * layout_->embedding->reach();
        for (const auto& coordinates : layout_->rows.colwise())
            axes_.push_back({.extent = {coordinates.minCoeff() - margin, coordinates.maxCoeff() + margin},
                             .ticked = false});
        caption_ = caption_of(*layout_);
        help_ = embedding_help;
        has_gaps_ = true;
    }

    Matrix to_places(const Matrix& points) const override { return layout_->to_places(points); }
    Matrix to_queries(const Matrix& places) const override { return layout_->embedding->to_queries(places); }
    Vector presence(const Matrix& places) const override { return layout_->embedding->presence(places); }
    bool loses_nothing() const override { return false; }

    Matrix row_places(const Matrix& /*points*/, std::span<const int> /*labels*/,
                      std::span<const int> ids) const override {
        Matrix places(std::ssize(ids), dimensions());
        for (Index i = 0; i < places.rows(); ++i)
            places.row(i) = layout_->rows.row(layout_->positions->at(ids[i]));
        return places;
    }

    /// None until the layout has begun to form.
    Matrix anchor_places(const Matrix& /*anchors*/) const override {
        return layout_->is_begun() ? layout_->anchors : Matrix(0, dimensions());
    }

private:
    std::shared_ptr<const Layout> layout_;
};

/// The rows where the layout has them, and behind each place a blend of the training points near it.
std::shared_ptr<const Projection> make_embedding_projection(std::shared_ptr<const Layout> layout) {
    return std::make_shared<EmbeddingProjection>(std::move(layout));
}

}  // namespace

bool can_show_3d(const PlacedRows& placed) {
    return placed.points.cols() >= 3;
}

bool can_embed(const PlacedRows& placed) {
    return placed.points.cols() > 3;
}

bool shows_3d(const PlacedRows& placed, const ViewState& view) {
    return view.three_d && can_show_3d(placed) && !shows_close_up(placed, view);
}

bool shows_embedding(const PlacedRows& placed, const ViewState& view) {
    return view.projection == ProjectionKind::embedding && can_embed(placed) && !shows_close_up(placed, view);
}

bool shows_close_up(const PlacedRows& placed, const ViewState& view) {
    return view.close_up_row != 0 && can_show_3d(placed) && placed.find(view.close_up_row);
}

bool awaits_layout(const Snapshot& snapshot, Method method, const ViewState& view) {
    return shows_embedding(*snapshot.placed, view) && snapshot.problem_of(method).empty() &&
           !snapshot.layouts[method];
}

std::shared_ptr<const Projection> map_projection(const SceneInput& input) {
    const PlacedRows& placed = *input.placed;
    if (const auto row = placed.find(input.view.close_up_row); row && input.is_close_up())
        return make_close_up(placed, *input.fit, *row, explain_row(*input.fit, placed, *row));
    if (shows_3d(placed, input.view)) return make_section(volume_projection(input), input.view.plane);
    return input.layout ? make_embedding_projection(input.layout) : make_slice(placed, input.view.slice, 2);
}

std::shared_ptr<const Projection> volume_projection(const SceneInput& input) {
    return input.layout ? make_embedding_projection(input.layout)
                        : make_slice(*input.placed, input.view.slice, 3);
}

bool projects_alike(const SceneInput& a, const SceneInput& b) {
    return a.placed == b.placed && a.layout == b.layout && a.view.slice == b.view.slice &&
           a.view.three_d == b.view.three_d && a.view.close_up_row == b.view.close_up_row &&
           (!a.is_close_up() || a.fit == b.fit);
}

}  // namespace plml
