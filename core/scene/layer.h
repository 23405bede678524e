#pragma once

#include "core/project/view_state.h"
#include "core/scene/scene.h"
#include "core/scene/shown_rows.h"

#include <map>
#include <typeindex>

namespace plml {

/// Asks a model about the places of a scene, from coarse to fine.
class Sampler {
public:
    /// `anchor` is for samplers of weights.
    Sampler(Scene scene, std::shared_ptr<const Fit> fit, int anchor)
        : scene_(std::move(scene)), fit_(std::move(fit)), anchor_(anchor) {}
    Sampler(const Sampler&) = delete;
    Sampler& operator=(const Sampler&) = delete;
    virtual ~Sampler() = default;

    /// Whether no finer level will follow.
    virtual bool is_sharp() const = 0;
    virtual void refine(const Control& control) = 0;
    /// Once it is sharp: last checks that take long and seldom show.
    virtual void complete(const Control& /*control*/) {}

protected:
    const Scene& scene() const { return scene_; }
    const Projection& projection() const { return *scene_.projection; }
    const Classifier& classifier() const { return fit_->classifier; }
    int anchor() const { return anchor_; }
    /// Whether work that takes this long is too much for the scene's quality.
    bool too_slow(double seconds) const {
        constexpr double interactive_budget = 2.5;
        return scene_.quality == Quality::interactive && seconds > interactive_budget;
    }

private:
    Scene scene_;
    std::shared_ptr<const Fit> fit_;
    int anchor_;
};

/// The samplers of one picture. Layers that ask for the same one share it, and so does the next picture.
class Samplers {
public:
    /// Takes what is asked for from `earlier`, if that has it. Both must outlive the requests.
    Samplers(const Scene& scene, const Samplers* earlier) : scene_(scene), earlier_(earlier) {}

    template <class Kind>
    const Kind& of(const std::shared_ptr<const Fit>& fit, int anchor = -1) {
        const Key key{typeid(Kind), fit.get(), anchor};
        std::shared_ptr<Sampler>& sampler = samplers_[key];
        if (!sampler && earlier_ && earlier_->samplers_.contains(key)) sampler = earlier_->samplers_.at(key);
        if (!sampler) sampler = std::make_shared<Kind>(scene_, fit, anchor);
        return static_cast<const Kind&>(*sampler);
    }

    using Key = std::tuple<std::type_index, const Fit*, int>;
    const std::map<Key, std::shared_ptr<Sampler>>& all() const { return samplers_; }

private:
    const Scene& scene_;
    const Samplers* earlier_;
    std::map<Key, std::shared_ptr<Sampler>> samplers_;
};

/// What a layer draws its marks from.
struct MarkContext {
    const Scene& scene;
    const ShownRows& rows;
    const Control& control;
};

/// Draws a field from its samplers as they stand. It is called again after each finer level.
using DrawField = std::function<void(Drawing& drawing)>;

/// All that the program knows about one layer.
struct LayerSpec {
    /// In flags and project files.
    std::string_view name;
    std::string_view title;
    /// For a tooltip and the guide.
    std::string_view help;

    /// What it needs in order to apply. Otherwise it has neither primitives nor legend entries.
    struct Needs {
        bool model = false;
        bool scored_rows = false;
        bool baseline = false;
        bool flat_projection = false;
        bool map = false;
    } needs;

    /// For what is drawn in one step, such as points and lines.
    void (*draw_marks)(const MarkContext& context, Drawing& drawing) = nullptr;
    /// For what takes many queries, such as regions. It asks for its samplers, and says how to draw them.
    DrawField (*prepare_field)(const Scene& scene, Samplers& samplers) = nullptr;

    /// Whether the map's fields fade away from the data while it is shown.
    bool fades_far_from_data = false;

    bool applies_to(const Scene& scene) const;
};

#define PLML_ROW(name) LayerSpec name##_layer();
PLML_LAYERS(PLML_ROW)
#undef PLML_ROW

const LayerSpec& layer_spec(Layer layer);

/// Just the named layers. Throws InputError for an unknown name.
LayerSet layers_named(const std::vector<std::string>& names);

/// Whether any of them compares with a baseline.
bool needs_baseline(const LayerSet& layers);

/// The view, with the layers that show what a setting does. One of them is to show a ghost of the start.
ViewState emphasising(ViewState view, const SettingSpec& setting);
/// The view, with the layers that move during a stage of training.
ViewState emphasising(ViewState view, Stage stage);

// Runs the layers that a scene shows.

/// The markers come in the order of their levels.
Drawing draw_marks(const Scene& scene, const Control& control = {});

/// The scene's fields, from coarse to fine. For one thread at a time.
class Fields {
public:
    /// Goes on from the samples of an `earlier` picture, where they still hold.
    explicit Fields(Scene scene, const Fields* earlier = nullptr);
    Fields(const Fields&) = delete;
    Fields& operator=(const Fields&) = delete;
    ~Fields() = default;

    bool samples_nothing() const { return samplers_.all().empty(); }
    bool is_sharp() const;
    /// Makes the next level of each field that is not yet sharp.
    void refine(const Control& control);
    /// Refines until all are sharp, and then makes their last checks.
    void complete(const Control& control);

    /// Call `refine` first, unless it is sharp.
    Drawing drawing() const;

private:
    Scene scene_;
    Samplers samplers_;
    std::vector<std::pair<Layer, DrawField>> painters_;
    bool fades_ = false;
    /// Kept from one level to the next.
    mutable Raster mask_;
};

}  // namespace plml
