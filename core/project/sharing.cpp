#include "core/project/sharing.h"

namespace plml {

Project with_paths_from(Project project, const Path& folder) {
    for (Path* path : {&project.source.path, &project.source.test_path}) {
        const Path way = path->lexically_relative(folder);
        const bool is_inside = !folder.empty() && !way.empty() && *way.begin() != "..";
        *path = is_inside ? way : path->filename();
    }
    return project;
}

Project with_full_paths(Project project, const Path& folder) {
    for (Path* path : {&project.source.path, &project.source.test_path}) {
        if (!path->empty()) *path = (folder / *path).lexically_normal();
    }
    return project;
}

Project for_handing_out(Project project) {
    std::vector<IdColumn> own(project.data->id_columns().begin(), project.data->id_columns().end());
    std::erase_if(own, [](const IdColumn& column) { return !column.asked_for; });
    const auto is_private = [&](const std::string& name) {
        return std::ranges::count(own, name, &IdColumn::name) == 0;
    };
    for (std::shared_ptr<const Dataset>* table : {&project.data, &project.test}) {
        if (!*table || !(*table)->ids) continue;
        Dataset data = **table;
        std::vector<IdColumn> ids = *data.ids;
        std::erase_if(ids, [&](const IdColumn& column) { return is_private(column.name); });
        std::erase_if(data.schema.id_columns, is_private);
        data.ids = ids.empty() ? nullptr : std::make_shared<std::vector<IdColumn>>(std::move(ids));
        *table = std::make_shared<Dataset>(std::move(data));
    }
    project.source.path = project.source.test_path = "";
    return project;
}

}  // namespace plml
