#pragma once

#include "core/data/dataset.h"
#include "core/data/random.h"

#include <array>
#include <span>
#include <string_view>

namespace plml {

struct ExamplePoint {
    std::array<double, 3> position;
    int label;
};

/// A generator of made-up data.
struct Example {
    std::string_view name;
    std::string_view story;
    int dimensions;
    int classes;
    int points;    ///< The default size.
    double noise;  ///< The default standard deviation of the noise, in the data's units.
    ExamplePoint (*draw)(Random& random, double noise);
    bool in_menus = true;
};

std::span<const Example> examples();
/// Throws InputError, listing the names, if there is no such example.
const Example& find_example(std::string_view name);

/// A larger sample starts with the points of a smaller one. `Stream::example_test` gives unrelated points.
Dataset generate(const Example& example, int points, double noise, std::uint64_t seed,
                 Stream stream = Stream::example);

}  // namespace plml
