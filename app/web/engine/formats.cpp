// In place of what needs Qt, libarchive or zlib.

#include "core/base/text.h"
#include "core/tables/formats/readers.h"

#include <boost/crc.hpp>
#include <zlib.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): zlib calls the first one adler.
uLong crc32_z(uLong so_far, const Bytef* bytes, z_size_t size) {
    // Boost keeps the remainder with its bits in the other order.
    boost::crc_32_type crc(__builtin_bitreverse32(~so_far));
    crc.process_bytes(bytes, size);
    return crc.checksum();
}

/// Writes UTF-8 to `text`, which has room for three bytes for each one given. Gives their count, or −1.
extern "C" int page_decode(const char* bytes, std::size_t size, const char* encoding, char* text);

namespace plml {
namespace {

[[noreturn]] void refuse_packed() {
    throw InputError(
        "A web page opens tables of text and .npy files. Unpack this file or save it as CSV, or open it in "
        "the desktop "
        "program.");
}

}  // namespace

std::string to_utf8(std::string_view bytes, const std::string& encoding) {
    std::string text(3 * bytes.size(), '\0');
    const int size = page_decode(bytes.data(), bytes.size(), encoding.c_str(), text.data());
    if (size < 0)
        throw InputError("The text cannot be read as " + printable(encoding) + ". Save it as UTF-8.");
    text.resize(size);
    return text;
}

std::string gunzip(std::string_view /*bytes*/, const Control& /*control*/) {
    refuse_packed();
}
std::vector<std::string> zip_members(std::string_view /*bytes*/) {
    refuse_packed();
}
std::optional<std::string> read_zip_member(std::string_view /*bytes*/, std::string_view /*name*/,
                                           const Control& /*control*/) {
    refuse_packed();
}
bool is_workbook(std::string_view /*zip*/) {
    refuse_packed();
}
Table read_xlsx(std::string_view /*bytes*/, const FormatOptions& /*options*/, const Control& /*control*/) {
    refuse_packed();
}

}  // namespace plml
