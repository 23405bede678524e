#include "app/cli/outputs.h"

#include "core/base/text.h"
#include "core/io/export/tables.h"
#include "core/io/storage/project_file.h"

#include <fmt/format.h>

#include <filesystem>

namespace plml {

namespace {

void require_no_input(const std::string& path, const std::vector<std::string>& inputs) {
    for (const std::string& input : inputs) {
        std::error_code absent;
        if (std::filesystem::is_regular_file(path, absent) &&
            std::filesystem::equivalent(path, input, absent))
            throw InputError(
                fmt::format("Writing {} would replace an input. Choose another name.", printable(path)));
    }
}

}  // namespace

void require_safe_output(const std::string& path, const std::vector<std::string>& inputs) {
    if (path.empty()) return;
    require_no_input(path, inputs);
    require_writable(path);
}

void require_safe_outputs(const CommandArguments& arguments) {
    const OpenRequest& open = arguments.open;
    require_safe_output(arguments.model,
                        {open.path.ends_with(".plml") ? "" : open.path, open.test_path, open.anchors_path});
    const std::vector<std::string> inputs{open.path, open.test_path, open.anchors_path};
    require_safe_output(arguments.report, inputs);
    require_safe_output(arguments.out, inputs);
    require_safe_output(arguments.predictions, inputs);
    if (arguments.export_folder.empty()) return;
    require_writable_folder(arguments.export_folder);
    for (const char* name : model_table_names)
        require_no_input(model_table_path(arguments.export_folder, name), inputs);
}

void write_model_files(const Saved& saved, const CommandArguments& arguments, const Control& control) {
    if (!arguments.model.empty()) save_project(saved, arguments.model, control);
    if (!arguments.export_folder.empty())
        export_model(saved.training->model, *saved.project.data, arguments.export_folder, control);
}

}  // namespace plml
