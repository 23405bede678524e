#pragma once

#include "core/project/project.h"

#include <filesystem>

// What leaves the user's hands holds only what it shows.
namespace plml {

/// Names the project's files as seen from `folder`. One that lies elsewhere, or any if there is no folder,
/// keeps just its name, since the way to it would tell of the user's folders.
Project with_paths_from(Project project, const Path& folder = {});
/// The way back, for a project that was read from that folder.
Project with_full_paths(Project project, const Path& folder);

/// For a lesson, answers, a page or a report: without folders, and with only the ids that the user asked for.
Project for_handing_out(Project project);

}  // namespace plml
