#include "core/io/formats/archives.h"

#define ZLIB_CONST
#include "core/base/limits.h"
#include "core/io/formats/cells.h"

#include <minizip/unzip.h>
#include <zlib.h>

#include <algorithm>

namespace plml {
namespace {

constexpr std::size_t chunk_bytes = std::size_t{4} << 20;
constexpr const char* damaged_workbook = "The workbook is damaged or incomplete.";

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

void inflate_chunks(std::string_view bytes, const Control& control,
                    const std::function<void(std::string_view)>& take) {
    z_stream stream{};
    if (inflateInit2(&stream, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
    std::string chunk(std::min(chunk_bytes, 1024 * bytes.size()), '\0');
    for (std::string_view rest = bytes;;) {
        control.check();
        control.report("Decompressing",
                       1 - static_cast<double>(rest.size()) / static_cast<double>(bytes.size()));
        const auto offered = static_cast<uInt>(std::min(rest.size(), chunk_bytes));
        stream.next_in = reinterpret_cast<const Bytef*>(rest.data());
        stream.avail_in = offered;
        stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
        stream.avail_out = static_cast<uInt>(chunk.size());
        const int status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            throw InputError("The gzip file is damaged or incomplete.");
        rest.remove_prefix(offered - stream.avail_in);
        take(std::string_view(chunk).substr(0, chunk.size() - stream.avail_out));
        if (status != Z_STREAM_END) continue;
        if (rest.find_first_not_of('\0') == std::string_view::npos) return;
        inflateReset(&stream);
    }
}

ZipArchive::Cursor& cursor_of(void* stream) {
    return *static_cast<ZipArchive::Cursor*>(stream);
}

zlib_filefunc64_def reading_from(ZipArchive::Cursor& source) {
    zlib_filefunc64_def calls{};
    calls.opaque = &source;
    calls.zopen64_file = [](void* opaque, const void*, int) { return opaque; };
    calls.zread_file = [](void*, void* stream, void* buffer, uLong size) -> uLong {
        ZipArchive::Cursor& cursor = cursor_of(stream);
        const std::size_t count = cursor.bytes.copy(static_cast<char*>(buffer), size, cursor.position);
        cursor.position += count;
        return count;
    };
    calls.ztell64_file = [](void*, void* stream) -> ZPOS64_T { return cursor_of(stream).position; };
    calls.zseek64_file = [](void*, void* stream, ZPOS64_T offset, int origin) -> long {
        ZipArchive::Cursor& cursor = cursor_of(stream);
        if (origin == ZLIB_FILEFUNC_SEEK_CUR) offset += cursor.position;
        if (origin == ZLIB_FILEFUNC_SEEK_END) offset += cursor.bytes.size();
        if (offset > cursor.bytes.size()) return -1;
        cursor.position = offset;
        return 0;
    };
    calls.zclose_file = calls.zerror_file = [](void*, void*) { return 0; };
    return calls;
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
        if (size > limits::file_bytes) refuse_expansion();
        if (size <= kept_on_trust) text += chunk;
    });
    if (size <= kept_on_trust) return text;
    require_memory(static_cast<double>(size), "Decompressing the file");
    text.clear();
    text.reserve(size);
    inflate_chunks(bytes, control, [&](std::string_view chunk) { text += chunk; });
    return text;
}

bool is_zip(std::string_view bytes) {
    return bytes.starts_with("PK\x03\x04");
}

ZipArchive::ZipArchive(std::string_view bytes) : cursor_{bytes} {
    zlib_filefunc64_def calls = reading_from(cursor_);
    handle_ = unzOpen2_64("", &calls);
    if (!handle_) throw InputError(damaged_workbook);
}

ZipArchive::~ZipArchive() {
    unzClose(handle_);
}

std::optional<std::string> ZipArchive::read(const std::string& name, const Control& control) {
    constexpr int ignore_case = 2;
    if (unzLocateFile(handle_, name.c_str(), ignore_case) != UNZ_OK) return std::nullopt;
    unz_file_info64 info{};
    if (unzGetCurrentFileInfo64(handle_, &info, nullptr, 0, nullptr, 0, nullptr, 0) != UNZ_OK)
        throw InputError(damaged_workbook);
    // minizip never gives more than the declared size, so this check binds.
    if (info.uncompressed_size > limits::file_bytes) refuse_expansion();
    require_memory(static_cast<double>(info.uncompressed_size), "Decompressing the workbook");
    if (unzOpenCurrentFile(handle_) != UNZ_OK) throw InputError(damaged_workbook);
    std::string content;
    std::string chunk(std::size_t{1} << 16, '\0');
    while (const int count = unzReadCurrentFile(handle_, chunk.data(), static_cast<unsigned>(chunk.size()))) {
        if (count < 0) throw InputError(damaged_workbook);
        control.check();
        content.append(chunk, 0, count);
    }
    if (unzCloseCurrentFile(handle_) != UNZ_OK || content.size() != info.uncompressed_size)
        throw InputError(damaged_workbook);
    return content;
}

}  // namespace plml
