#include "core/project/read_options.h"

#include "core/base/errors.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <array>

namespace plml {
namespace {

constexpr std::array<std::pair<char, std::string_view>, 6> named_marks{
    {{',', "comma"}, {';', "semicolon"}, {'\t', "tab"}, {' ', "space"}, {'|', "bar"}, {'.', "point"}}};

}  // namespace

std::string separator_name(char separator) {
    for (const auto& [mark, name] : named_marks) {
        if (mark == separator) return std::string(name);
    }
    return std::string(1, separator);
}

char separator_named(std::string_view text) {
    for (const auto& [mark, name] : named_marks) {
        if (name == text) return mark;
    }
    if (text == "\\t") return '\t';
    if (text.size() == 1 && (text[0] & 0x80) == 0 && text.find_first_of("\"\r\n") == std::string_view::npos)
        return text[0];
    throw InputError(fmt::format("A separator is comma, semicolon, tab, space, bar or one character, not {}.",
                                 in_quotes(text)));
}

}  // namespace plml
