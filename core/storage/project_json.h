#pragma once

#include "core/project/project.h"

#include <nlohmann/json.hpp>

#include <algorithm>

// The parts of a project as JSON, for project files, lessons and reports. Reading checks every value, and
// throws InputError or one of the JSON library's exceptions.
namespace plml {

using Json = nlohmann::ordered_json;

inline void require_sound(bool holds, std::string_view what) {
    if (!holds) throw InputError(std::string(what) + " is out of range.");
}

/// Refuses nesting deep enough to exhaust the stack.
Json parse_json(std::string_view text);
/// Bytes that are not UTF-8, as in some paths, become replacement characters.
std::string json_text(const Json& json, int indent = -1);

void to_json(Json& json, const Message& message);
void from_json(const Json& json, Message& message);
void to_json(Json& json, Method method);
void from_json(const Json& json, Method& method);
void to_json(Json& json, const LayerSet& layers);
void from_json(const Json& json, LayerSet& layers);
void to_json(Json& json, const Settings& settings);
void from_json(const Json& json, Settings& settings);

/// Pairs a value's members with their keys, so that one list serves both writing and reading. A member whose
/// key is absent stays as it is.
class Keys {
public:
    Keys(Json* written, const Json* read) : written_(written), read_(read) {}

    bool writes() const { return written_ != nullptr; }
    bool says(const char* key) const { return read_ && read_->value(key, false); }

    template <class Value>
    void operator()(const char* key, Value& value) const {
        if (written_) (*written_)[key] = value;
        if (read_ && read_->contains(key)) read_->at(key).get_to(value);
    }

    template <class Value>
    void operator()(const char* key, std::optional<Value>& value) const {
        if (written_) (*written_)[key] = value ? Json(*value) : Json();
        if (read_ && read_->contains(key))
            value = read_->at(key).is_null() ? std::nullopt : std::optional(read_->at(key).get<Value>());
    }

    void operator()(const char* key, Path& path) const;
    void operator()(const char* key, std::optional<char>& mark) const;
    void operator()(const std::vector<Option>& options) const;

    /// As an array.
    template <class Value>
    void in_order(std::initializer_list<Value*> values) const {
        for (std::size_t i = 0; Value * value : values) {
            if (written_) written_->push_back(*value);
            if (read_) read_->at(i++).get_to(*value);
        }
    }

    /// An enumeration, by the names of its values.
    template <class Enum>
    void choice(const char* key, const std::vector<std::string>& names, Enum& value) const {
        std::string name = names.at(static_cast<std::size_t>(value));
        (*this)(key, name);
        const auto found = std::ranges::find(names, name);
        require_sound(found != names.end(), key);
        value = static_cast<Enum>(found - names.begin());
    }

private:
    Json* written_;
    const Json* read_;
};

void list_keys(const Keys& keys, ViewState& view);
void list_keys(const Keys& keys, ExampleChoice& example);
void list_keys(const Keys& keys, Source& source);
void list_keys(const Keys& keys, Schema& schema);

template <class Value>
concept HasKeys = requires(const Keys& keys, Value& value) { list_keys(keys, value); };

template <HasKeys Value>
void to_json(Json& json, Value value) {
    list_keys(Keys(&json, nullptr), value);
}

template <HasKeys Value>
void from_json(const Json& json, Value& value) {
    list_keys(Keys(nullptr, &json), value);
}

/// In format 1, the warnings about the anchors and the test rows stood among the others.
void migrate_from_format_1(Source& source);
void migrate_from_format_2(Source& source);

}  // namespace plml
