#pragma once

#include "core/inspect/probe.h"
#include "core/scene/projection.h"

namespace plml {

enum class Pen { weight, euclidean, local, target, impostor, violated, margin, selected, probe };

/// The probe and the selection as lines and rings in a projection's places, drawn over either view.
struct Overlay {
    struct Line {
        Pen pen;
        Matrix points;
        double weight = 0;  ///< For `Pen::weight`.
    };
    struct Ring {
        Pen pen;
        Vector at;
    };

    std::vector<Line> lines;
    std::vector<Ring> rings;
};

/// `fit` may be null, and then only the selection is marked.
Overlay make_overlay(const PlacedRows& placed, const Fit* fit, const Projection& projection,
                     const ViewState& view);

}  // namespace plml
