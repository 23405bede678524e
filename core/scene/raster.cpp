#include "core/scene/raster.h"

#include "core/base/parallel.h"

#include <algorithm>

namespace plml {
namespace {

/// Calls `visit(column, row, labels)` for each sample with another class among its 3 × 3 neighbours, which
/// come by rows.
template <class Visit>
void for_each_border_sample(const RegionGrid& regions, int row, const Visit& visit) {
    const int last = regions.columns() - 1;
    const auto line = [&](int y) {
        return &regions.labels()[Index{std::clamp(y, 0, regions.rows() - 1)} * regions.columns()];
    };
    const std::int16_t* above = line(row - 1);
    const std::int16_t* here = line(row);
    const std::int16_t* below = line(row + 1);
    constexpr int run = 16;
    for (int begin = 0; begin <= last; begin += run) {
        if (begin > 0 && begin + run <= last) {
            int differences = 0;
            for (int x = begin - 1; x <= begin + run; ++x)
                differences |= (above[x] ^ here[begin]) | (here[x] ^ here[begin]) | (below[x] ^ here[begin]);
            if (differences == 0) continue;
        }
        for (int x = begin; x < std::min(begin + run, last + 1); ++x) {
            const int left = std::max(x - 1, 0);
            const int right = std::min(x + 1, last);
            const std::array<int, 9> around{above[left], above[x],    above[right], here[left],  here[x],
                                            here[right], below[left], below[x],     below[right]};
            if (std::ranges::count(around, here[x]) < 9) visit(x, around);
        }
    }
}

constexpr std::array<float, 9> blur{1.F / 16, 2.F / 16, 1.F / 16, 2.F / 16, 4.F / 16,
                                    2.F / 16, 1.F / 16, 2.F / 16, 1.F / 16};

/// 1 right on a border, falling to 0 beside it. A blurred staircase has a smooth ridge.
float border_strength(const std::array<int, 9>& around) {
    float own = 0;
    for (std::size_t i = 0; i < around.size(); ++i) own += around[i] == around[4] ? blur[i] : 0;
    return std::min(1.F, 2.3F * (1 - own));
}

Rgb sample_bilinear(const Raster& field, int device_x, int device_y) {
    const int left = std::min(device_x / field.step, field.width - 1);
    const int top = std::min(device_y / field.step, field.height - 1);
    const auto along = [&](int row) {
        return blend(Rgb::of(field.at(left, row)),
                     Rgb::of(field.at(std::min(left + 1, field.width - 1), row)),
                     static_cast<float>(device_x % field.step) / static_cast<float>(field.step));
    };
    return blend(along(top), along(std::min(top + 1, field.height - 1)),
                 static_cast<float>(device_y % field.step) / static_cast<float>(field.step));
}

Raster raster_like(const RegionGrid& regions) {
    return {regions.columns(), regions.rows(), regions.step(),
            std::vector<std::uint32_t>(regions.labels().size())};
}

}  // namespace

Raster shade_regions(const RegionGrid& regions, const Palette& palette) {
    Raster raster = raster_like(regions);
    std::vector<Rgb> colours;
    std::vector<std::uint32_t> packed;
    // In the dark a tint says little, so each region is edged in its class's own colour.
    std::vector<Rgb> edges;
    for (int label = 0, last = std::ranges::max(regions.labels()); label <= last; ++label) {
        packed.push_back(
            colours.emplace_back(label == gap_label ? palette.paper() : palette.region(label)).packed());
        edges.push_back(palette.dark && label != gap_label ? palette.of_class(label) : palette.muted());
    }
    const float darkening = (regions.step() == 1 ? 0.3F : 0.08F) * (palette.dark ? 2.2F : 1);
    parallel_blocks(raster.height, 64, [&](Index begin, Index end) {
        for (int row = static_cast<int>(begin); row < end; ++row) {
            for (int column = 0; column < raster.width; ++column)
                raster.at(column, row) = packed[regions.at(column, row)];
            for_each_border_sample(regions, row, [&](int column, const std::array<int, 9>& around) {
                Rgb mean;
                for (std::size_t i = 0; i < around.size(); ++i) {
                    const Rgb& colour = colours[around[i]];
                    mean = {mean.red + blur[i] * colour.red, mean.green + blur[i] * colour.green,
                            mean.blue + blur[i] * colour.blue};
                }
                raster.at(column, row) =
                    blend(mean, edges[around[4]], darkening * border_strength(around)).packed();
            });
        }
    });
    return raster;
}

Raster outline_regions(const RegionGrid& regions, const Raster& field, const Palette& palette) {
    Raster raster = raster_like(regions);
    parallel_blocks(raster.height, 32, [&](Index begin, Index end) {
        for (int row = static_cast<int>(begin); row < end; ++row) {
            for (int column = 0; column < raster.width; ++column)
                raster.at(column, row) =
                    sample_bilinear(field, column * raster.step, row * raster.step).packed();
            for_each_border_sample(regions, row, [&](int column, const std::array<int, 9>& around) {
                raster.at(column, row) =
                    blend(Rgb::of(raster.at(column, row)), palette.ink(), 0.55F * border_strength(around))
                        .packed();
            });
        }
    });
    return raster;
}

void hatch_differences(const RegionGrid& first, const RegionGrid& second, const Palette& palette,
                       double pixel_ratio, Raster& raster) {
    const int period = std::max(2, static_cast<int>(5 * pixel_ratio) / raster.step);
    // One grid may be finer than the other. They are compared where both have samples.
    const int common_step = std::max(first.step(), second.step());
    const auto label = [&](const RegionGrid& grid, int column, int row) {
        const auto sample = [&](int at, int count) {
            return std::min(at * raster.step / common_step * common_step / grid.step(), count - 1);
        };
        return grid.at(sample(column, grid.columns()), sample(row, grid.rows()));
    };
    const bool same_steps = first.step() == raster.step && second.step() == raster.step;
    for (int row = 0; row < raster.height; ++row) {
        for (int column = 0; column < raster.width; ++column) {
            if (same_steps ? first.at(column, row) == second.at(column, row)
                           : label(first, column, row) == label(second, column, row))
                continue;
            const bool on_stripe = (column + row) % period * 5 < period * 2;
            raster.at(column, row) =
                blend(Rgb::of(raster.at(column, row)), palette.highlight(), on_stripe ? 0.55F : 0.12F)
                    .packed();
        }
    }
}

void fade_by_mask(const Raster& mask, const Palette& palette, Raster& raster) {
    parallel_blocks(raster.height, 32, [&](Index begin, Index end) {
        for (int row = static_cast<int>(begin); row < end; ++row) {
            for (int column = 0; column < raster.width; ++column) {
                const float kept = sample_bilinear(mask, column * raster.step, row * raster.step).red;
                raster.at(column, row) =
                    blend(palette.paper(), Rgb::of(raster.at(column, row)), kept).packed();
            }
        }
    });
}

float mask_at(const Raster& mask, double x, double y) {
    return sample_bilinear(mask, static_cast<int>(std::clamp(x, 0.0, 1e6)),
                           static_cast<int>(std::clamp(y, 0.0, 1e6)))
        .red;
}

}  // namespace plml
