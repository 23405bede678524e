#include "core/evaluate/sweep.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <cmath>

namespace plml {

SweepAxis slider_axis(const SettingSpec& spec, int count) {
    std::vector<double> values;
    const auto [low, high] = spec.slider;
    for (int i = 0; i < count; ++i) {
        const double share = static_cast<double>(i) / (count - 1);
        const double exact =
            spec.logarithmic ? low * std::pow(high / low, share) : std::lerp(low, high, share);
        const double value =
            spec.whole ? std::round(exact) : parse_number(fmt::format("{:.1e}", exact)).value_or(exact);
        if (values.empty() || values.back() != value) values.push_back(value);
    }
    return {&spec, values};
}

Settings Sweep::settings_at(Settings settings, Index row, Index column) const {
    settings = with_value(settings, *down.spec, down.values[row]);
    return across ? with_value(settings, *across->spec, across->values[column]) : settings;
}

Sweep run_sweep(const TrainingSubset& subset, Sweep sweep, const Control& control,
                const std::function<void(const Sweep&)>& on_cell) {
    if (sweep.across && sweep.across->spec == sweep.down.spec)
        throw InputError("Choose two different settings.");
    CrossValidator validator(subset, sweep.base.seed);
    Matrix& accuracies = sweep.accuracies;
    accuracies.setConstant(std::ssize(sweep.down.values), sweep.across ? std::ssize(sweep.across->values) : 1,
                           std::nan(""));
    // The setting of the earlier stage changes more slowly, so that the results of that stage are reused.
    const bool by_rows = !sweep.across || sweep.down.spec->stage <= sweep.across->spec->stage;
    const Index inner = by_rows ? accuracies.cols() : accuracies.rows();
    for (Index cell = 0; cell < accuracies.size(); ++cell) {
        control.report("Cross-validating",
                       static_cast<double>(cell) / static_cast<double>(accuracies.size()));
        const Index row = by_rows ? cell / inner : cell % inner;
        const Index column = by_rows ? cell % inner : cell / inner;
        accuracies(row, column) = validator.score(sweep.settings_at(sweep.base, row, column), control);
        if (on_cell) on_cell(sweep);
    }
    return sweep;
}

}  // namespace plml
