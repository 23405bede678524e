#include "core/base/control.h"
#include "core/base/text.h"
#include "core/tables/formats/archives.h"
#include "core/tables/formats/arff.h"
#include "core/tables/formats/encoding.h"
#include "core/tables/formats/libsvm.h"
#include "core/tables/formats/unsupported.h"
#include "core/tables/formats/xlsx.h"
#include "core/tables/import/delimited.h"
#include "core/tables/import/table.h"
#include "core/tables/import/table_layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>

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

/// The bytes of the one table in a zip archive, which may also hold its documentation. Throws InputError if
/// there is none, or a choice to make.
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

/// A format of text that its content gives away, and that names its own columns.
struct TextFormat {
    bool (*recognises)(std::string_view text);
    Table (*read)(std::string_view text, const Control& control);
    /// Whether it looks so much like delimited text that a separator given by the user rules it out.
    bool yields_to_separator = false;
};

/// The first one that recognises a text reads it. Any other text is taken to be delimited.
constexpr std::array text_formats{
    TextFormat{.recognises = is_arff, .read = read_arff},
    TextFormat{.recognises = is_libsvm, .read = read_libsvm, .yields_to_separator = true},
};

Table read_text(std::string_view text, const FormatOptions& options, const Control& control) {
    refuse_other_text(text);
    for (const TextFormat& format : text_formats) {
        const bool ruled_out = format.yields_to_separator && options.separator;
        if (!ruled_out && format.recognises(text)) return format.read(text, control);
    }
    return read_delimited(text, options, control);
}

}  // namespace

Table read_table(std::string bytes, const FormatOptions& options, const Control& control) {
    if (is_zip(bytes) && !is_workbook(bytes)) bytes = only_table_in_zip(bytes, control);
    if (is_gzip(bytes)) bytes = gunzip(bytes, control);
    if (is_zip(bytes)) return read_xlsx(bytes, options, lay_out_table, control);
    if (!options.sheet.empty()) throw InputError("This is no workbook, so it has no sheet to choose.");
    refuse_other_binary(bytes);
    const DecodedText decoded = decode_text(std::move(bytes), options.encoding);
    Table table = read_text(decoded.text, options, control);
    table.format.encoding = decoded.encoding;
    table.format.not_missing = options.not_missing;
    append(table.warnings, decoded.warnings);
    return table;
}

}  // namespace plml
