#include "core/io/formats/zipped_table.h"

#include "core/base/text.h"
#include "core/io/formats/archives.h"
#include "core/io/formats/unsupported.h"

#include <fmt/format.h>

#include <algorithm>

namespace plml {

namespace {

bool ends_with_any(const std::string& path, std::initializer_list<std::string_view> endings) {
    return std::ranges::any_of(endings, [&](auto ending) { return ascii_lower(path).ends_with(ending); });
}

/// Folders, what file managers add, and what is written about a data set.
bool is_no_table(const std::string& path) {
    const std::string name = ascii_lower(path.substr(path.rfind('/') + 1));
    return name.empty() || name.starts_with('.') || path.starts_with("__MACOSX/") ||
           name.starts_with("readme") || name.starts_with("licen") || name == "index" ||
           ends_with_any(name, {".names", ".md", ".pdf", ".doc", ".docx", ".html", ".json", ".png", ".jpg"});
}

}  // namespace

std::string only_table_in_zip(std::string_view bytes, const Control& control) {
    std::vector<std::string> paths = zip_members(bytes);
    if (std::ranges::count(paths, "content.xml") > 0) refuse_format("an OpenDocument file, such as .ods");
    std::erase_if(paths, is_no_table);
    if (paths.empty()) throw InputError("This zip archive holds no table.");
    if (ends_with_any(paths.front(), {".npy"})) refuse_format("an archive of NumPy arrays");
    if (paths.size() > 1)
        throw InputError(fmt::format("This zip archive holds several files: {}. Unpack it, and open one.",
                                     listed_in_quotes(paths)));
    return read_zip_member(bytes, paths.front(), control).value_or("");
}

}  // namespace plml
