#include "core/base/text.h"
#include "core/tables/formats/readers.h"
#include "core/tables/import/cell_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace plml {
namespace {

// Files that people often open by mistake. Both throw an InputError that says what the file is.

void refuse_other_binary(std::string_view bytes) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 21> foreign_formats{
        {{"\x89PNG", "a PNG picture"},
         {"\xff\xd8\xff", "a JPEG picture"},
         {"%PDF-", "a PDF document"},
         {"\xd0\xcf\x11\xe0", "an .xls or password-protected workbook"},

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
         {"%%MatrixMarket", "a Matrix Market file"},
         {"\x80\x04\x95", "a Python pickle"},
         {"\x80\x05\x95", "a Python pickle"},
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
    if (start.starts_with("version https://git-lfs"))
        throw InputError(
            "This is a Git LFS pointer, and not the file that it stands for. Fetch that with 'git lfs "
            "pull'.");
    if (start.starts_with("{\"") || start.starts_with("[{") || start.starts_with("{\n") ||
        start.starts_with("[\n")) {
        refuse_format("JSON");
    }
}

constexpr const char* fallback_encoding = "Windows-1252";

std::string default_encoding(std::string_view bytes) {
    using namespace std::string_view_literals;
    constexpr std::array<std::pair<std::string_view, const char*>, 5> marks{{{"\xef\xbb\xbf", "UTF-8"},
                                                                             {"\xff\xfe\0\0"sv, "UTF-32LE"},
                                                                             {"\0\0\xfe\xff"sv, "UTF-32BE"},
                                                                             {"\xff\xfe", "UTF-16LE"},
                                                                             {"\xfe\xff", "UTF-16BE"}}};
    for (const auto& [mark, name] : marks) {
        if (bytes.starts_with(mark)) return name;
    }
    // In UTF-16 without a mark, the high bytes of digits and separators are 0.
    const std::string_view start = bytes.substr(0, 4096);
    std::array<std::size_t, 2> zeros{};
    for (std::size_t i = 0; i < start.size(); ++i) zeros[i % 2] += start[i] == '\0';
    if (std::ranges::max(zeros) > start.size() / 4) return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
    return is_utf8(bytes) ? "UTF-8" : fallback_encoding;
}

bool looks_binary(std::string_view bytes) {
    const std::string_view start = bytes.substr(0, 8192);
    const auto controls =
        std::ranges::count_if(start, [](unsigned char c) { return c < '\t' || (c > '\r' && c < 0x1a); });
    return bytes.find('\0') != std::string_view::npos || controls > 1 + std::ssize(start) / 100;
}

/// UTF-8, without a byte order mark.  Throws InputError if the bytes are
/// no text.
std::string decode_text(std::string bytes, const std::string& encoding) {
    // A large table would take three times its size on the way through a QString.
    const bool as_it_is = encoding == "UTF-8" && is_utf8(bytes);
    std::string text = as_it_is ? std::move(bytes) : to_utf8(bytes, encoding);
    constexpr std::string_view byte_order_mark = "\ufeff";
    while (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    if (text.ends_with(dos_end_of_file)) text.pop_back();
    if (looks_binary(text)) throw InputError("This is a binary or damaged file, not a table of text.");
    return text;
}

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
    if (std::ranges::any_of(paths, [](const std::string& path) { return path.ends_with("/data.pkl"); }))
        refuse_format("a PyTorch file");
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

Table read_any(std::string bytes, const FormatOptions& options, const Control& control) {
    constexpr std::string_view zip_signature = "PK\x03\x04";
    constexpr std::string_view gzip_signature = "\x1f\x8b";
    if (bytes.starts_with(zip_signature) && !is_workbook(bytes)) {
        if (std::ranges::any_of(zip_members(bytes),
                                [](const std::string& path) { return path.ends_with(".npy"); }))
            return read_npz(bytes, options.sheet, control);
        bytes = only_table_in_zip(bytes, control);
    }
    if (bytes.starts_with(gzip_signature)) bytes = gunzip(bytes, control);
    if (bytes.starts_with(zip_signature)) return read_xlsx(bytes, options, control);
    if (!options.sheet.empty()) throw InputError("This is no workbook, so it has no sheet to choose.");
    if (bytes.starts_with(npy_signature)) return read_npy(std::move(bytes));
    refuse_other_binary(bytes);
    const std::string encoding = options.encoding.empty() ? default_encoding(bytes) : options.encoding;
    const bool falls_back = options.encoding.empty() && encoding == fallback_encoding;
    const int foreign_line = falls_back ? first_line_not_in_utf8(bytes) : 0;
    Table table = read_text(decode_text(std::move(bytes), encoding), options, control);
    table.format.encoding = encoding;
    if (falls_back)
        table.warnings.push_back(
            {fmt::format("The text is not Unicode, first on line {}, so all of it was read as {}. If letters "
                         "look wrong, mend that line or choose the encoding.",
                         foreign_line, encoding),
             {"encoding"}});
    return table;
}

}  // namespace

int first_line_not_in_utf8(std::string_view bytes) {
    int line = 1;
    while (!bytes.empty() && is_utf8(take_line(bytes))) ++line;
    return line;
}

Table read_table(std::string bytes, const FormatOptions& options, const Control& control) {
    Table table = read_any(std::move(bytes), options, control);
    table.format.not_missing = options.not_missing;
    expand_vectors(table, control);
    return table;
}

}  // namespace plml
