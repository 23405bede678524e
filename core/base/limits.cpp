#include "core/base/limits.h"

#include "core/base/errors.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>

namespace plml {
namespace {

double free_bytes() {
    double available = std::numeric_limits<double>::infinity();
    std::ifstream info("/proc/meminfo");
    for (std::string word; info >> word;) {
        if (std::int64_t kibibytes = 0; word == "MemAvailable:" && info >> kibibytes) {
            available = static_cast<double>(kibibytes) * 1024;
        }
    }
    // In a container, the machine's figure may be far above what this process is allowed.
    if (std::int64_t allowed = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> allowed) {
        available = std::min(available, static_cast<double>(allowed));
    }
    return available;
}

}  // namespace

void require_memory(double bytes, std::string_view work) {
    constexpr double gibibyte = 1 << 30;
    if (bytes < gibibyte / 16) return;
    if (const double available = free_bytes(); bytes > available) {
        throw InputError(fmt::format("{} needs about {:.1f} GiB of memory, and {:.1f} GiB is free.", work,
                                     bytes / gibibyte, available / gibibyte));
    }
}

}  // namespace plml
