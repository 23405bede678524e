#pragma once

#include "core/project/layer_table.h"

#include <string>
#include <vector>

namespace plml {

struct LayerSpec {
    std::string_view name;
    std::string_view title;
    std::string_view help;
};

const LayerSpec& layer_spec(Layer layer);

/// Just the named layers. Throws InputError for an unknown name.
LayerSet layers_named(const std::vector<std::string>& names);

}  // namespace plml
