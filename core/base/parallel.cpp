#include "core/base/parallel.h"

#include "core/base/system.h"

#ifndef __EMSCRIPTEN__
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#endif

#include <algorithm>
#include <atomic>
#include <future>

namespace plml {

void parallel_blocks(std::ptrdiff_t count, std::ptrdiff_t block, const BlockBody& body) {
    if (count <= 0) return;
    if (count <= block) {
        body(0, count);
        return;
    }
    const auto run = [&](std::ptrdiff_t number) {
        round_as_other_threads_do();
        body(number * block, std::min(count, (number + 1) * block));
    };
#ifdef __EMSCRIPTEN__
    for (std::ptrdiff_t number = 0; number * block < count; ++number) run(number);
#elif defined(__SANITIZE_THREAD__)
    // ThreadSanitizer cannot see TBB's own synchronisation, so it gets two plain threads.
    const auto run_alternate = [&](std::ptrdiff_t first) {
        for (auto number = first; number * block < count; number += 2) run(number);
    };
    std::future<void> other = std::async(std::launch::async, run_alternate, 1);
    run_alternate(0);
    other.get();
#else
    // Isolated, so that an exception in a sibling task cannot make this loop return half done.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::parallel_for(std::ptrdiff_t{0}, block_count(count, block), run, context);
#endif
}

void parallel_blocks(std::ptrdiff_t count, std::ptrdiff_t block, const Control& control,
                     std::string_view activity, const BlockBody& body) {
    std::atomic<std::ptrdiff_t> done = 0;
    parallel_blocks(count, block, [&](std::ptrdiff_t begin, std::ptrdiff_t end) {
        if (control.stopped()) return;
        body(begin, end);
        control.report(activity, static_cast<double>(done += end - begin) / static_cast<double>(count));
    });
    if (done < count) throw Cancelled();
}

#ifndef __EMSCRIPTEN__
void with_threads(int threads, const std::function<void()>& work) {
    threads > 0 && threads < tbb::this_task_arena::max_concurrency() ? tbb::task_arena(threads).execute(work)
                                                                     : work();
}

std::shared_ptr<void> limit_threads(int threads) {
    return std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism, threads);
}
#endif

}  // namespace plml
