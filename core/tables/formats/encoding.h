#pragma once

#include "core/base/errors.h"

#include <string>

namespace plml {

struct DecodedText {
    std::string text;  ///< UTF-8, without a byte order mark.
    std::string encoding;
    Warnings warnings;
};

/// `encoding` is any name that Qt knows. If it is empty, the text is Unicode or else Windows-1252.
/// Throws InputError if the bytes are no text.
DecodedText decode_text(std::string bytes, const std::string& encoding);

}  // namespace plml
