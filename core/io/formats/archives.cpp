#include "core/io/formats/archives.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/io/formats/cells.h"

#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>

#include <QtEndian>
#include <algorithm>
#include <memory>

namespace plml {

namespace {

constexpr std::size_t chunk_bytes = std::size_t{4} << 20;
constexpr const char* damaged_gzip = "The gzip file is damaged or incomplete.";
constexpr const char* damaged_zip = "The workbook or zip archive is damaged or incomplete.";

[[noreturn]] void refuse_expansion() {
    throw InputError("The file expands to more than the limit of 4 GiB.");
}

/// Sees from the first megabytes that a text will break a limit, which spares expanding all of it.
class EarlyRefusal {
public:
    void see(std::string_view chunk) {
        const auto line_ends = std::max(std::ranges::count(chunk, '\n'), std::ranges::count(chunk, '\r'));
        // Twice the limit, since some lines may be empty or part of a quoted cell.
        lines_ += line_ends;
        if (lines_ > 2 * limits::rows) refuse_row_count();
        if (line_ends > 0 || chunk.size() < chunk_bytes) return;
        const auto separators = std::ranges::count_if(
            chunk, [](char c) { return c == ',' || c == ';' || c == '\t' || c == '|' || c == ' '; });
        if (separators == 0) refuse_cell_size(lines_ + 1);
        if (separators > 10 * limits::columns) refuse_column_count(lines_ + 1);
    }

private:
    std::int64_t lines_ = 0;
};

/// One pass through an archive in memory.
class ArchiveReader {
public:
    using Enable = int (*)(archive*);

    ArchiveReader(std::string_view bytes, std::initializer_list<Enable> formats, const char* damaged)
        : size_(bytes.size()), damaged_(damaged) {
        if (!archive_) throw std::bad_alloc();
        for (const Enable enable : formats) enable(archive_.get());
        if (archive_read_open_memory2(archive_.get(), bytes.data(), bytes.size(), 1 << 16) != ARCHIVE_OK)
            throw InputError(damaged_);
    }

    /// Null after the last member.
    archive_entry* next_member() {
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(archive_.get(), &entry);
        if (status < ARCHIVE_WARN) throw InputError(damaged_);
        return status == ARCHIVE_EOF ? nullptr : entry;
    }

    /// Hands over the current member in chunks, up to the limit on a file's size.
    void read_member(const Control& control, const std::function<void(std::string_view)>& take) {
        std::int64_t room = limits::file_bytes;
        std::string chunk(std::min(chunk_bytes, 1024 * size_), '\0');
        while (const la_ssize_t count = archive_read_data(archive_.get(), chunk.data(), chunk.size())) {
            if (count < 0) throw InputError(damaged_);
            control.check();
            control.report("Decompressing", static_cast<double>(archive_filter_bytes(archive_.get(), -1)) /
                                                static_cast<double>(size_));
            room -= count;
            if (room < 0) refuse_expansion();
            take(std::string_view(chunk).substr(0, count));
        }
    }

private:
    std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
    std::size_t size_;
    const char* damaged_;
};

void inflate_chunks(std::string_view bytes, const Control& control,
                    const std::function<void(std::string_view)>& take) {
    ArchiveReader reader(bytes,
                         {archive_read_support_filter_gzip, archive_read_support_format_raw,
                          archive_read_support_format_empty},
                         damaged_gzip);
    if (reader.next_member()) reader.read_member(control, take);
}

/// libarchive skips gzip's checksums, so a damaged file could be read as other numbers. Each member of the
/// file ends with the CRC-32 and the size of its text, before the next member or any final zeros.
void require_gzip_checksums(std::string_view bytes, std::string_view text) {
    constexpr std::size_t trailer_bytes = 8;
    std::size_t checked = 0;
    const auto take_member_ending_at = [&](std::size_t end) {
        if (end < trailer_bytes) return;
        const auto checksum = qFromLittleEndian<quint32>(&bytes[end - trailer_bytes]);
        const auto size = qFromLittleEndian<quint32>(&bytes[end - trailer_bytes / 2]);
        if (size > text.size() || checksum != crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), size))
            return;
        text.remove_prefix(size);
        checked = end;
    };
    for (std::size_t end = 0; (end = bytes.find("\x1f\x8b\x08", end + 1)) != std::string_view::npos;)
        take_member_ending_at(end);
    const std::size_t filled = bytes.find_last_not_of('\0') + 1;
    // An empty last member ends in one zero more than its trailer has.
    for (std::size_t end = filled; end <= std::min(filled + trailer_bytes + 1, bytes.size()); ++end)
        take_member_ending_at(end);
    // libarchive also takes a damaged header of a later member for the end of the file.
    if (!text.empty() || checked < filled) throw InputError(damaged_gzip);
}

ArchiveReader zip_reader(std::string_view bytes) {
    // libarchive looks for the directory's 22-byte end record only near the end, so any padding must go.
    if (const std::size_t record = bytes.rfind("PK\x05\x06"); record != std::string_view::npos)
        bytes = bytes.substr(0, record + 22);
    return {bytes, {archive_read_support_format_zip_seekable}, damaged_zip};
}

/// libarchive gives no path if the locale cannot hold its letters.
std::string member_path(archive_entry* entry, std::size_t place) {
    const char* path = archive_entry_pathname(entry);
    if (path) return path;
    return "member " + std::to_string(place + 1) + (archive_entry_filetype(entry) == AE_IFDIR ? "/" : "");
}

}  // namespace

bool is_gzip(std::string_view bytes) {
    return bytes.starts_with("\x1f\x8b");
}

std::string gunzip(std::string_view bytes, const Control& control) {
    // Past this size the text is only measured, and kept in a second pass if it is within the limit.
    constexpr std::int64_t kept_on_trust = std::int64_t{256} << 20;
    std::string text;
    std::int64_t size = 0;
    EarlyRefusal refusal;
    inflate_chunks(bytes, control, [&](std::string_view chunk) {
        refusal.see(chunk);
        size += std::ssize(chunk);
        if (size <= kept_on_trust) text += chunk;
    });
    if (size > kept_on_trust) {
        require_memory(static_cast<double>(size), "Decompressing the file");
        text.clear();
        text.reserve(size);
        inflate_chunks(bytes, control, [&](std::string_view chunk) { text += chunk; });
    }
    require_gzip_checksums(bytes, text);
    return text;
}

bool is_zip(std::string_view bytes) {
    return bytes.starts_with("PK\x03\x04");
}

std::vector<std::string> zip_members(std::string_view bytes) {
    ArchiveReader reader = zip_reader(bytes);
    std::vector<std::string> paths;
    while (archive_entry* entry = reader.next_member()) paths.push_back(member_path(entry, paths.size()));
    return paths;
}

std::optional<std::string> read_zip_member(std::string_view bytes, std::string_view name,
                                           const Control& control) {
    ArchiveReader reader = zip_reader(bytes);
    for (std::size_t place = 0; archive_entry* entry = reader.next_member(); ++place) {
        if (ascii_lower(member_path(entry, place)) != ascii_lower(name)) continue;
        if (archive_entry_is_encrypted(entry))
            throw InputError("The zip archive needs a password. Unpack it first.");
        const std::int64_t declared = archive_entry_size(entry);
        if (declared > limits::file_bytes) refuse_expansion();
        require_memory(static_cast<double>(declared), "Decompressing the file");
        std::string content;
        reader.read_member(control, [&](std::string_view chunk) {
            content += chunk;
            if (std::ssize(content) > declared) throw InputError(damaged_zip);
        });
        return content;
    }
    return std::nullopt;
}

}  // namespace plml
