#pragma once

#include "core/base/control.h"
#include "core/base/matrix.h"

#include <cstdint>
#include <vector>

namespace plml {

/// The class at each pixel of a picture, found from coarse to fine. A finer level copies the coarser one,
/// then asks about every sample beside a border, and follows the borders that this moves or uncovers. Only an
/// island that is thinner than the coarsest step and holds no seed can be missed, until `complete` has run.
class RegionGrid {
public:
    /// Classifies positions, one in each row, in pixels from the top left corner.
    using Classify = std::function<std::vector<int>(const Matrix& pixels)>;

    /// Pixels with the classes that they are likely to have, such as the training points'. One whose sample
    /// shows another class is asked about.
    struct Seeds {
        Matrix pixels;
        std::vector<int> labels;
    };

    RegionGrid(int width, int height, Seeds seeds, int coarsest_step = 16);

    /// Pixels between samples. Sample (i, j) is the centre of pixel (i × step, j × step).
    int step() const { return step_; }
    int columns() const { return columns_; }
    int rows() const { return rows_; }
    const std::vector<std::int16_t>& labels() const { return labels_; }
    int at(int column, int row) const { return labels_[row * columns_ + column]; }

    bool started() const { return !labels_.empty(); }
    bool is_finest() const { return started() && step_ == 1; }
    /// How many samples are copies, and not answers of `classify`.
    Index unasked() const { return std::ssize(labels_) - asked_count_; }
    Index asked() const { return asked_count_; }

    /// Makes the next level. If `classify` throws, the grid stays as it was.
    void refine(const Classify& classify);
    /// Asks about every sample of this level.
    void complete(const Classify& classify);

private:
    RegionGrid halved() const;
    void ask(const std::vector<int>& samples, const Classify& classify);
    void follow_borders(const Classify& classify);
    void enqueue_block_on_border(int column, int row, std::vector<int>& queue);
    void enqueue(int sample, std::vector<int>& queue);
    void enqueue_differing(int sample, std::vector<int>& queue);

    int width_;
    int height_;
    Seeds seeds_;
    int step_;
    int columns_;
    int rows_;
    std::vector<std::int16_t> labels_;
    std::vector<std::uint8_t> asked_;
    Index asked_count_ = 0;
};

}  // namespace plml
