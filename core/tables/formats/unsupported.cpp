#include "core/tables/formats/unsupported.h"

#include "core/base/errors.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <array>

namespace plml {

void refuse_format(std::string_view kind) {
    throw InputError(fmt::format("This is {}, not a table that can be read. Use CSV or .xlsx.", kind));
}

void refuse_other_binary(std::string_view bytes) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 19> foreign_formats{
        {{"\x89PNG", "a PNG picture"},
         {"\xff\xd8\xff", "a JPEG picture"},
         {"%PDF-", "a PDF document"},
         {"\xd0\xcf\x11\xe0", "an .xls or password-protected workbook"},
         {"\x93NUMPY", "a NumPy array"},
         {"MATLAB 5.0 MAT", "a MATLAB file"},
         {"MATLAB 7.3 MAT", "a MATLAB file"},
         {"# Created by Octave", "an Octave or MATLAB file"},
         {"ply\n", "a PLY point cloud or mesh"},
         {"ply\r", "a PLY point cloud or mesh"},
         {"# .PCD", "a PCD point cloud"},
         {"ARROW1", "a Feather or Arrow file"},
         {"SQLite format 3", "an SQLite database"},
         {"7z\xbc\xaf", "a 7z archive"},
         {"PAR1\x15", "a Parquet file"},
         {"\x89HDF", "an HDF5 file"},
         {"\xfd\x37zXZ", "an xz archive"},
         {"BZh91AY", "a bzip2 archive"},
         {"\x89PLML", "a project file"}}};
    for (const auto& [signature, kind] : foreign_formats) {
        if (bytes.starts_with(signature)) refuse_format(kind);
    }
}

void refuse_other_text(std::string_view text) {
    const std::string start = ascii_lower(trimmed(text.substr(0, 64)));
    if (start.starts_with("<!doctype") || start.starts_with("<html") || start.starts_with("<?xml")) {
        throw InputError(
            "This is a web page or XML, not a table. If it was downloaded, fetch the raw file instead.");
    }
    if (start.starts_with("{\"") || start.starts_with("[{") || start.starts_with("{\n") ||
        start.starts_with("[\n")) {
        refuse_format("JSON");
    }
}

}  // namespace plml
