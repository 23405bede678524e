#pragma once

#include "core/base/control.h"

#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>

namespace plml {

using BlockBody = std::function<void(std::ptrdiff_t begin, std::ptrdiff_t end)>;

/// Runs `body` on [0, count) in blocks of `block`. The blocks do not depend on the number of threads, so a
/// sum kept for each block and then added in order is the same on any number of cores.
void parallel_blocks(std::ptrdiff_t count, std::ptrdiff_t block, const BlockBody& body);

/// The same, reporting progress and throwing Cancelled between blocks.
void parallel_blocks(std::ptrdiff_t count, std::ptrdiff_t block, const Control& control,
                     std::string_view activity, const BlockBody& body);

/// Calls `body(i)` for each i in [0, count), in such blocks. It throws Cancelled, and reports nothing.
template <class Body>
void parallel_each(std::ptrdiff_t count, std::ptrdiff_t block, const Control& control, const Body& body) {
    parallel_blocks(count, block, control.silent(), "", [&](std::ptrdiff_t begin, std::ptrdiff_t end) {
        for (std::ptrdiff_t i = begin; i < end; ++i) body(i);
    });
}

constexpr std::ptrdiff_t block_count(std::ptrdiff_t count, std::ptrdiff_t block) {
    return (count + block - 1) / block;
}

/// The sum of what `part(begin, end)` gives for each block, added in their order. `count` is above 0.
template <class Part>
auto parallel_sum(std::ptrdiff_t count, std::ptrdiff_t block, const Control& control, const Part& part) {
    std::vector<decltype(part(0, 0))> parts(block_count(count, block));
    parallel_blocks(count, block, control.silent(), "", [&](std::ptrdiff_t begin, std::ptrdiff_t end) {
        parts[begin / block] = part(begin, end);
    });
    for (std::size_t i = 1; i < parts.size(); ++i) parts[0] += parts[i];
    return std::move(parts[0]);
}

/// Runs `work` on at most so many threads, or on all for 0. Other work in the process is not affected.
void with_threads(int threads, const std::function<void()>& work);

/// Caps the threads of the whole process for as long as the result lives.
std::shared_ptr<void> limit_threads(int threads);

}  // namespace plml
