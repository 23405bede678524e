#include "core/scene/layer.h"
#include "core/scene/map_samplers.h"

#include <fmt/format.h>

namespace plml {

namespace {

/// From the paper where all classes are equally likely, to a strong tint where one is certain.
Rgb confidence_colour(const Palette& palette, int label, double sureness) {
    return blend(palette.paper(), palette.of_class(label), 0.55F * static_cast<float>(sureness));
}

/// Its channels are the likeliest class, and how sure that is.
class ConfidenceSampler final : public FieldSampler {
public:
    using FieldSampler::FieldSampler;

private:
    Samples sample(const Matrix& places, const Control& control) const override {
        const Rows asked = outside_gaps(*scene().projection, places);
        const Matrix chances =
            classifier()
                .answer(queries_at(classifier(), *scene().projection, gather_rows(places, asked)), control)
                .probabilities;
        const double even = 1 / static_cast<double>(chances.cols());
        Samples samples = Samples::Zero(places.rows(), channels);
        for (Index i = 0; i < chances.rows(); ++i) {
            int likeliest = 0;
            const double chance = chances.row(i).maxCoeff(&likeliest);
            samples.row(asked[i]) << static_cast<float>(likeliest),
                static_cast<float>(std::max(0.0, chance - even) / (1 - even)), 0;
        }
        return samples;
    }
};

DrawField prepare_confidence(const Scene& scene, Samplers& samplers) {
    const SceneInput& input = scene.input;
    // A map has one background.
    if (input.view.layers.has(Layer::weights)) return [](Drawing&) {};
    return [&input, &sampler = samplers.of<ConfidenceSampler>(input.fit)](Drawing& drawing) {
        const int classes = input.fit->model().training_set->classes;
        ScaleSwatch scale{.low = fmt::format("{:.2g}", 1.0 / classes)};
        for (int label = 0; label < std::min(classes, 3); ++label)
            scale.add_ramp([&](double share) { return confidence_colour(input.palette, label, share); });
        drawing.background = sampler.shaded([&](const FieldSampler::Sample& sample) {
            return confidence_colour(input.palette, static_cast<int>(sample[0]), sample[1]);
        });
        drawing.legend.push_back({"probability of the likeliest class", {scale}});
    };
}

}  // namespace

LayerSpec confidence_layer() {
    return {.name = "confidence",
            .title = "Confidence",
            .help =
                "The likeliest class at each place, the stronger the surer the model is. A weight field "
                "takes its place.",
            .needs = {.model = true, .map = true},
            .prepare_field = prepare_confidence};
}

}  // namespace plml
