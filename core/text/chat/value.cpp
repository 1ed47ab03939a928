#include "core/text/chat/value.h"

#include "core/error.h"
#include "core/io/unicode.h"

#include <algorithm>

namespace attnlab::jinja {

Value::Value(std::string text) : bytes(bytesPerValue + text.size()) {
    requireRoom(bytes);
    held = std::make_shared<const std::string>(std::move(text));
}

Value::Value(Kind kind, Values items, Values mapped) {
    for (const Values* values : {&items, &mapped})
        for (const Value& value : *values) {
            requireRoom(bytes += value.bytes);
            depth = std::max(depth, value.depth + 1);
        }
    requireDepth(depth);
    if (mapped.size() > maxShortLength)
        throw Error("The chat template has a dictionary of more than %1 entries.", maxShortLength);
    Collection made{kind};
    if (kind != Kind::Dictionary)
        made.items = std::move(items);
    else
        for (std::size_t i = 0; i < items.size(); ++i) {
            const auto same = [&](const Value& key) { return areEqual(key, items[i]); };
            const auto place = std::ranges::find_if(made.items, same) - made.items.begin();
            if (place == std::ssize(made.items)) {
                made.items.push_back(items[i]);
                made.mapped.emplace_back();
            }
            made.mapped[place] = mapped[i];
        }
    held = std::make_shared<const Collection>(std::move(made));
}

const std::string* Value::text() const {
    const auto* text = std::get_if<std::shared_ptr<const std::string>>(&held);
    return text ? text->get() : nullptr;
}

const Collection* Value::collection() const {
    const auto* collection = std::get_if<std::shared_ptr<const Collection>>(&held);
    return collection ? collection->get() : nullptr;
}

std::optional<Integer> Value::integer() const {
    if (is<bool>())
        return std::get<bool>(held);
    return is<Integer>() ? std::optional(std::get<Integer>(held)) : std::nullopt;
}

std::optional<double> Value::number() const {
    if (is<double>())
        return std::get<double>(held);
    return integer() ? std::optional(static_cast<double>(*integer())) : std::nullopt;
}

Values Arguments::bound(const std::vector<std::string>& names) const {
    if (positional.size() > names.size())
        refuse(callee + "(" + std::to_string(positional.size()) + ")");
    Values values = positional;
    values.resize(names.size());
    for (const auto& [name, value] : named) {
        const auto place = std::ranges::find(names, name) - names.begin();
        if (place == std::ssize(names) || place < std::ssize(positional))
            refuse(callee + "(" + name + "=)");
        values[place] = value;
    }
    return values;
}

void refuse(std::string_view feature) {
    throw Error("The chat template uses “%1”, which is not supported.", excerptOf(feature));
}

void refuseOperand(std::string_view operation, const Value& operand) {
    if (operand.is<Undefined>())
        throw Error("The chat template needs “%1”, which is not defined.",
                    excerptOf(std::get<Undefined>(operand.held).name));
    throw Error("The chat template applies “%1” to a value that it doesn’t suit.", excerptOf(operation));
}

void requireRoom(std::size_t bytes) {
    if (bytes > maxValueBytes)
        throw Error("The chat template makes a text or a list of more than %1 bytes.", maxValueBytes);
}

void requireDepth(int depth) {
    if (depth > maxDepth)
        throw Error("The chat template is nested more than %1 deep.", maxDepth);
}

const std::string& textFor(std::string_view operation, const Value& value) {
    if (value.markedSafe)
        refuse("safe, " + std::string(operation));
    if (!value.text())
        refuseOperand(operation, value);
    return *value.text();
}

Integer integerFor(std::string_view operation, const Value& value) {
    if (!value.integer())
        refuseOperand(operation, value);
    return *value.integer();
}

bool isTrue(const Value& value) {
    if (value.number())
        return *value.number() != 0;
    if (value.text())
        return !value.text()->empty();
    if (value.collection())
        return value.is(Value::Kind::Generator) || !value.collection()->items.empty();
    return !value.is<Undefined>() && !value.is<std::nullptr_t>();
}

bool areEqual(const Value& a, const Value& b) {
    if (a.number() && b.number())
        return a.number() == b.number();
    if (a.held.index() != b.held.index())
        return false;
    if (a.text())
        return *a.text() == *b.text();
    if (a.is<Variables*>())
        return std::get<Variables*>(a.held) == std::get<Variables*>(b.held);
    if (a.is<const Node*>())
        return std::get<const Node*>(a.held) == std::get<const Node*>(b.held);
    if (!a.collection())
        return true;
    const Collection& first = *a.collection();
    const Collection& second = *b.collection();
    if (first.kind != second.kind || first.items.size() != second.items.size())
        return false;
    if (first.kind != Value::Kind::Dictionary)
        return std::ranges::equal(first.items, second.items, areEqual);
    for (std::size_t i = 0; i < first.items.size(); ++i) {
        const auto same = [&](const Value& key) { return areEqual(key, first.items[i]); };
        const auto key = std::ranges::find_if(second.items, same);
        if (key == second.items.end() ||
            !areEqual(first.mapped[i], second.mapped[key - second.items.begin()]))
            return false;
    }
    return true;
}

Values itemsOf(const Value& value) {
    if (value.collection())
        return value.collection()->items;
    Values characters;
    if (value.is<Undefined>())
        return characters;
    for (std::string_view rest = textFor("for", value); !rest.empty();) {
        const std::size_t length = firstCharacter(rest).length;
        characters.emplace_back(std::string(rest.substr(0, length)));
        requireRoom(characters.size() * bytesPerValue);
        rest.remove_prefix(length);
    }
    return characters;
}

Value itemOf(const Value& owner, const Value& key) {
    const Undefined missing{key.text() ? excerptOf(*key.text()) : "[]"};
    if (owner.is<Undefined>())
        refuseOperand("[]", owner);
    if (owner.is<Variables*>() && key.text()) {
        const Variables& space = *std::get<Variables*>(owner.held);
        return space.contains(*key.text()) ? space.at(*key.text()) : Value(missing);
    }
    if (owner.is(Value::Kind::Dictionary)) {
        const Values& keys = owner.collection()->items;
        const auto found = std::ranges::find_if(keys, [&](const Value& one) { return areEqual(one, key); });
        return found == keys.end() ? Value(missing) : owner.collection()->mapped[found - keys.begin()];
    }
    if (owner.is(Value::Kind::View))
        refuse("range()[], items()[]");
    if (!key.integer() || !(owner.text() || owner.collection()) || owner.is(Value::Kind::Generator))
        return missing;
    const Values items = itemsOf(owner);
    const Integer index = *key.integer() + (*key.integer() < 0 ? std::ssize(items) : 0);
    return index >= 0 && index < std::ssize(items) ? items[index] : Value(missing);
}

Value attributeOf(const Value& owner, const std::string& name) {
    // Jinja would give the method itself, before any entry of that name.
    const std::string_view methods = owner.is(Value::Kind::Dictionary) ? " items keys values get copy "
                                     : owner.text() ? " title index count format split strip lower upper "
                                                    : "";
    if (methods.find(' ' + name + ' ') != std::string_view::npos)
        refuse('.' + name);
    return itemOf(owner, name);
}

Value sliceOf(const Value& whole, const Value& from, const Value& to, const Value& step) {
    if (!whole.text() && !whole.is(Value::Kind::List) && !whole.is(Value::Kind::Tuple))
        refuseOperand("[:]", whole);
    const Values items = itemsOf(whole);
    const Integer size = std::ssize(items);
    const Integer stride = step.is<std::nullptr_t>() ? 1 : integerFor("[:]", step);
    if (stride == 0)
        refuseOperand("[::0]", whole);
    const Integer low = stride > 0 ? 0 : -1;
    const auto place = [&](const Value& given, bool atLow) {
        if (given.is<std::nullptr_t>())
            return atLow ? low : low + size;
        const Integer index = integerFor("[:]", given);
        return std::clamp(index + (index < 0 ? size : 0), low, low + size);
    };
    Values part;
    std::string text;
    const Integer end = place(to, stride < 0);
    for (Integer i = place(from, stride > 0); stride > 0 ? i < end : i > end; i += stride)
        if (whole.text())
            text += *items[i].text();
        else
            part.push_back(items[i]);
    return whole.text() ? Value(text) : Value(whole.collection()->kind, part);
}

} // namespace attnlab::jinja
