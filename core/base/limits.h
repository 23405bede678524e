#pragma once

#include <cstdint>
#include <string_view>

namespace plml {

namespace limits {
inline constexpr std::int64_t rows = 5'000'000;
inline constexpr std::int64_t columns = 20'000;
inline constexpr std::int64_t classes = 1'000;
inline constexpr std::int64_t file_bytes = std::int64_t{4} << 30;
inline constexpr std::int64_t cell_bytes = std::int64_t{1} << 20;
inline constexpr std::int64_t model_dimensions = 512;
}  // namespace limits

/// Throws InputError if `bytes` is more than the machine has free. `work` starts the message.
void require_memory(double bytes, std::string_view work);

}  // namespace plml
