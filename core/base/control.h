#pragma once

#include "core/base/errors.h"

#include <functional>
#include <string_view>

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

}  // namespace plml
