#pragma once

#include "core/storage/files.h"

#include <QImage>

namespace plml {

struct GifFrame {
    QImage image;
    int milliseconds = 0;
};

/// A looping GIF. The last, the middle and the first frame are asked for once more beforehand, for their
/// colours.
void write_gif(int count, const std::function<GifFrame(int)>& frame_at, const Sink& sink,
               const Control& control);

}  // namespace plml
