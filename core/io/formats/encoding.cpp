#include "core/io/formats/encoding.h"

#include "core/base/errors.h"
#include "core/base/text.h"

#include <fmt/core.h>
#include <iconv.h>

#include <QByteArrayView>
#include <QString>
#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>
#include <optional>
#include <utility>

namespace plml {
namespace {

using namespace std::string_view_literals;
using Signature = std::pair<std::string_view, std::string_view>;

constexpr std::array<Signature, 5> byte_order_marks{{{"\xef\xbb\xbf", "UTF-8"},
                                                     {"\xff\xfe\0\0"sv, "UTF-32LE"},
                                                     {"\0\0\xfe\xff"sv, "UTF-32BE"},
                                                     {"\xff\xfe", "UTF-16LE"},
                                                     {"\xfe\xff", "UTF-16BE"}}};

std::string guess_encoding(std::string_view bytes) {
    for (const auto& [mark, name] : byte_order_marks) {
        if (bytes.starts_with(mark)) return std::string(name);
    }
    // In UTF-16 without a mark, most high bytes are 0 and hardly any low ones.
    const std::string_view start = bytes.substr(0, 4096);
    std::array<std::size_t, 2> zeros{};
    for (std::size_t i = 0; i < start.size(); ++i) zeros[i % 2] += start[i] == '\0';
    if (std::max(zeros[0], zeros[1]) > start.size() / 4 &&
        std::min(zeros[0], zeros[1]) <= start.size() / 64) {
        return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
    }
    return is_utf8(bytes) ? "UTF-8" : "Windows-1252";
}

std::optional<std::string> to_utf8(std::string& bytes, const std::string& encoding) {
    iconv_t opened = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(opened) == -1)
        throw InputError(fmt::format("The encoding {} is unknown.", in_quotes(encoding)));
    const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
    std::string text;
    std::string chunk(std::size_t{1} << 16, '\0');
    char* input = bytes.data();
    for (std::size_t left = bytes.size(); left > 0;) {
        char* output = chunk.data();
        std::size_t room = chunk.size();
        const bool failed =
            iconv(converter.get(), &input, &left, &output, &room) == static_cast<std::size_t>(-1);
        if (failed && errno != E2BIG) return std::nullopt;
        text.append(chunk, 0, chunk.size() - room);
    }
    return text;
}

bool looks_binary(std::string_view bytes) {
    const std::string_view start = bytes.substr(0, 8192);
    const auto controls =
        std::ranges::count_if(start, [](unsigned char c) { return c < '\t' || (c > '\r' && c < 0x1a); });
    return bytes.find('\0') != std::string_view::npos || controls > 1 + std::ssize(start) / 100;
}

}  // namespace

DecodedText decode_text(std::string bytes, const std::string& encoding) {
    DecodedText decoded{.encoding = encoding.empty() ? guess_encoding(bytes) : encoding};
    const bool checked_utf8 =
        encoding.empty() && decoded.encoding == "UTF-8" && !bytes.starts_with(byte_order_marks[0].first);
    std::optional<std::string> text =
        checked_utf8 ? std::exchange(bytes, {}) : to_utf8(bytes, decoded.encoding);
    if (!text && encoding.empty() && decoded.encoding == "Windows-1252")
        text = to_utf8(bytes, decoded.encoding = "ISO-8859-1");
    if (!text)
        throw InputError(
            fmt::format("The text is not valid {}: it is damaged, or has another encoding (--encoding).",
                        decoded.encoding));
    decoded.text = std::move(*text);
    while (decoded.text.starts_with(byte_order_marks[0].first)) decoded.text.erase(0, 3);
    if (decoded.text.ends_with('\x1a')) decoded.text.pop_back();  // The end-of-file mark of DOS.
    if (looks_binary(decoded.text))
        throw InputError("This is a binary or damaged file, not a table of text.");
    return decoded;
}

bool is_utf8(std::string_view bytes) {
    return QByteArrayView(bytes).isValidUtf8();
}

std::string folded_case(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text))
        .normalized(QString::NormalizationForm_KC)
        .toCaseFolded()
        .toStdString();
}

}  // namespace plml
