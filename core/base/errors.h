#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace plml {

/// An error or a warning. Its text names no flag, so that each front end can word the remedy in its own way.
struct Message {
    Message(std::string cause = {}, std::vector<std::string> remedies = {})
        : text(std::move(cause)), options(std::move(remedies)) {}
    Message(const char* cause) : text(cause) {}

    std::string text;
    /// The settings or read options that can mend it.
    std::vector<std::string> options;

    Message after(const std::string& prefix) const { return {prefix + text, options}; }
    bool operator==(const Message&) const = default;
};

using Warnings = std::vector<Message>;

/// The user's file, flag or setting is at fault. The message names the cause.
class InputError : public std::runtime_error {
public:
    explicit InputError(const Message& message)
        : std::runtime_error(message.text), options(message.options) {}

    std::vector<std::string> options;
};

class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("cancelled") {}
};

/// What to tell the user about any failure.
inline Message failure_message(const std::exception& error) {
    if (dynamic_cast<const std::bad_alloc*>(&error))
        return {"Out of memory. Use fewer rows, anchors or dimensions.", {"pca"}};
    const auto* input = dynamic_cast<const InputError*>(&error);
    return input ? Message(error.what(), input->options) : Message(error.what());
}

template <class Item>
void append(std::vector<Item>& to, const std::vector<Item>& more) {
    to.insert(to.end(), more.begin(), more.end());
}

}  // namespace plml
