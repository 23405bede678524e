#include "core/data/examples.h"

#include "core/base/errors.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace plml {
namespace {

using std::numbers::pi;

ExamplePoint polar(double radius, double angle, int label) {
    return {{radius * std::cos(angle), radius * std::sin(angle), 0}, label};
}

ExamplePoint jittered(ExamplePoint point, Random& random, double noise) {
    for (double& coordinate : point.position) coordinate += noise * random.normal();
    return point;
}

ExamplePoint lanes_point(Random& random, double noise) {
    const bool left = random.below(2) == 0;
    const int lane = random.below(10);
    const double along = random.uniform(-1, 1);
    const double across = (lane - 4.5) / 5 + noise * random.normal();
    if (left) return {{along - 1.25, across, 0}, lane % 2};
    return {{across + 1.25, along, 0}, lane % 2};
}

ExamplePoint rings(Random& random, double noise) {
    const int ring = random.below(4);
    const double radius = 1 + 0.18 * ring + noise * random.normal();
    return polar(radius, random.uniform(0, 2 * pi), ring % 2);
}

ExamplePoint fan(Random& random, double noise) {
    const int spoke = random.below(24);
    const double radius = random.uniform(0.6, 2.2);
    return jittered(polar(radius, pi * (spoke + 0.5) / 24, spoke % 3), random, noise);
}

ExamplePoint stripes(Random& random, double noise) {
    const int stripe = random.below(12);
    const double along = random.uniform(-2, 2);
    const double across = (stripe - 5.5) / 6 + noise * random.normal();
    const double tilt = pi / 9;
    return {{along * std::cos(tilt) - across * std::sin(tilt),
             along * std::sin(tilt) + across * std::cos(tilt), 0},
            stripe % 2};
}

ExamplePoint spirals(Random& random, double noise) {
    const int arm = random.below(3);
    const double radius = std::sqrt(random.uniform(0.04, 1));
    return polar(radius + noise * random.normal(), 4 * pi * radius + 2 * pi * arm / 3, arm);
}

ExamplePoint checkerboard(Random& random, double noise) {
    const double x = random.uniform(0, 4);
    const double y = random.uniform(0, 4);
    return jittered({{x - 2, y - 2, 0}, (static_cast<int>(x) + static_cast<int>(y)) % 2}, random, noise);
}

ExamplePoint moons(Random& random, double noise) {
    const int moon = random.below(2);
    ExamplePoint point = polar(1, random.uniform(0, pi), moon);
    if (moon == 1) point.position = {1 - point.position[0], 0.5 - point.position[1], 0};
    return jittered(point, random, noise);
}

ExamplePoint clouds(Random& random, double noise) {
    const int cloud = random.below(2);
    return jittered({{cloud - 0.5, 0, 0}, cloud}, random, noise);
}

ExamplePoint slabs(Random& random, double noise) {
    const int block = random.below(3);
    const int slab = random.below(8);
    ExamplePoint point{{}, slab % 2};
    for (double& coordinate : point.position) coordinate = random.uniform(-1, 1);
    point.position.at(block) = (slab - 3.5) / 4 + noise * random.normal();
    point.position[0] += 2.5 * (block - 1);
    return point;
}

ExamplePoint shells(Random& random, double noise) {
    const int shell = random.below(4);
    const double radius = 1 + 0.15 * shell + noise * random.normal();
    const double height = random.uniform(-1, 1);
    ExamplePoint point = polar(radius * std::sqrt(1 - height * height), random.uniform(0, 2 * pi), shell % 2);
    point.position[2] = radius * height;
    return point;
}

ExamplePoint helices(Random& random, double noise) {
    const int strand = random.below(2);
    const double along = random.uniform(-2, 2);
    const double angle = 0.8 * pi * along + pi * strand;
    const ExamplePoint point{{along, 0.7 * std::cos(angle), 0.7 * std::sin(angle)}, strand};
    return jittered(point, random, noise);
}

ExamplePoint threads(Random& random, double noise) {
    const int ring = random.below(4);
    const int layer = random.below(4);
    ExamplePoint point = polar(0.9 + 0.2 * ring, random.uniform(0, pi), (ring + layer) % 2);
    // The arch stands upright.
    point.position = {point.position[0], 0.2 * (layer - 1.5), point.position[1]};
    return jittered(point, random, noise);
}

constexpr std::array all_examples{
    Example{"lanes", "Lanes run across on the left and up on the right, so no single metric suits both.", 2,
            2, 300, 0.025, lanes_point},
    Example{"rings", "Along a ring distance matters little, and that direction turns with the ring.", 2, 2,
            240, 0.03, rings},
    Example{"fan", "Spokes of three classes spread out, and the metric has to turn with them.", 2, 3, 240,
            0.015, fan},
    Example{"stripes", "All stripes run the same way, so one global metric is enough.", 2, 2, 400, 0.02,
            stripes},
    Example{"spirals", "Three arms wind around each other.", 2, 3, 240, 0.015, spirals},
    Example{"checkerboard", "Each border has its own direction, and the squares have none.", 2, 2, 600, 0.02,
            checkerboard},
    Example{"moons", "The noise is round, so local metrics gain nothing.", 2, 2, 300, 0.2, moons},
    Example{"slabs", "Three blocks, each layered along a different axis.", 3, 2, 1000, 0.025, slabs},
    Example{"shells", "Four nested spheres: only the distance from the centre matters.", 3, 2, 1200, 0.015,
            shells},
    Example{"helices", "Two strands wind around one axis, with a twisted wall between them.", 3, 2, 500, 0.1,
            helices, false},
    Example{"threads",
            "A bundle of threads bends into an arch. The ellipsoids become needles that follow them.", 3, 2,
            400, 0.025, threads},
    Example{"clouds", "Two round clouds of a few points, to follow a vote by eye.", 2, 2, 24, 0.4, clouds,
            false},
};

}  // namespace

std::span<const Example> examples() {
    return all_examples;
}

const Example& find_example(std::string_view name) {
    std::vector<std::string> names;
    for (const Example& example : all_examples) {
        if (example.name == name) return example;
        names.emplace_back(example.name);
    }
    throw InputError(fmt::format("There is no example {}. The examples are {}.", in_quotes(name),
                                 listed(names, names.size())));
}

Dataset generate(const Example& example, int points, double noise, std::uint64_t seed, Stream stream) {
    Dataset data;
    data.schema.label = "label";
    for (int axis = 0; axis < example.dimensions; ++axis) {
        data.schema.features.push_back({std::string(1, static_cast<char>('x' + axis))});
    }
    for (int label = 0; label < example.classes; ++label) {
        data.schema.classes.emplace_back(1, static_cast<char>('a' + label));
    }
    data.values.resize(points, example.dimensions);
    Random random(seed, stream);
    for (int row = 0; row < points; ++row) {
        const ExamplePoint point = example.draw(random, noise);
        std::copy_n(point.position.begin(), example.dimensions, row_data(data.values, row));
        data.labels.push_back(point.label);
        data.row_numbers.push_back(row + 1);
    }
    return data;
}

}  // namespace plml
