#pragma once

// The values of the Jinja template language, which behave as Python's do.

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace attnlab::jinja {

// A template is untrusted. These bound its memory, its stack and its time.
constexpr std::size_t maxSourceBytes = 256 << 10;
constexpr std::size_t maxValueBytes = 4 << 20; ///< Of the output too.
constexpr std::size_t maxWorkBytes = 64 << 20; ///< Of all the values that are made or read.
constexpr std::size_t bytesPerValue = 64;      ///< So there are a million steps at most.
constexpr std::size_t maxShortLength = 1024;   ///< A dictionary's entries, and the bytes searched for.
constexpr int maxDepth = 200;

struct Value;
struct Node;
using Values = std::vector<Value>;
using Variables = std::map<std::string, Value>;
using Integer = std::int64_t;

struct Undefined {
    std::string name;
};

struct Collection {
    /// A view is a range or a dictionary's items, and a generator is what `map` and `select` give.
    enum class Kind { List, Tuple, View, Generator, Dictionary };

    Kind kind;
    Values items; ///< What a loop goes through: a dictionary's keys.
    Values mapped;
};

/// Immutable and cheap to copy. Namespaces and macros belong to the rendering, so that there are no cycles.
struct Value {
    using Kind = Collection::Kind;

    Value() = default;
    Value(Undefined undefined) : bytes(bytesPerValue + undefined.name.size()) { held = std::move(undefined); }
    Value(std::nullptr_t) : held(nullptr) {}
    Value(bool truth) : held(truth) {}
    Value(Integer number) : held(number) {}
    Value(double number) : held(number) {}
    Value(std::string text);
    Value(const char* text) : Value(std::string(text)) {}
    Value(Kind kind, Values items, Values mapped = {});
    explicit Value(Variables* space) : held(space) {}
    explicit Value(const Node* macro) : held(macro) {}

    template <class Type>
    bool is() const {
        return std::holds_alternative<Type>(held);
    }
    bool is(Kind kind) const { return collection() && collection()->kind == kind; }
    // Each is empty unless the value is one. As in Python, true is the integer 1.
    const std::string* text() const;
    const Collection* collection() const;
    std::optional<Integer> integer() const;
    std::optional<double> number() const;

    std::variant<Undefined, std::nullptr_t, bool, Integer, double, std::shared_ptr<const std::string>,
                 std::shared_ptr<const Collection>, Variables*, const Node*>
        held;
    std::size_t bytes = bytesPerValue; ///< With all that it holds.
    int depth = 0;
    bool markedSafe = false; ///< Python then escapes whatever is joined to it, which is not followed here.
};

struct Arguments {
    std::string callee;
    Values positional;
    std::vector<std::pair<std::string, Value>> named;

    /// One for each name, undefined if it isn't given. Any other argument is refused.
    Values bound(const std::vector<std::string>& names) const;
};

// Each throws an Error.
[[noreturn]] void refuse(std::string_view feature);
[[noreturn]] void refuseOperand(std::string_view operation, const Value& operand);
void requireRoom(std::size_t bytes);
void requireDepth(int depth);
const std::string& textFor(std::string_view operation, const Value& value);
Integer integerFor(std::string_view operation, const Value& value);

bool isTrue(const Value& value);
bool areEqual(const Value& a, const Value& b);
/// What a loop goes through.
Values itemsOf(const Value& value);
/// Undefined if there is none.
Value itemOf(const Value& owner, const Value& key);
Value attributeOf(const Value& owner, const std::string& name);
Value sliceOf(const Value& whole, const Value& from, const Value& to, const Value& step);
/// Arithmetic, comparisons, `~` and `in`.
Value operated(std::string_view operation, const Value& a, const Value& b);

/// Python's str().
std::string printed(const Value& value);
/// Python's json.dumps().
std::string asJson(const Value& value, const Arguments& arguments);

Value filtered(const Value& value, const Arguments& filter);
bool passes(const Value& value, const Arguments& test);
Value methodResult(const Value& owner, const Arguments& method);

} // namespace attnlab::jinja
