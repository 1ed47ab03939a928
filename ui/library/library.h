#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <ranges>
#include <tuple>
#include <typeinfo>

namespace attnlab {

/// What keeping something costs.
struct Cost {
    std::size_t bytes = 0;
    const void* holds = nullptr; ///< Another of the Library's objects that it keeps alive: a run's model.
};

/// Everything that is kept because it is slow to make: models, runs, imports, and what steps derive from
/// them. What nobody else holds must fit in the budget, and the least recently used goes first. What somebody
/// holds, such as the run on screen, is always found again. Safe to use from several threads.
class Library {
public:
    struct Key {
        virtual ~Key() = default;
        virtual bool equals(const Key& other) const = 0;
        /// It refers to an object that is gone, so nobody can ask for it again.
        virtual bool expired() const = 0;
    };

    explicit Library(std::size_t budget) : budget_(budget) {}

    /// Null if it isn't known.
    std::shared_ptr<const void> find(const Key& key);
    /// Returns `object`, or the one that another thread added first.
    std::shared_ptr<const void> add(std::unique_ptr<const Key> key, std::shared_ptr<const void> object,
                                    Cost cost);
    /// Returns the one before.
    std::size_t setBudget(std::size_t bytes);

private:
    struct Entry {
        std::unique_ptr<const Key> key;
        std::weak_ptr<const void> object;
        std::shared_ptr<const void> kept; ///< Null once it is let go.
        Cost cost;
    };

    std::shared_ptr<const void> findAndRenew(const Key& key);
    void trim();

    std::mutex mutex_;
    std::size_t budget_;
    std::list<Entry> entries_; ///< The most recently used first.
};

/// The program's only one.
Library& library();

namespace memory {

/// Stands for a trace or a model in a key, without keeping it alive.
struct Identity {
    std::weak_ptr<const void> object;

    bool operator==(const Identity& other) const {
        return !object.owner_before(other.object) && !other.object.owner_before(object);
    }
};

template <class T>
constexpr bool isShared = false;
template <class T>
inline constexpr bool isShared<std::shared_ptr<T>> = true;

template <class Part>
auto keyPart(const Part& part) {
    if constexpr (isShared<Part>)
        return Identity{part};
    else
        return part;
}

template <class Part>
bool hasExpired(const Part& part) {
    if constexpr (std::is_same_v<Part, Identity>)
        return part.object.expired();
    else
        return false;
}

/// `Place` is the type of a lambda, so the keys of two places in the code never meet.
template <class Place, class Parts>
struct KeyAt final : Library::Key {
    explicit KeyAt(Parts given) : parts(std::move(given)) {}

    bool equals(const Key& other) const override {
        return typeid(other) == typeid(KeyAt) && static_cast<const KeyAt&>(other).parts == parts;
    }
    bool expired() const override {
        return std::apply([](const auto&... part) { return (hasExpired(part) || ...); }, parts);
    }

    Parts parts;
};

} // namespace memory

/// All that a result depends on. A shared_ptr among the parts counts by identity, and is not kept alive.
template <class... Parts>
auto keyOf(const Parts&... parts) {
    return std::tuple<decltype(memory::keyPart(parts))...>(memory::keyPart(parts)...);
}

/// Knows plain values, matrices, containers of those, and whatever has a `bytes()`.
template <class Value>
std::size_t bytesOf(const Value& value) {
    if constexpr (requires { value.bytes(); }) {
        return sizeof(Value) + value.bytes();
    } else if constexpr (requires { typename Value::Scalar; }) {
        return sizeof(Value) + value.size() * sizeof(typename Value::Scalar);
    } else if constexpr (std::ranges::range<Value>) {
        std::size_t bytes = sizeof(Value);
        for (const auto& item : value)
            bytes += bytesOf(item);
        return bytes;
    } else {
        static_assert(std::is_trivially_destructible_v<Value>, "Give this type a bytes()");
        return sizeof(Value);
    }
}

/// What `compute` returns, from the Library if it was computed here before with the same key:
/// `remembered(keyOf(trace, kind), [&] { return mutingEffects(…); })`. A shared_ptr comes back as the same
/// pointer, and anything else as a copy. `costOf` takes the value and gives its Cost.
template <class Parts, class Compute, class CostOf>
auto remembered(Parts parts, const Compute& compute, const CostOf& costOf) {
    using Result = std::invoke_result_t<Compute>;
    if constexpr (memory::isShared<Result>) {
        using Value = const typename Result::element_type;
        auto key = std::make_unique<const memory::KeyAt<Compute, Parts>>(std::move(parts));
        std::shared_ptr<const void> object = library().find(*key);
        if (!object) {
            const std::shared_ptr<Value> made = compute();
            object = library().add(std::move(key), made, costOf(*made));
        }
        return std::static_pointer_cast<Value>(object);
    } else {
        return Result(*remembered(
            std::move(parts), [&] { return std::make_shared<const Result>(compute()); }, costOf));
    }
}

template <class Parts, class Compute>
auto remembered(Parts parts, const Compute& compute) {
    return remembered(std::move(parts), compute, [](const auto& value) { return Cost{bytesOf(value)}; });
}

} // namespace attnlab
