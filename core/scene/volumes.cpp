#include "core/scene/volumes.h"

#include "core/base/parallel.h"

#include <algorithm>

namespace plml {
namespace {

/// Calls `take(begin, points)` for blocks of the lattice in model space.
void sample_lattice(const Classifier& classifier, const Slice& slice, const Lattice& lattice,
                    const Control& control, const std::function<void(Index, const Matrix&)>& take) {
    parallel_blocks(
        lattice.size(), classifier.model().training->search->block_size(), control, "Finding surfaces",
        [&](Index begin, Index end) { take(begin, slice.to_model(lattice.positions(begin, end))); });
}

std::vector<int> classify_lattice(const Classifier& classifier, const Slice& slice, const Lattice& lattice,
                                  const Control& control) {
    std::vector<int> labels(lattice.size());
    sample_lattice(classifier, slice, lattice, control, [&](Index begin, const Matrix& points) {
        std::ranges::copy(classifier.predict(points, control.silent()), labels.begin() + begin);
    });
    return labels;
}

}  // namespace

std::vector<Interval> view_box(const Slice& slice) {
    double longest = 0;
    for (const Axis& axis : slice.axes) longest = std::max(longest, axis.extent.high - axis.extent.low);
    std::vector<Interval> box;
    box.reserve(slice.axes.size());
    for (const Axis& axis : slice.axes)
        box.push_back({axis.extent.low - 0.012 * longest, axis.extent.high + 0.012 * longest});
    return box;
}

RegionVolume::RegionVolume(const Classifier& classifier, const Slice& slice, double samples,
                           const Control& control)
    : lattice_(view_box(slice), samples),
      labels_(classify_lattice(classifier, slice, lattice_, control)),
      net_(
          lattice_, labels_,
          [&](std::vector<SurfaceNet::Crossing>& crossings) {
              // Three halvings place each border to a sixteenth of a cell.
              Matrix places(std::ssize(crossings), 3);
              for (const double move : {0.25, 0.125, 0.0625}) {
                  for (Index i = 0; i < places.rows(); ++i) {
                      const SurfaceNet::Crossing& edge = crossings[i];
                      places.row(i) = (1 - edge.share) * lattice_.position(edge.from) +
                                      edge.share * lattice_.position(edge.to);
                  }
                  const std::vector<int> found = classifier.predict(slice.to_model(places), control.silent());
                  for (std::size_t i = 0; i < found.size(); ++i)
                      crossings[i].share += found[i] == labels_[crossings[i].from] ? move : -move;
              }
          },
          control) {}

std::vector<Surface> RegionVolume::surfaces(const std::vector<int>& hidden_classes,
                                            const Palette& palette) const {
    std::vector<int> sizes(std::ranges::max(labels_) + 1);
    for (const int label : labels_) ++sizes[label];
    const auto hidden = [&](int label) { return std::ranges::count(hidden_classes, label) > 0; };
    // Sizes that are close count as equal, or two even classes would swap colours at every retraining.
    const auto rank = [&](int label) { return std::pair(sizes[label] * 10 > lattice_.size() * 7, label); };
    std::vector<Surface> skins;
    for (int label = 0; label < std::ssize(sizes); ++label) {
        if (hidden(label) || sizes[label] == 0) continue;
        Mesh mesh = net_.skin(label, [&](int other) { return hidden(other) || rank(label) < rank(other); });
        if (!mesh.triangles.empty()) skins.push_back({std::move(mesh), palette.of_class(label), 0.2, label});
    }
    // The more layers a ray is likely to cross, the thinner each must be for the points to show through.
    double faces = 0;
    for (const Surface& skin : skins) faces += static_cast<double>(skin.mesh.triangles.size()) / 2;
    const double layers = faces / (2 * std::pow(lattice_.size(), 2.0 / 3));
    for (Surface& skin : skins) skin.opacity = std::clamp(0.3 / std::max(layers, 1e-3), 0.035, 0.24);
    return skins;
}

std::vector<Surface> weight_shells(const Classifier& classifier, const Slice& slice, int anchor,
                                   double samples, const Palette& palette, const Control& control) {
    const Lattice lattice(view_box(slice), samples);
    Vector weights(lattice.size());
    sample_lattice(classifier, slice, lattice, control, [&](Index begin, const Matrix& points) {
        weights.segment(begin, points.rows()) = classifier.weights_at(points, control).col(anchor);
    });
    std::vector<Surface> shells;
    for (const double level : weight_levels) {
        std::vector<int> inside(lattice.size());
        std::ranges::transform(weights, inside.begin(), [level](double weight) { return weight >= level; });
        const SurfaceNet net(
            lattice, inside,
            [&](std::vector<SurfaceNet::Crossing>& crossings) {
                for (auto& edge : crossings)
                    edge.share = (level - weights[edge.from]) / (weights[edge.to] - weights[edge.from]);
            },
            control);
        shells.push_back(
            {net.skin(1, [](int) { return true; }), palette.of_weight(0.25 + level), 0.1 + 0.3 * level});
    }
    return shells;
}

}  // namespace plml
