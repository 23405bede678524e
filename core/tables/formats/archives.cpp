#include "core/base/system.h"
#include "core/base/text.h"
#include "core/tables/formats/readers.h"

#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>

#include <algorithm>
#include <memory>

namespace plml {

namespace {

constexpr std::size_t chunk_bytes = std::size_t{4} << 20;

constexpr const char* damaged_zip = "The workbook or zip archive is damaged or incomplete.";

[[noreturn]] void refuse_expansion() {
    throw InputError("The file expands to more than the limit of 4 GiB.");
}

/// Sees from the first megabytes that a text will break a limit, which spares expanding all of it.
void refuse_early(std::string_view chunk, std::int64_t& lines) {
    const auto line_ends = std::max(std::ranges::count(chunk, '\n'), std::ranges::count(chunk, '\r'));
    // Twice the limit, since some lines may be empty or part of a quoted cell.
    lines += line_ends;
    if (lines > 2 * limits::rows) refuse_row_count();
    if (line_ends > 0 || chunk.size() < chunk_bytes) return;
    const auto separators = std::ranges::count_if(
        chunk, [](char c) { return c == ',' || c == ';' || c == '\t' || c == '|' || c == ' '; });
    if (separators == 0) refuse_cell_size(lines + 1);
    if (separators > 10 * limits::columns) refuse_column_count(lines + 1);
}

using ZipReader = std::unique_ptr<archive, int (*)(archive*)>;

/// Null after the last member.
archive_entry* next_member(const ZipReader& reader) {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(reader.get(), &entry);
    if (status < ARCHIVE_WARN) throw InputError(damaged_zip);
    return status == ARCHIVE_EOF ? nullptr : entry;
}

/// By zlib, since libarchive skips gzip's checksums. A file may have several members, and zeros at its end.
void inflate_chunks(std::string_view bytes, const Control& control,
                    const std::function<void(std::string_view)>& take) {
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data())),
                    .avail_in = static_cast<uInt>(bytes.size())};
    if (inflateInit2(&stream, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, inflateEnd);
    std::string chunk(std::min(chunk_bytes, 1024 * bytes.size()), '\0');
    for (int status = Z_OK; status == Z_OK;) {
        control.check();
        control.report("Decompressing", 1 - stream.avail_in / static_cast<double>(bytes.size()));
        stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
        stream.avail_out = static_cast<uInt>(chunk.size());
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            throw InputError("The gzip file is damaged or incomplete.");
        take(std::string_view(chunk).substr(0, chunk.size() - stream.avail_out));
        if (status == Z_STREAM_END &&
            bytes.find_first_not_of('\0', bytes.size() - stream.avail_in) != std::string_view::npos)
            status = inflateReset(&stream);
    }
}

ZipReader zip_reader(std::string_view bytes) {
    // libarchive looks for the directory's 22-byte end record only near the end, so any padding must go.
    if (const std::size_t record = bytes.rfind("PK\x05\x06"); record != std::string_view::npos)
        bytes = bytes.substr(0, record + 22);
    ZipReader reader(archive_read_new(), archive_read_free);
    if (!reader) throw std::bad_alloc();
    archive_read_support_format_zip_seekable(reader.get());
    if (archive_read_open_memory2(reader.get(), bytes.data(), bytes.size(), 1 << 16) != ARCHIVE_OK)
        throw InputError(damaged_zip);
    return reader;
}

/// libarchive gives no path if the locale cannot hold its letters.
std::string member_path(archive_entry* entry, std::size_t place) {
    const char* path = archive_entry_pathname(entry);
    if (path) return path;
    return "member " + std::to_string(place + 1) + (archive_entry_filetype(entry) == AE_IFDIR ? "/" : "");
}

}  // namespace

std::string gunzip(std::string_view bytes, const Control& control) {
    // Past this size the text is only measured, and kept in a second pass if it is within the limit.
    constexpr std::int64_t kept_on_trust = std::int64_t{256} << 20;
    std::string text;
    std::int64_t size = 0;
    std::int64_t lines = 0;
    inflate_chunks(bytes, control, [&](std::string_view chunk) {
        refuse_early(chunk, lines);
        size += std::ssize(chunk);
        if (size > limits::file_bytes) refuse_expansion();
        if (size <= kept_on_trust) text += chunk;
    });
    if (size > kept_on_trust) {
        require_memory(static_cast<double>(size), "Decompressing the file");
        text.clear();
        text.reserve(size);
        inflate_chunks(bytes, control, [&](std::string_view chunk) { text += chunk; });
    }

    return text;
}

std::vector<std::string> zip_members(std::string_view bytes) {
    const ZipReader reader = zip_reader(bytes);
    std::vector<std::string> paths;
    while (archive_entry* entry = next_member(reader)) paths.push_back(member_path(entry, paths.size()));
    return paths;
}

std::optional<std::string> read_zip_member(std::string_view bytes, std::string_view name,
                                           const Control& control) {
    const ZipReader reader = zip_reader(bytes);
    for (std::size_t place = 0; archive_entry* entry = next_member(reader); ++place) {
        if (ascii_lower(member_path(entry, place)) != ascii_lower(name)) continue;
        if (archive_entry_is_encrypted(entry))
            throw InputError("The zip archive needs a password. Unpack it first.");
        const std::int64_t declared = archive_entry_size(entry);
        if (declared > limits::file_bytes) refuse_expansion();
        require_memory(static_cast<double>(declared), "Decompressing the file");
        std::string content;
        std::string chunk(1 << 16, '\0');
        while (const la_ssize_t count = archive_read_data(reader.get(), chunk.data(), chunk.size())) {
            if (count < 0 || std::ssize(content) + count > declared) throw InputError(damaged_zip);
            control.check();
            content.append(chunk, 0, count);
        }
        return content;
    }
    return std::nullopt;
}

}  // namespace plml
