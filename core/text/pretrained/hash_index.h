#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

namespace attnlab {

/// Finds positions in a list that the caller keeps. It is one flat array, because filling a
/// std::unordered_map with a vocabulary takes longer than parsing the file.
class HashIndex {
public:
    explicit HashIndex(std::size_t capacity) : slots_(std::bit_ceil(2 * capacity + 1)) {}

    /// `isIt(position)` says whether the list has the wanted key there. A later entry replaces an earlier.
    template <class Test>
    void set(std::uint64_t key, const Test& isIt, int position) {
        slots_[slotFor(key, isIt)] = {hashOf(key), position};
    }

    template <class Test>
    std::optional<int> find(std::uint64_t key, const Test& isIt) const {
        const int position = slots_[slotFor(key, isIt)].position;
        return position < 0 ? std::nullopt : std::optional(position);
    }

private:
    struct Slot {
        std::uint32_t hash = 0;
        int position = -1;
    };

    static std::uint32_t hashOf(std::uint64_t key) {
        return static_cast<std::uint32_t>(key * 0x9E3779B97F4A7C15 >> 32); // Fibonacci hashing.
    }

    template <class Test>
    std::size_t slotFor(std::uint64_t key, const Test& isIt) const {
        const std::uint32_t hash = hashOf(key);
        auto at = static_cast<std::size_t>(std::uint64_t{hash} * slots_.size() >> 32);
        while (slots_[at].position >= 0 && !(slots_[at].hash == hash && isIt(slots_[at].position)))
            at = (at + 1) & (slots_.size() - 1);
        return at;
    }

    std::vector<Slot> slots_;
};

} // namespace attnlab
