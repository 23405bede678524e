#include "core/scene/layer.h"
#include "core/scene/map_samplers.h"

#include <fmt/core.h>

namespace plml {

namespace {

/// From the paper where all classes are equally likely, to a strong tint where one is certain.
Rgb confidence_colour(const Palette& palette, int label, double sureness) {
    return blend(palette.paper(), palette.of_class(label), 0.55F * static_cast<float>(sureness));
}

class ConfidenceSampler final : public ShadeSampler {
public:
    using ShadeSampler::ShadeSampler;

private:
    void shade(const Matrix& places, std::uint32_t* colours, const Control& control) const override {
        const Palette& palette = scene().input.palette;
        const Rows asked = outside_gaps(*scene().projection, places);
        const Matrix chances = classifier()
                                   .answer(queries_at(scene().input.fit->classifier, *scene().projection,
                                                      gather_rows(places, asked)),
                                           control)
                                   .probabilities;
        const double even = 1 / static_cast<double>(chances.cols());
        std::fill_n(colours, places.rows(), palette.paper().packed());
        for (Index i = 0; i < chances.rows(); ++i) {
            int likeliest = 0;
            const double chance = chances.row(i).maxCoeff(&likeliest);
            colours[asked[i]] =
                confidence_colour(palette, likeliest, std::max(0.0, chance - even) / (1 - even)).packed();
        }
    }
};

DrawField prepare_confidence(const Scene& scene, Samplers& samplers) {
    const SceneInput& input = scene.input;
    // A map has one background.
    if (input.view.layers.has(Layer::weights)) return [](Drawing&) {};
    return [&input, &sampler = samplers.of<ConfidenceSampler>(input.fit)](Drawing& drawing) {
        constexpr int steps = 24;
        const int classes = input.fit->model().training_set->classes;
        ScaleSwatch scale{.low = fmt::format("{:.2g}", 1.0 / classes)};
        for (int label = 0; label < std::min(classes, 3); ++label) {
            std::vector<Rgb>& ramp = scale.ramps.emplace_back();
            for (int i = 0; i < steps; ++i)
                ramp.push_back(confidence_colour(input.palette, label, i / (steps - 1.0)));
        }
        drawing.background = sampler.raster();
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
