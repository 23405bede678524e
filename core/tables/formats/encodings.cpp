#include "core/base/text.h"
#include "core/tables/formats/readers.h"

#include <fmt/format.h>

#include <QStringDecoder>

namespace plml {
namespace {

std::size_t code_unit_bytes(const std::string& encoding) {
    const auto known = QStringConverter::encodingForName(encoding.c_str()).value_or(QStringConverter::Utf8);
    const std::string_view name = QStringConverter::nameForEncoding(known);
    if (name.starts_with("UTF-32")) return 4;
    return name.starts_with("UTF-16") ? 2 : 1;
}

}  // namespace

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

}  // namespace plml
