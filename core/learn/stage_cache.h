#pragma once

#include <algorithm>
#include <list>
#include <memory>
#include <string>

namespace plml {

/// The last few results of one stage, each under a key made of all its inputs.
template <class Value>
class StageCache {
public:
    explicit StageCache(std::size_t capacity) : capacity_(capacity) {}

    std::shared_ptr<const Value> find(const std::string& key) {
        const auto entry = std::ranges::find(entries_, key, &Entry::first);
        if (entry == entries_.end()) return nullptr;
        entries_.splice(entries_.begin(), entries_, entry);
        return entry->second;
    }

    template <class Make>
    std::shared_ptr<const Value> get(const std::string& key, const Make& make) {
        if (auto known = find(key)) return known;
        entries_.emplace_front(key, std::make_shared<const Value>(make()));
        if (entries_.size() > capacity_) entries_.pop_back();
        return entries_.front().second;
    }

    /// A preview may read the cache, but what it makes is too rough to go in.
    template <class Make>
    std::shared_ptr<const Value> solved(const std::string& key, bool preview, const Make& make) {
        if (!preview) return get(key, make);
        const auto known = find(key);
        return known ? known : std::make_shared<const Value>(make());
    }

private:
    using Entry = std::pair<std::string, std::shared_ptr<const Value>>;
    std::size_t capacity_;
    std::list<Entry> entries_;
};

}  // namespace plml
