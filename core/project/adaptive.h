#pragma once

#include "core/project/project.h"

namespace plml {

/// Turns PCA on where a table has more features than a model may have, or where that saves minutes, and adds
/// a note that says so. With `may_rescale`, pixels also get uniform scaling.
Project with_pca_if_wide(Project project, bool may_rescale);

}  // namespace plml
