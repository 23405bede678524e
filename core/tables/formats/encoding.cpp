#include "core/tables/formats/encoding.h"

#include "core/base/text.h"
#include "core/storage/text_coding.h"
#include "core/tables/import/delimited.h"

#include <fmt/format.h>

#include <QStringDecoder>
#include <algorithm>
#include <array>

namespace plml {

namespace {

constexpr char dos_end_of_file = '\x1a';
constexpr const char* fallback_encoding = "Windows-1252";

std::string default_encoding(std::string_view bytes) {
    if (const auto marked = QStringConverter::encodingForData(bytes))
        return QStringConverter::nameForEncoding(*marked);
    // In UTF-16 without a mark, the high bytes of digits and separators are 0.
    const std::string_view start = bytes.substr(0, 4096);
    std::array<std::size_t, 2> zeros{};
    for (std::size_t i = 0; i < start.size(); ++i) zeros[i % 2] += start[i] == '\0';
    if (std::ranges::max(zeros) > start.size() / 4) return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
    return is_utf8(bytes) ? "UTF-8" : fallback_encoding;
}

std::size_t code_unit_bytes(const std::string& encoding) {
    const auto known = QStringConverter::encodingForName(encoding.c_str()).value_or(QStringConverter::Utf8);
    const std::string_view name = QStringConverter::nameForEncoding(known);
    if (name.starts_with("UTF-32")) return 4;
    return name.starts_with("UTF-16") ? 2 : 1;
}

int first_line_not_in_utf8(std::string_view bytes) {
    int line = 1;
    while (!bytes.empty() && is_utf8(take_line(bytes))) ++line;
    return line;
}

std::string to_utf8(std::string_view bytes, const std::string& encoding) {
    QStringDecoder decoder(encoding.c_str(), QStringDecoder::Flag::Stateless);
    if (!decoder.isValid()) throw InputError(fmt::format("The encoding {} is unknown.", in_quotes(encoding)));
    const std::size_t unit = code_unit_bytes(encoding);
    // ICU's tables for DOS turn its end-of-file mark into another character.
    if (unit == 1 && bytes.ends_with(dos_end_of_file)) bytes.remove_suffix(1);
    const std::string_view whole = bytes;
    std::string text;
    while (!bytes.empty()) {
        // ICU takes less than 512 MiB in one call, so long text goes in whole lines.
        const std::string_view piece =
            unit == 1 ? bytes.substr(0, bytes.find_first_of("\r\n", std::size_t{64} << 20)) : bytes;
        const QString decoded = decoder(QByteArrayView(piece));
        // Qt counts no error for a last code unit that is cut off.
        if (decoder.hasError() || !decoded.isValidUtf16() || piece.size() % unit != 0)
            throw InputError(
                {fmt::format("The text is not valid {}{}: it is damaged, or has another encoding.", encoding,
                             QStringConverter::encodingForName(encoding.c_str()) == QStringConverter::Utf8
                                 ? fmt::format(", first on line {}", first_line_not_in_utf8(whole))
                                 : ""),
                 {"encoding"}});
        text += decoded.toStdString();
        bytes.remove_prefix(piece.size());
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
    DecodedText decoded{.encoding = encoding.empty() ? default_encoding(bytes) : encoding};
    if (encoding.empty() && decoded.encoding == fallback_encoding)
        decoded.warnings.push_back(
            {fmt::format("The text is not Unicode, first on line {}, so all of it was read as {}. If letters "
                         "look wrong, mend that line or choose the encoding.",
                         first_line_not_in_utf8(bytes), fallback_encoding),
             {"encoding"}});
    // A large table would take three times its size on the way through a QString.
    const bool as_it_is = decoded.encoding == "UTF-8" && is_utf8(bytes);
    decoded.text = as_it_is ? std::move(bytes) : to_utf8(bytes, decoded.encoding);
    constexpr std::string_view byte_order_mark = "\ufeff";
    while (decoded.text.starts_with(byte_order_mark)) decoded.text.erase(0, byte_order_mark.size());
    if (decoded.text.ends_with(dos_end_of_file)) decoded.text.pop_back();
    if (looks_binary(decoded.text))
        throw InputError("This is a binary or damaged file, not a table of text.");
    return decoded;
}

}  // namespace plml
