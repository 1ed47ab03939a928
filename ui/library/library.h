#pragma once

#include <algorithm>
#include <list>
#include <mutex>

namespace attnlab {

/// Remembers the last few results of something slow. Safe to use from several threads.
template <class Key, class Value>
class Recent {
public:
    explicit Recent(std::size_t capacity) : capacity_(capacity) {}

    template <class Compute>
    Value get(const Key& key, const Compute& compute) {
        std::unique_lock lock(mutex_);
        const auto found = std::ranges::find(entries_, key, &Entry::first);
        if (found != entries_.end()) {
            entries_.splice(entries_.begin(), entries_, found);
            return found->second;
        }
        lock.unlock();
        Value value = compute();
        lock.lock();
        entries_.emplace_front(key, value);
        if (entries_.size() > capacity_)
            entries_.pop_back();
        return value;
    }

private:
    using Entry = std::pair<Key, Value>;

    std::size_t capacity_;
    std::mutex mutex_;
    std::list<Entry> entries_;
};

} // namespace attnlab
