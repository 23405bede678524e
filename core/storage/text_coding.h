#pragma once

#include <string>

namespace plml {

bool is_utf8(std::string_view bytes);
/// The same for all spellings of a word that differ only in case, or in the width of their characters.
std::string folded_case(std::string_view text);

std::string to_base64(std::string_view bytes);
std::string from_base64(std::string_view text);

}  // namespace plml
