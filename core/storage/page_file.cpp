#include "core/storage/page_file.h"

#include "core/base/text.h"
#include "core/storage/project_file.h"

#include <fmt/format.h>

namespace plml {

void require_fits_a_page(const Project& project) {
    const Index numbers = project.data->values.size() + (project.test ? project.test->values.size() : 0);
    if (numbers > limits::page_numbers)
        throw InputError(fmt::format(
            "A web page holds at most {} numbers, and this table has {}. The desktop program opens it.",
            grouped(limits::page_numbers), grouped(numbers)));
}

Json project_start(const ProjectFile& saved) {
    require_fits_a_page(saved.project);
    return {{"project", project_as_base64(saved)}};
}

std::string filled_page(std::string compiled, const Json& start) {
    constexpr std::string_view slot = R"(id="start">)";
    // Without a "<", no text in the data can end its element.
    compiled.insert(compiled.find(slot) + slot.size(), joined(split(json_text(start), '<'), "\\u003c"));
    return compiled;
}

}  // namespace plml
