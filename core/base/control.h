#pragma once

#include "core/base/errors.h"

#include <chrono>
#include <functional>
#include <string_view>
#include <vector>

namespace plml {

/// How long work hears that it should stop and says how far it is. Both are called from any thread.
struct Control {
    std::function<bool()> should_stop;
    std::function<void(std::string_view activity, double fraction)> on_progress;

    bool stopped() const { return should_stop && should_stop(); }

    void check() const {
        if (stopped()) throw Cancelled();
    }

    void report(std::string_view activity, double fraction) const {
        if (on_progress) on_progress(activity, fraction);
    }

    /// For a small part of some larger work, which reports its own progress.
    Control silent() const { return {should_stop, {}}; }
};

/// Fresh memory takes long to fill, so a large vector is made in steps that listen for a cancel.
template <class Value>
std::vector<Value> default_values(std::size_t count, const Control& control) {
    constexpr std::size_t step = 1 << 18;
    std::vector<Value> values;
    values.reserve(count);
    for (std::size_t size = step; size < count; size += step) {
        values.resize(size);
        control.check();
    }
    values.resize(count);
    return values;
}

class Stopwatch {
public:
    double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

    /// The time so far; the watch starts again.
    double lap() {
        const double elapsed = seconds();
        start_ = Clock::now();
        return elapsed;
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

}  // namespace plml
