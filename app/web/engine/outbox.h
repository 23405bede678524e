#pragma once

#include "core/storage/project_json.h"

#include <map>

namespace plml {

/// Collects what the page is to be told. The page keeps the latest value of each key, and page/protocol.ts
/// has their types.
class Outbox {
public:
    void send(const std::string& key, Json value) { waiting_[key] = std::move(value); }
    /// Only if the page has another value.
    void update(const std::string& key, Json value) {
        if (Json& known = known_[key]; known != value) send(key, known = std::move(value));
    }
    /// The page offers it as a download.
    void send_file(const std::string& name, std::string_view bytes) {
        send("file", {{"name", name}, {"bytes", Json::binary({bytes.begin(), bytes.end()})}});
    }
    Json take() { return std::exchange(waiting_, Json::object()); }

private:
    Json waiting_ = Json::object();
    std::map<std::string, Json> known_;
};

}  // namespace plml
