#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

// The standard library's distributions differ between vendors, and a seed must mean the same everywhere.
namespace plml {

/// Keeps the users of one seed from drawing the same numbers.
enum class Stream : std::uint64_t {
    example = 1,
    example_test,
    split,
    anchors,
    folds,
    tuning,
    sampling,
    embedding
};

/// SplitMix64's mixing function.
constexpr std::uint64_t scramble(std::uint64_t x) {
    x += 0x9e3779b97f4a7c15;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
}

class Random {
public:
    Random(std::uint64_t seed, Stream stream)
        : stream_(scramble(scramble(seed) + static_cast<std::uint64_t>(stream))) {}

    /// Uniform in (0, 1), and always the same for one `key`. A row that draws with its own number keeps
    /// its value when other rows come and go.
    double for_key(std::int64_t key) const {
        const std::uint64_t bits = scramble(stream_ + scramble(static_cast<std::uint64_t>(key)));
        return (static_cast<double>(bits >> 12) + 0.5) * 0x1p-52;
    }

    double uniform() { return for_key(drawn_++); }
    double uniform(double low, double high) { return low + (high - low) * uniform(); }
    int below(std::int64_t count) { return static_cast<int>(uniform() * static_cast<double>(count)); }

    double normal() {
        const double radius = std::sqrt(-2 * std::log(uniform()));
        return radius * std::cos(2 * std::numbers::pi * uniform());
    }

    template <class Item>
    std::vector<Item> shuffled(std::vector<Item> items) {
        for (auto i = std::ssize(items); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
        return items;
    }

    /// A generator of its own, such as for one round of many.
    Random fork() {
        Random other = *this;
        other.stream_ = scramble(stream_ ^ scramble(~static_cast<std::uint64_t>(drawn_++)));
        other.drawn_ = 0;
        return other;
    }

private:
    std::uint64_t stream_;
    std::int64_t drawn_ = 0;
};

}  // namespace plml
