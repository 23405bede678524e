#include "core/scene/marks.h"

#include "core/scene/layer.h"

#include <algorithm>
#include <numeric>

namespace plml {
namespace {

std::optional<MarkKind> scored_kind(const SceneInput& input, Index row) {
    const LayerSet& layers = input.view.layers;
    const auto is_right = [&](const std::shared_ptr<const Fit>& fit) -> std::optional<bool> {
        if (!fit || fit->predicted.empty()) return std::nullopt;
        return fit->predicted[row - input.placed->training_rows] == input.placed->labels[row];
    };
    const std::optional<bool> right = is_right(input.fit);
    const std::optional<bool> was_right = is_right(input.baseline);
    if (layers.has(Layer::changes) && right && was_right && *right != *was_right)
        return *right ? MarkKind::fixed : MarkKind::broken;
    if (layers.has(Layer::errors) && right == false) return MarkKind::error;
    return layers.has(Layer::held_out) ? std::optional(MarkKind::held_out) : std::nullopt;
}

}  // namespace

SceneInput::SceneInput(const Snapshot& snapshot, Method method, ViewState full_view, Palette colours)
    : placed(snapshot.placed), fit(snapshot.fit(method)), view(std::move(full_view)), palette(colours) {
    if (needs_baseline(view.layers) && view.baseline != method) baseline = snapshot.fit(view.baseline);
    if (!fit || view.anchor >= fit->model().anchors.rows()) view.anchor = -1;
    view.probe.clear();
    view.probe_pinned = false;
    view.selection.clear();
    view.camera.reset();
}

std::vector<PointMark> point_marks(const SceneInput& input) {
    const PlacedRows& placed = *input.placed;
    const Index size = placed.size();
    Index stride = static_cast<Index>(0.618 * static_cast<double>(size)) + 1;
    while (std::gcd(stride, size) > 1 && size > 0) ++stride;
    std::vector<PointMark> marks;
    for (Index visited = 0, row = 0; visited < size; ++visited, row = (row + stride) % size) {
        const std::optional<MarkKind> training =
            input.view.layers.has(Layer::points) ? std::optional(MarkKind::training) : std::nullopt;
        const std::optional<MarkKind> kind = row < placed.training_rows ? training : scored_kind(input, row);
        if (kind && std::ranges::count(input.view.hidden_classes, placed.labels[row]) == 0)
            marks.push_back({row, *kind});
    }
    return marks;
}

bool shows_anchors(const SceneInput& input) {
    return input.view.layers.has(Layer::anchors) && input.fit &&
           method_spec(input.fit->model().settings.method).has_anchors();
}

}  // namespace plml
