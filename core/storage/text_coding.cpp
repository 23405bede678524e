#include "core/storage/text_coding.h"

#include <boost/beast/core/detail/base64.hpp>
#include <utf8proc.h>

#include <memory>

namespace plml {

bool is_utf8(std::string_view bytes) {
    const auto* units = reinterpret_cast<const utf8proc_uint8_t*>(bytes.data());
    utf8proc_int32_t character = 0;
    for (utf8proc_ssize_t at = 0, length = 0; at < std::ssize(bytes); at += length) {
        length = units[at] < 0x80 ? 1 : utf8proc_iterate(units + at, std::ssize(bytes) - at, &character);
        if (length < 0) return false;
    }
    return true;
}

std::string folded_case(std::string_view text) {
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> folded(
        utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(std::string(text).c_str())),
        std::free);
    return folded ? reinterpret_cast<const char*>(folded.get()) : std::string(text);
}

std::string to_base64(std::string_view bytes) {
    std::string text(boost::beast::detail::base64::encoded_size(bytes.size()), '\0');
    boost::beast::detail::base64::encode(text.data(), bytes.data(), bytes.size());
    return text;
}

std::string from_base64(std::string_view text) {
    std::string bytes(text.size(), '\0');
    bytes.resize(boost::beast::detail::base64::decode(bytes.data(), text.data(), text.size()).first);
    return bytes;
}

}  // namespace plml
