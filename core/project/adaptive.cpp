#include "core/project/adaptive.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace plml {

Project with_pca_if_wide(Project project, bool may_rescale) {
    // Training takes time in proportion to rows × dimensions².
    constexpr double affordable_work = 1e8;
    const auto rows = static_cast<double>(project.training_rows().size());
    const Index features = project.data->dimensions();
    const bool needed = features > limits::model_dimensions;
    const double affordable = std::sqrt(affordable_work / std::max(rows, 1.0));
    const double components = std::clamp(10 * std::floor(affordable / 10), 50.0, 100.0);
    const bool pays = static_cast<double>(features) > std::min(250.0, 1.5 * std::max(affordable, components));
    if (project.settings.pca != 0 || !(needed || pays)) return project;

    project.settings.pca = std::clamp(rows - 1, 1.0, components);
    std::string note = fmt::format("PCA reduces the features to {}, {}.",
                                   counted(static_cast<int>(project.settings.pca), "component"),
                                   needed ? "since a model cannot have so many" : "which trains far sooner");
    // Standard scaling would let the pixels that are seldom inked fill the components with noise.
    if (may_rescale && guess_image_shape(*project.data)) {
        project.settings.scale = Scaling::uniform;
        note += " They look like pixels, and so all are scaled alike.";
    }
    project.source.notes.push_back(note);
    return project;
}

Project with_adaptive_settings(Project project, const std::set<std::string>& given) {
    constexpr Index few_rows = 2000;
    if (!given.contains("pca")) project = with_pca_if_wide(std::move(project), !given.contains("scale"));
    Settings& settings = project.settings;
    if (!given.contains("k")) settings.k = 0;
    if (project.data->size() > few_rows) return project;
    // Metrics that are freer, and a higher floor, which keeps their regions from becoming slivers.
    std::vector<std::string> chosen;
    if (!given.contains("alpha1-factor") && !given.contains("alpha1"))
        chosen.push_back(fmt::format("regularisation {}", settings.alpha1_factor = 0.1));
    if (!given.contains("floor")) chosen.push_back(fmt::format("floor {}", settings.floor = 0.2));
    if (!chosen.empty())
        project.source.notes.push_back(fmt::format("Chose {} for so few rows.", listed(chosen)));
    return project;
}

}  // namespace plml
