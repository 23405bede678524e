#pragma once

#include <string_view>

namespace plml {

// Files that people often open by mistake. All throw an InputError that says what the file is.

/// `kind` follows "This is".
[[noreturn]] void refuse_format(std::string_view kind);
void refuse_other_binary(std::string_view bytes);
void refuse_other_text(std::string_view text);

}  // namespace plml
