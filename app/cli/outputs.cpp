#include "app/cli/outputs.h"

#include "core/storage/project_file.h"
#include "core/tables/export/csv.h"

namespace plml {

void require_safe_output(const Path& path, const std::vector<Path>& inputs) {
    require_separate({path}, inputs);
    require_writable(path);
}

void require_safe_outputs(const CommandArguments& arguments) {
    const OpenRequest& open = arguments.open;
    std::vector<Path> outputs{arguments.report, arguments.out, arguments.predictions};
    for (const char* name : model_table_names) {
        if (!arguments.export_folder.empty())
            outputs.push_back(model_table_path(arguments.export_folder, name));
    }
    require_separate(outputs, {open.path});
    outputs.push_back(arguments.model);
    outputs.push_back(arguments.export_folder);
    require_separate(
        outputs, {open.path.extension() == ".plml" ? Path() : open.path, open.test_path, open.anchors_path});
    for (const Path& path : {arguments.model, arguments.report, arguments.out, arguments.predictions}) {
        if (!path.empty()) require_writable(path);
    }
    if (!arguments.export_folder.empty()) require_writable_folder(arguments.export_folder);
}

void write_model_files(const ProjectFile& saved, const CommandArguments& arguments, const Control& control) {
    if (!arguments.model.empty()) save_project(saved, arguments.model, control);
    if (!arguments.export_folder.empty())
        export_model(saved.training->model, *saved.project.data, arguments.export_folder, control);
}

}  // namespace plml
