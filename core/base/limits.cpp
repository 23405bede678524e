#include "core/base/limits.h"

#include "core/base/errors.h"
#include "core/base/system.h"

#include <fmt/format.h>

namespace plml {

void require_memory(double bytes, std::string_view work) {
    constexpr double gibibyte = 1 << 30;
    if (bytes < gibibyte / 16) return;
    if (const double available = free_bytes(); bytes > available) {
        throw InputError(fmt::format("{} needs about {:.1f} GiB of memory, and {:.1f} GiB is free.", work,
                                     bytes / gibibyte, available / gibibyte));
    }
}

}  // namespace plml
