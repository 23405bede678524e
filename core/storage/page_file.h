#pragma once

#include "core/storage/project_json.h"

// A web page is the compiled session of app/web, and what it opens with.
namespace plml {

namespace limits {
// A browser trains on one core, in 2 GiB.
inline constexpr std::int64_t page_numbers = 1'000'000;
inline constexpr std::int64_t page_file_bytes = 30 << 20;
}  // namespace limits

/// Throws InputError if the project has too many numbers.
void require_fits_a_page(const Project& project);

/// What a page opens with, to show one project.
Json project_start(const ProjectFile& saved);
/// The compiled page, with what it opens with.
std::string filled_page(std::string compiled, const Json& start);

}  // namespace plml
