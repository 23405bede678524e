#pragma once

#include "core/io/files.h"
#include "ui/export/figure.h"

namespace plml {

/// Writes the training of the figure's last pane as a looping GIF, with the timeline's pace.
void write_training_animation(const Figure& figure, const Sink& sink, const Control& control = {});

}  // namespace plml
