#pragma once

#include "core/storage/files.h"
#include "ui/export/figure.h"

namespace plml {

struct AnimationKind {
    std::string name;  ///< For a slider's sweep, the setting's.
    QString title;
};

/// Those that the figure allows, the training first.
std::vector<AnimationKind> animation_kinds(const Figure& figure);

/// A looping GIF of the project's own model. Throws InputError if the figure does not allow that kind.
void write_animation(Figure figure, const std::string& kind, const Path& path, const Control& control = {});

}  // namespace plml
