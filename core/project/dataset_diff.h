#pragma once

#include "core/data/dataset.h"

#include <memory>

namespace plml {

/// The way from one data set to another. It keeps only the rows that differ.
class DatasetDiff {
public:
    using Shared = std::shared_ptr<const Dataset>;

    /// Either may be null.
    DatasetDiff(const Shared& from, const Shared& to);

    /// `from` must hold what it held then. If the target is still in use elsewhere, that very object comes
    /// back, since projects are compared by the identity of their data.
    Shared apply(const Shared& from) const;

    std::size_t bytes() const;

private:
    /// Consecutive rows of the target, which are consecutive in `from` or else in `kept_`.
    struct Run {
        int first;
        int count;
        bool kept;
    };

    bool same_ = false;
    std::weak_ptr<const Dataset> target_;
    /// The rows that differ, with the target's schema. If there are no runs, it is the whole target.
    Shared kept_;
    std::vector<Run> runs_;
};

}  // namespace plml
