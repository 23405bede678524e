#include "core/scene/weight_colours.h"

#include <fmt/format.h>

#include <algorithm>

namespace plml {

namespace {

/// Rounded up to one digit.
double usual_peak(const Matrix& weights, int anchor) {
    const Matrix some =
        weights(Eigen::seq(0, Eigen::indexing::last, 1 + weights.rows() / 2000), Eigen::indexing::all);
    Vector peaks = some.rowwise().maxCoeff().transpose();
    std::ranges::sort(peaks);
    const double peak =
        std::max(0.01, anchor >= 0 ? weights.col(anchor).maxCoeff() : peaks[peaks.size() * 9 / 10]);
    const double digit = std::pow(10, std::floor(std::log10(peak)));
    return std::min(1.0, std::ceil(peak / digit) * digit);
}

}  // namespace

std::vector<Rgb> anchor_colours(const Model& model, const Palette& palette) {
    const std::vector<Rgb> tints = palette.anchor_tints(model.training_set->classes);
    Matrix likeness(std::ssize(tints), std::ssize(tints));
    for (Index a = 0; a < likeness.rows(); ++a) {
        for (Index b = 0; b < likeness.cols(); ++b)
            likeness(a, b) = std::exp(-colour_distance(tints[a], tints[b]) / 0.04);
    }
    std::vector<int> chosen(model.anchors.rows());
    for (Index l = 0; l < model.anchors.rows(); ++l) {
        Vector clashes = Vector::Zero(likeness.cols());
        for (Index other = 0; other < l; ++other) {
            const double squared = (model.anchors.row(l) - model.anchors.row(other)).squaredNorm();
            clashes += likeness.row(chosen[other]) / std::max(squared * squared, 1e-100);
        }
        clashes.minCoeff(&chosen[l]);
    }
    return gather(tints, chosen);
}

WeightColours::WeightColours(const SceneInput& input)
    : paper_(input.palette.paper()), anchor_(input.view.anchor) {
    // A scale that followed the weights would hide how they change.
    const Fit& scaled_by = input.ghost_for(Layer::weights) ? *input.ghost : *input.fit;
    if (scaled_by.training->stage > Stage::weights && anchor_ < scaled_by.model().anchors.rows())
        full_ = usual_peak(*scaled_by.model().weights, anchor_);
    constexpr int steps = 128;
    if (anchor_ < 0) colours_ = anchor_colours(input.fit->model(), input.palette);
    for (int i = 0; anchor_ >= 0 && i < steps; ++i)
        colours_.push_back(input.palette.of_weight(0.85 * i / (steps - 1.0)));
}

Rgb WeightColours::of(int anchor, double weight) const {
    const double share = std::clamp(weight / full_, 0.0, 1.0);
    if (anchor_ < 0) return blend(paper_, colours_[anchor], static_cast<float>(share));
    return colours_[std::lround(share * static_cast<double>(colours_.size() - 1))];
}

Rgb WeightColours::of(const Vector& weights) const {
    // Few enough steps that the painters can keep one sprite for each.
    const double step = full_ / 32;
    int anchor = anchor_;
    if (anchor < 0) weights.maxCoeff(&anchor);
    return of(anchor, std::round(weights[anchor] / step) * step);
}

LegendEntry WeightColours::legend() const {
    ScaleSwatch scale{.high = fmt::format("{:.2g}{}", full_, full_ < 1 ? "+" : "")};
    for (int anchor = 0; anchor < (anchor_ < 0 ? std::min<Index>(std::ssize(colours_), 3) : 1); ++anchor)
        scale.add_ramp([&](double share) { return of(anchor, share * full_); });
    return {anchor_ < 0 ? "weight of the strongest anchor" : fmt::format("weight of anchor {}", anchor_ + 1),
            {scale}};
}

}  // namespace plml
