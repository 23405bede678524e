#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace plml {

/// The user's file, flag or setting is at fault. The message names the cause.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("cancelled") {}
};

/// What to tell the user about any failure.
inline std::string failure_message(const std::exception& error) {
    const bool out_of_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
    return out_of_memory ? "Out of memory. Use fewer rows, anchors or dimensions (--pca)." : error.what();
}

using Warnings = std::vector<std::string>;

inline void append(Warnings& to, const Warnings& more) {
    to.insert(to.end(), more.begin(), more.end());
}

}  // namespace plml
