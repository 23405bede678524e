#include "core/io/formats/encoding.h"

#include "core/base/errors.h"
#include "core/base/text.h"

#include <fmt/core.h>

#include <QStringDecoder>
#include <algorithm>

namespace plml {

namespace {

std::string default_encoding(QByteArrayView bytes) {
    auto unicode = QStringConverter::encodingForData(bytes);
    // Without a byte order mark, Qt knows UTF-16 by a character that it is told to expect: here a line end.
    if (const qsizetype end = std::max(bytes.lastIndexOf('\n'), bytes.lastIndexOf('\r'));
        !unicode && end >= 0)
        unicode = QStringConverter::encodingForData(bytes.sliced(end - end % 2), bytes[end]);
    if (unicode) return QStringConverter::nameForEncoding(*unicode);
    return bytes.isValidUtf8() ? "UTF-8" : "Windows-1252";
}

std::string to_utf8(QByteArrayView bytes, const std::string& encoding) {
    QStringDecoder decoder(encoding.c_str(), QStringDecoder::Flag::Stateless);
    if (!decoder.isValid()) throw InputError(fmt::format("The encoding {} is unknown.", in_quotes(encoding)));
    const QString text = decoder(bytes);
    // Qt counts no error where UTF-16 or UTF-32 is cut off inside a code unit.
    const std::string_view name = decoder.name();
    const bool cut_off = (name.starts_with("UTF-16") && bytes.size() % 2 != 0) ||
                         (name.starts_with("UTF-32") && bytes.size() % 4 != 0);
    if (decoder.hasError() || !text.isValidUtf16() || cut_off)
        throw InputError(fmt::format(
            "The text is not valid {}: it is damaged, or has another encoding (--encoding).", encoding));
    return text.toStdString();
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
    // A large table would take three times its size on the way through a QString.
    const bool as_it_is = decoded.encoding == "UTF-8" && is_utf8(bytes);
    decoded.text = as_it_is ? std::move(bytes) : to_utf8(bytes, decoded.encoding);
    constexpr std::string_view byte_order_mark = "\ufeff";
    while (decoded.text.starts_with(byte_order_mark)) decoded.text.erase(0, byte_order_mark.size());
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
