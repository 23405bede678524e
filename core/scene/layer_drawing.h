#pragma once

#include "core/scene/layer.h"

namespace plml {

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
    void fade(Drawing& drawing) const;

    Scene scene_;
    Samplers samplers_;
    std::vector<std::pair<Layer, DrawField>> painters_;
    bool fades_ = false;
    /// Kept from one level to the next.
    mutable Raster mask_;
};

}  // namespace plml
