#include "core/text/chat/strings.h"
#include "core/text/chat/value.h"

#include <algorithm>

namespace attnlab::jinja {
namespace {

/// Follows a path such as "function.name".
Value valueAt(Value item, const Value& path) {
    for (const Value& name : path.text() ? itemsOf(methodResult(path, {"split", {"."}})) : Values{path})
        item = itemOf(item, name);
    return item;
}

/// The filter or test that a positional argument names, with the arguments that follow it.
Arguments innerCall(const Arguments& outer, std::size_t place) {
    return {textFor(outer.callee, outer.positional.at(place)),
            {outer.positional.begin() + static_cast<std::ptrdiff_t>(place) + 1, outer.positional.end()},
            outer.named};
}

/// These filters go through their arguments once for each item.
Values itemsToVisit(const Value& all, const Arguments& call) {
    Values items = isTrue(all) ? itemsOf(all) : Values{};
    for (const Value& argument : call.positional)
        requireRoom(items.size() * argument.bytes);
    for (const auto& [name, argument] : call.named)
        requireRoom(items.size() * argument.bytes);
    return items;
}

Value mapEach(const Value& all, const Arguments& call) {
    Values results;
    std::size_t bytes = 0;
    for (const Value& item : itemsToVisit(all, call)) {
        if (call.positional.empty()) {
            const Values given = call.bound({"attribute", "default"});
            const Value found = valueAt(item, given[0]);
            results.push_back(found.is<Undefined>() && !given[1].is<std::nullptr_t>() ? given[1] : found);
        } else if (const Arguments inner = innerCall(call, 0); inner.callee == "map") {
            refuse("map('map')");
        } else {
            results.push_back(filtered(item, inner));
        }
        requireRoom(bytes += results.back().bytes);
    }
    return {Value::Kind::Generator, results};
}

Value selectSome(const Value& all, const Arguments& call) {
    const std::size_t testAt = call.callee.ends_with("attr") ? 1 : 0;
    if (call.positional.size() < testAt)
        refuse(call.callee + "()");
    Values kept;
    for (const Value& item : itemsToVisit(all, call)) {
        const Value tested = testAt > 0 ? valueAt(item, call.positional[0]) : item;
        const bool holds =
            call.positional.size() > testAt ? passes(tested, innerCall(call, testAt)) : isTrue(tested);
        if (holds == call.callee.starts_with("select"))
            kept.push_back(item);
    }
    return {Value::Kind::Generator, kept};
}

Value joinPrinted(const Value& all, const Arguments& call) {
    const Values given = call.bound({"d", "attribute"});
    Values parts = itemsToVisit(all, call);
    for (Value& part : parts)
        part = printed(given[1].is<Undefined>() ? part : valueAt(part, given[1]));
    return methodResult(printed(given[0]), {"join", {Value(Value::Kind::List, parts)}});
}

Value withoutArguments(const std::string& name, const Value& value) {
    if (name == "string" || name == "safe") {
        Value text = printed(value);
        text.markedSafe = name == "safe";
        return text;
    }
    if (name == "upper" || name == "lower" || name == "capitalize" || name == "title")
        return inCase(name == "title" ? "|title" : name, printed(value));
    if ((name == "length" || name == "count") && value.text())
        return Integer{std::ranges::count_if(*value.text(), [](char byte) { return (byte & 0xC0) != 0x80; })};
    if (name == "length" || name == "count")
        return Integer{std::ssize(itemsOf(value))};
    if (name == "list")
        return {Value::Kind::List, itemsOf(value)};
    if (name == "first" || name == "last")
        return itemOf({Value::Kind::List, itemsOf(value)}, Integer{name == "first" ? 0 : -1});
    if (name == "reverse") {
        const Value back = sliceOf(value.text() ? value : Value(Value::Kind::List, itemsOf(value)), nullptr,
                                   nullptr, Integer{-1});
        return value.text() ? back : Value(Value::Kind::Generator, itemsOf(back));
    }
    if (name == "items")
        return {Value::Kind::Generator,
                value.is<Undefined>() ? Values{} : itemsOf(methodResult(value, {name}))};
    if (name == "int" && value.integer())
        return *value.integer();
    refuse('|' + name);
}

} // namespace

Value filtered(const Value& value, const Arguments& filter) {
    const std::string& name = filter.callee;
    if (value.markedSafe)
        refuse("safe|" + name);
    if (name == "default" || name == "d") {
        const Values given = filter.bound({"default_value", "boolean"});
        const bool replaced = value.is<Undefined>() || (isTrue(given[1]) && !isTrue(value));
        return !replaced                                               ? value
               : filter.positional.empty() && given[0].is<Undefined>() ? Value("")
                                                                       : given[0];
    }
    if (name == "trim" || name == "replace")
        return methodResult(printed(value),
                            {name == "trim" ? "strip" : name, filter.positional, filter.named});
    if (name == "tojson")
        return asJson(value, filter);
    if (name == "join")
        return joinPrinted(value, filter);
    if (name == "map")
        return mapEach(value, filter);
    if (name == "select" || name == "reject" || name == "selectattr" || name == "rejectattr")
        return selectSome(value, filter);
    const Value result = withoutArguments(name, value);
    filter.bound({});
    return result;
}

bool passes(const Value& value, const Arguments& test) {
    static const std::map<std::string, std::string> comparisons{
        {"eq", "=="}, {"equalto", "=="}, {"==", "=="}, {"ne", "!="}, {"!=", "!="},
        {"lt", "<"},  {"le", "<="},      {"gt", ">"},  {"ge", ">="}, {"in", "in"}};
    const std::string& name = test.callee;
    if (comparisons.contains(name))
        return isTrue(operated(comparisons.at(name), value, test.bound({"other"})[0]));
    if (name == "divisibleby")
        return !isTrue(operated("%", value, test.bound({"num"})[0]));
    if (!test.positional.empty() || !test.named.empty())
        refuse("is " + name + "()");
    if (name == "odd" || name == "even")
        return isTrue(operated("%", value, Integer{2})) == (name == "odd");
    if (name == "defined" || name == "undefined")
        return value.is<Undefined>() == (name == "undefined");
    if (name == "true" || name == "false" || name == "boolean")
        return value.is<bool>() && (name == "boolean" || isTrue(value) == (name == "true"));
    if (name == "iterable" || name == "sequence")
        return value.text() || value.is<Undefined>() ||
               (value.collection() && (name == "iterable" || !value.is(Value::Kind::Generator)));
    if (name == "none")
        return value.is<std::nullptr_t>();
    if (name == "string")
        return value.text() != nullptr;
    if (name == "mapping")
        return value.is(Value::Kind::Dictionary);
    if (name == "number")
        return value.number().has_value();
    if (name == "integer" || name == "float")
        return name == "float" ? value.is<double>() : value.is<Integer>();
    refuse("is " + name);
}

} // namespace attnlab::jinja
