#include "ui/library/library.h"

#include <map>
#include <set>
#include <utility>

namespace attnlab {
namespace {

constexpr std::size_t usualBudget = std::size_t{160} << 20;
/// Pays for the key, and keeps the list short enough to search.
constexpr std::size_t leastCost = std::size_t{64} << 10;

} // namespace

std::shared_ptr<const void> Library::findAndRenew(const Key& key) {
    for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
        if (std::shared_ptr<const void> object = entry->key->equals(key) ? entry->object.lock() : nullptr) {
            entries_.splice(entries_.begin(), entries_, entry);
            return entry->kept = std::move(object);
        }
    }
    return nullptr;
}

std::shared_ptr<const void> Library::find(const Key& key) {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<const void> found = findAndRenew(key);
    if (!found) // The caller is about to make it, so what has left the screen must go first.
        trim();
    return found;
}

std::shared_ptr<const void> Library::add(std::unique_ptr<const Key> key, std::shared_ptr<const void> object,
                                         Cost cost) {
    const std::scoped_lock lock(mutex_);
    if (std::shared_ptr<const void> earlier = findAndRenew(*key))
        return earlier;
    entries_.push_front({std::move(key), object, object, {std::max(cost.bytes, leastCost), cost.holds}});
    trim();
    return object;
}

std::size_t Library::setBudget(std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    const std::size_t before = std::exchange(budget_, bytes);
    trim();
    return before;
}

void Library::trim() {
    const auto forgetTheDead = [this] {
        return std::erase_if(
            entries_, [](const Entry& entry) { return entry.object.expired() || entry.key->expired(); });
    };
    forgetTheDead();

    // That runs hold a model says nothing of whether it is in use: it is if one of them is.
    std::map<const void*, std::size_t> held;
    for (const Entry& entry : entries_)
        if (entry.cost.holds)
            held[entry.cost.holds] = 0;
    std::set<const void*> paidFor;
    for (const Entry& entry : entries_) {
        const bool hasOtherOwner = entry.object.use_count() > (entry.kept ? 1 : 0);
        const void* object = entry.object.lock().get();
        if (held.contains(object))
            held[object] = entry.cost.bytes;
        else if (hasOtherOwner)
            paidFor.insert({object, entry.cost.holds});
    }

    // One that is too large is passed over, so that it doesn't take all the older ones with it.
    std::size_t room = budget_;
    for (Entry& entry : entries_) {
        if (!entry.kept || paidFor.contains(entry.kept.get()))
            continue;
        const void* other = entry.cost.holds;
        const std::size_t bytes = entry.cost.bytes + (other && !paidFor.contains(other) ? held[other] : 0);
        if (bytes > room) {
            entry.kept.reset();
        } else {
            room -= bytes;
            paidFor.insert({entry.kept.get(), other});
        }
    }
    while (forgetTheDead() > 0) {
    }
}

Library& library() {
    static Library only(usualBudget);
    return only;
}

} // namespace attnlab
