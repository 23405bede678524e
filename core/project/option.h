#pragma once

#include "core/base/interval.h"
#include "core/base/system.h"

#include <optional>
#include <variant>

namespace plml {

/// One option, bound to the value that it sets. Its flag, its word in a command, its key in a project file
/// and its control in a dialog all come from this.
struct Option {
    using Field = std::variant<std::string*, Path*, std::vector<std::string>*, std::vector<double>*, bool*,
                               int*, double*, std::optional<bool>*, std::optional<char>*, std::optional<int>*,
                               std::optional<double>*, std::function<void(const std::string&)>>;

    std::string name;
    /// What to give, for the help. Two words around a bar stand for false and true. A switch has none.
    std::string kind;
    std::string help;
    Field field;
    Interval allowed{-1e308, 1e308};
    /// In the import dialog, if it is there, with the values that are proposed.
    std::string title;
    std::vector<std::string> proposals;
    /// In a project file, if that is not the name with underscores.
    std::string key;

    /// A list grows by it. Throws InputError.
    void take(const std::string& text) const;
    /// What `take` needs to give the value again: nothing if it is not set, and for a switch an empty text.
    std::vector<std::string> texts() const;
    void clear() const;
    /// Whether it is a single value that has no default, and is guessed unless it is given.
    bool is_guessed() const;
};

/// "comma", "tab" and so on, or the character itself.
std::string separator_name(char separator);
/// The inverse. Throws InputError.
char separator_named(std::string_view text);

}  // namespace plml
