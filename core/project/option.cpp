#include "core/project/option.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/learn/settings.h"

#include <fmt/format.h>

#include <array>

namespace plml {
namespace {

constexpr std::array<std::pair<char, std::string_view>, 6> named_marks{
    {{',', "comma"}, {';', "semicolon"}, {'\t', "tab"}, {' ', "space"}, {'|', "bar"}, {'.', "point"}}};

template <class Value>
Value parsed(const Option& option, const std::string& text) {
    const std::string flag = "--" + option.name;
    if constexpr (std::is_same_v<Value, char>) {
        return separator_named(text);
    } else if constexpr (std::is_same_v<Value, bool>) {
        const std::vector<std::string> words = split(option.kind, '|');
        return option.kind.empty() ||
               SettingSpec{.name = flag, .choices = {words[0], words[1]}}.parse(text) == 1;
    } else if constexpr (std::is_arithmetic_v<Value>) {
        return static_cast<Value>(
            SettingSpec{.name = flag, .whole = std::is_integral_v<Value>, .allowed = option.allowed}.parse(
                text));
    } else {
        if (text.empty()) throw InputError(flag + " needs a value that is not empty.");
        if constexpr (std::is_same_v<Value, Path>)
            return path_named(text);
        else
            return text;
    }
}

template <class Value>
std::string spelled(const Option& option, const Value& value) {
    if constexpr (std::is_same_v<Value, char>)
        return separator_name(value);
    else if constexpr (std::is_same_v<Value, bool>)
        return option.kind.empty() ? "" : split(option.kind, '|')[value];
    else if constexpr (std::is_same_v<Value, Path>)
        return path_text(value);
    else
        return fmt::format("{}", value);
}

template <class... Cases>
struct Overloads : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloads(Cases...) -> Overloads<Cases...>;

using Action = std::function<void(const std::string&)>;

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

void Option::take(const std::string& text) const {
    std::visit(
        Overloads{[&](const Action& action) { action(text); },
                  // A name may have a comma in it, so a list of names is split only where they are looked up.
                  [&](std::vector<std::string>* list) { list->push_back(text); },
                  [&](std::vector<double>* list) {
                      for (const std::string& item : split(text, ','))
                          list->push_back(parsed<double>(*this, item));
                  },
                  [&]<class Value>(std::optional<Value>* value) { *value = parsed<Value>(*this, text); },
                  [&]<class Value>(Value* value) { *value = parsed<Value>(*this, text); }},
        field);
}

std::vector<std::string> Option::texts() const {
    std::vector<std::string> all;
    std::visit(Overloads{[](const Action&) {},
                         [&]<class Value>(std::vector<Value>* list) {
                             for (const Value& item : *list) all.push_back(spelled(*this, item));
                         },
                         [&]<class Value>(std::optional<Value>* value) {
                             if (*value) all.push_back(spelled(*this, **value));
                         },
                         [&]<class Value>(Value* value) {
                             if (*value != Value()) all.push_back(spelled(*this, *value));
                         }},
               field);
    return all;
}

bool Option::is_guessed() const {
    return std::visit(
        Overloads{[](std::string*) { return true; }, []<class Value>(std::optional<Value>*) { return true; },
                  [](const auto&) { return false; }},
        field);
}

void Option::clear() const {
    std::visit(Overloads{[](const Action&) {}, []<class Value>(Value* value) { *value = Value(); }}, field);
}

}  // namespace plml
