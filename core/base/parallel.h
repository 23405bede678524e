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

constexpr std::ptrdiff_t block_count(std::ptrdiff_t count, std::ptrdiff_t block) {
    return (count + block - 1) / block;
}

/// Runs `work` on at most so many threads, or on all for 0. Other work in the process is not affected.
void with_threads(int threads, const std::function<void()>& work);

/// Caps the threads of the whole process for as long as the result lives.
std::shared_ptr<void> limit_threads(int threads);

}  // namespace plml
