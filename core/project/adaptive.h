#pragma once

#include "core/project/project.h"

#include <set>

namespace plml {

/// Turns PCA on where a table has more features than a model may have, or where that saves minutes, and adds
/// a note that says so. With `may_rescale`, pixels also get uniform scaling.
Project with_pca_if_wide(Project project, bool may_rescale);

/// That, an automatic k, and for a small table a balance of its own, with a note. The `given` settings stay.
Project with_adaptive_settings(Project project, const std::set<std::string>& given);

}  // namespace plml
