#pragma once

#include "core/scene/scene.h"

#include <map>
#include <typeindex>

namespace plml {

/// Asks a model about the places of a scene, from coarse to fine.
class Sampler {
public:
    Sampler(Scene scene, std::shared_ptr<const Fit> fit) : scene_(std::move(scene)), fit_(std::move(fit)) {}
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
    const Classifier& classifier() const { return fit_->classifier; }
    /// Whether work that takes this long is too much for the scene's quality.
    bool too_slow(double seconds) const {
        constexpr double interactive_budget = 2.5;
        return scene_.quality == Quality::interactive && seconds > interactive_budget;
    }

private:
    Scene scene_;
    std::shared_ptr<const Fit> fit_;
};

/// The samplers of one picture. Layers that ask for the same one share it, and so does the next picture.
class Samplers {
public:
    /// Takes what is asked for from `earlier`, if that has it. Both must outlive the requests.
    Samplers(const Scene& scene, const Samplers* earlier) : scene_(scene), earlier_(earlier) {}

    /// `anchor` is for samplers of weights.
    template <class Kind, class... Anchor>
    const Kind& of(const std::shared_ptr<const Fit>& fit, Anchor... anchor) {
        const Key key{typeid(Kind), fit.get(), (0 + ... + anchor)};
        std::shared_ptr<Sampler>& sampler = samplers_[key];
        if (!sampler && earlier_ && earlier_->samplers_.contains(key)) sampler = earlier_->samplers_.at(key);
        if (!sampler) sampler = std::make_shared<Kind>(scene_, fit, anchor...);
        return static_cast<const Kind&>(*sampler);
    }

    using Key = std::tuple<std::type_index, const Fit*, int>;
    const std::map<Key, std::shared_ptr<Sampler>>& all() const { return samplers_; }

private:
    const Scene& scene_;
    const Samplers* earlier_;
    std::map<Key, std::shared_ptr<Sampler>> samplers_;
};

}  // namespace plml
