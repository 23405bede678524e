#pragma once

#include "core/evaluate/cross_validator.h"

namespace plml {

/// One setting, and the values to try for it.
struct SweepAxis {
    const SettingSpec* spec = nullptr;
    std::vector<double> values;
};

/// How many values a slider's curve has.
inline constexpr int curve_values = 11;

/// About `count` values, spread over the range of the setting's slider.
SweepAxis slider_axis(const SettingSpec& spec, int count);

/// The cross-validated score, by default accuracy, over the values of one setting, or of two.
struct Sweep {
    Settings base;
    SweepAxis down;
    std::optional<SweepAxis> across;
    /// A row for each value of `down`, and a column for each of `across`. NaN until it is measured.
    Matrix accuracies;

    Settings settings_at(Settings settings, Index row, Index column) const;
};

/// Fills in the accuracies, on the same folds for all, and tells `on_cell` after each one.
Sweep run_sweep(const TrainingSubset& subset, Sweep sweep, const Control& control = {},
                const std::function<void(const Sweep& so_far)>& on_cell = {});

}  // namespace plml
