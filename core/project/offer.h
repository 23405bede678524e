#pragma once

#include "core/project/read_options.h"

namespace plml {

/// A doubt about how a table was read, and the other way to read it.
struct Offer {
    enum class Cure {
        take_as_label,
        cut_in_three,
        leave_out,
        use_as_feature,
        treat_as_missing,
        keep_as_value
    };

    std::string doubt;
    Cure cure = Cure::take_as_label;
    /// The columns or the values that it is about.
    std::vector<std::string> subjects;
};

ReadOptions with_cure(ReadOptions options, const Offer& offer);

}  // namespace plml
