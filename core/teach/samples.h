#pragma once

#include "core/io/storage/open_project.h"

#include <span>

namespace plml {

/// A real data set that is built into the programs.
struct Sample {
    const char* name;
    const char* title;
    std::optional<ImageShape> image;
};

std::span<const Sample> samples();

/// Opens it as the window opens a file. Throws InputError for an unknown name.
OpenRequest sample_request(std::string_view name);

/// A file of resources/ that is built in, by its path there.
std::string built_in_file(const std::string& path);

}  // namespace plml
