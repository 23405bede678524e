#pragma once

#include "core/data/random.h"

#include <fmt/format.h>

#include <array>

namespace plml::test {

/// A made-up table with ids, names, a category, gaps and a rare class, which `marker` gives away in part.
inline std::string patients_csv(int rows, std::uint64_t seed) {
    Random random(seed, Stream::sampling);
    std::string text = "patient_id,name,age,marker,ward,outcome\n";
    for (int row = 1; row <= rows; ++row) {
        const bool ill = row % 10 == 0;
        const std::string age = row % 13 == 0 ? "" : std::to_string(20 + random.below(60));
        const double marker = random.normal() + (ill ? 2.5 : 0);
        text += fmt::format("P{:04},{},{},{:.4f},{},{}\n", row,
                            row == 1 ? "=1+1" : fmt::format("Person {}", row), age, marker,
                            std::array{"north", "east", "west"}.at(random.below(3)), ill ? "ill" : "well");
    }
    return text;
}

}  // namespace plml::test
