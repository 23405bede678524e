#pragma once

#include <string_view>

namespace plml {

// Files that people often open by mistake. Both throw an InputError that says what the file is.

void refuse_other_binary(std::string_view bytes);
void refuse_other_text(std::string_view text);

}  // namespace plml
