#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace attnlab {

/// Knows objects for as long as somebody else keeps them. Safe to use from several threads.
template <class Object>
class Living {
public:
    void add(const std::shared_ptr<Object>& object) {
        const std::scoped_lock lock(mutex_);
        std::erase_if(objects_, [](const std::weak_ptr<Object>& known) { return known.expired(); });
        objects_.insert(objects_.begin(), object);
    }

    std::vector<std::shared_ptr<Object>> newestFirst() const {
        const std::scoped_lock lock(mutex_);
        std::vector<std::shared_ptr<Object>> living;
        for (const std::weak_ptr<Object>& known : objects_)
            if (std::shared_ptr<Object> object = known.lock())
                living.push_back(std::move(object));
        return living;
    }

private:
    mutable std::mutex mutex_;
    std::vector<std::weak_ptr<Object>> objects_;
};

} // namespace attnlab
