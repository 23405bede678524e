#pragma once

#include "core/session/frame.h"

// What the inspector says, as HTML. A text that does not apply is empty.
namespace plml {

/// What the texts of a selection are about. They take long to make, and change only when this does.
struct Topic {
    Topic(const Frame& frame, const Palette& colours);

    std::shared_ptr<const Fit> fit;
    std::vector<int> selection;
    int anchor = -1;
    std::optional<ImageShape> image;
    Palette palette;

    bool operator==(const Topic&) const = default;
};

/// Why one row gets its class, how far apart two rows are, or what an anchor stands for.
struct SelectionTexts {
    std::string summary;
    std::string contributions;
    std::string triplets;
    /// If they are of one row: its position among the placed rows, and its explanation.
    std::optional<std::pair<Index, Explanation>> row;
};
SelectionTexts selection_texts(const Frame& frame, const Palette& palette);

struct ProbeTexts {
    std::string votes;
    std::string metric;
    std::string weights;
};
ProbeTexts probe_texts(const Frame& frame, const Palette& palette);

/// Of the project's own method. The frame must show something.
inline SceneInput own_input(const Frame& frame, const Palette& palette) {
    return {*frame.shown, frame.shown->project.settings.method, frame.view, palette};
}

}  // namespace plml
