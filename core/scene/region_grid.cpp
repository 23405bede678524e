#include "core/scene/region_grid.h"

#include <algorithm>
#include <utility>

namespace plml {

RegionGrid::RegionGrid(int width, int height, Seeds seeds, int coarsest_step)
    : width_(width),
      height_(height),
      seeds_(std::move(seeds)),
      step_(coarsest_step),
      columns_((width + step_ - 2) / step_ + 1),
      rows_((height + step_ - 2) / step_ + 1) {}

RegionGrid RegionGrid::halved() const {
    RegionGrid finer(width_, height_, seeds_, step_ / 2);
    finer.labels_.resize(Index{finer.columns_} * finer.rows_);
    finer.asked_.resize(finer.labels_.size());
    for (int row = 0; row < finer.rows_; ++row) {
        const Index from = Index{row / 2} * columns_;
        const Index to = Index{row} * finer.columns_;
        if (row % 2 == 1) {
            std::copy_n(&finer.labels_[to - finer.columns_], finer.columns_, &finer.labels_[to]);
            continue;
        }
        // Plain pointers, or each byte written would make the compiler read the vectors again.
        const std::int16_t* old_labels = &labels_[from];
        const std::uint8_t* old_asked = &asked_[from];
        std::int16_t* labels = &finer.labels_[to];
        std::uint8_t* asked = &finer.asked_[to];
        const int kept = (finer.columns_ + 1) / 2;
        for (int column = 0, end = finer.columns_; column < end; ++column)
            labels[column] = old_labels[column / 2];
        for (int column = 0; column < kept; ++column) asked[2 * column] = old_asked[column];
        finer.asked_count_ += std::count(old_asked, old_asked + kept, 1);
    }
    return finer;
}

void RegionGrid::enqueue(int sample, std::vector<int>& queue) {
    if (asked_[sample] != 0) return;
    asked_[sample] = 1;
    ++asked_count_;
    queue.push_back(sample);
}

void RegionGrid::enqueue_differing(int sample, std::vector<int>& queue) {
    const int row = sample / columns_;
    const int column = sample % columns_;
    for (int y = std::max(row - 1, 0); y <= std::min(row + 1, rows_ - 1); ++y) {
        for (int x = std::max(column - 1, 0); x <= std::min(column + 1, columns_ - 1); ++x) {
            if (at(x, y) != labels_[sample]) enqueue(y * columns_ + x, queue);
        }
    }
}

void RegionGrid::ask(const std::vector<int>& samples, const Classify& classify) {
    Matrix pixels(std::ssize(samples), 2);
    for (Index i = 0; i < pixels.rows(); ++i) {
        const int row = samples[i] / columns_;
        pixels.row(i) << samples[i] % columns_ * step_ + 0.5, row * step_ + 0.5;
    }
    const std::vector<int> answers = classify(pixels);
    for (std::size_t i = 0; i < samples.size(); ++i)
        labels_[samples[i]] = static_cast<std::int16_t>(answers[i]);
}

/// Copies come in blocks of 2 × 2, so borders run only between blocks.
inline void RegionGrid::enqueue_block_on_border(int column, int row, std::vector<int>& queue) {
    const int sample = row * columns_ + column;
    const bool differs_right = column + 2 < columns_ && labels_[sample + 2] != labels_[sample];
    const bool differs_below = row + 2 < rows_ && labels_[sample + 2 * columns_] != labels_[sample];
    if (!differs_right && !differs_below) return;
    const int right = column + 1 < columns_ ? 1 : 0;
    const int below = row + 1 < rows_ ? columns_ : 0;
    enqueue(sample + right + below, queue);
    enqueue(sample + (differs_right ? right : below), queue);
    enqueue(sample + (differs_below ? below : right), queue);
}

void RegionGrid::follow_borders(const Classify& classify) {
    std::vector<int> queue;
    // In narrow strips, because the search is quickest for queries that follow each other closely.
    const int strip = std::max(4, 32 / step_);
    for (int left = 0; left < columns_; left += strip) {
        for (int row = 0; row < rows_; row += 2) {
            for (int column = left; column < std::min(left + strip, columns_); column += 2)
                enqueue_block_on_border(column, row, queue);
        }
    }
    for (Index i = 0; i < seeds_.pixels.rows(); ++i) {
        const double column = std::round((seeds_.pixels(i, 0) - 0.5) / step_);
        const double row = std::round((seeds_.pixels(i, 1) - 0.5) / step_);
        const bool inside = column >= 0 && column < columns_ && row >= 0 && row < rows_;
        if (!inside) continue;
        const int sample = static_cast<int>(row * columns_ + column);
        if (labels_[sample] != seeds_.labels[i]) enqueue(sample, queue);
    }
    while (!queue.empty()) {
        ask(queue, classify);
        for (const int sample : std::exchange(queue, {})) enqueue_differing(sample, queue);
    }
}

void RegionGrid::refine(const Classify& classify) {
    RegionGrid next = started() ? halved() : *this;
    if (started()) {
        next.follow_borders(classify);
    } else {
        next.labels_.resize(Index{columns_} * rows_);
        next.asked_.resize(next.labels_.size());
        next.complete(classify);
    }
    *this = std::move(next);
}

void RegionGrid::complete(const Classify& classify) {
    constexpr std::size_t batch = 8192;
    for (int sample = 0; sample < std::ssize(labels_);) {
        std::vector<int> samples;
        for (; sample < std::ssize(labels_) && samples.size() < batch; ++sample) {
            if (asked_[sample] == 0) samples.push_back(sample);
        }
        ask(samples, classify);
        for (const int answered : samples) asked_[answered] = 1;
        asked_count_ += std::ssize(samples);
    }
}

}  // namespace plml
