#include "core/text/chat/strings.h"
#include "core/text/chat/value.h"

#include <algorithm>
#include <cmath>

namespace attnlab::jinja {
namespace {

bool isSequence(const Value& value) {
    return value.is(Value::Kind::List) || value.is(Value::Kind::Tuple);
}

bool holdsPart(const Value& whole, const Value& part) {
    if (whole.text())
        return placeOf(textFor("in", part), *whole.text()) != std::string::npos;
    return std::ranges::any_of(itemsOf(whole), [&](const Value& item) { return areEqual(item, part); });
}

bool isInOrder(std::string_view operation, const Value& a, const Value& b) {
    if (!(a.number() && b.number()) && !(a.text() && b.text()))
        refuseOperand(operation, a.is<Undefined>() ? a : b);
    const std::partial_ordering order = a.text() ? *a.text() <=> *b.text() : *a.number() <=> *b.number();
    return (operation[0] == '<' ? order < 0 : order > 0) || (operation.ends_with('=') && order == 0);
}

Value repeated(const Value& part, Integer times) {
    times = std::max<Integer>(times, 0);
    const Values items = part.text() ? Values{} : itemsOf(part);
    const std::size_t size = part.text() ? textFor("*", part).size() : items.size() * bytesPerValue;
    requireRoom(size * std::min<std::size_t>(times, maxValueBytes + 1));
    std::string text;
    Values all;
    for (Integer i = 0; size > 0 && i < times; ++i)
        if (part.text())
            text += *part.text();
        else
            all.insert(all.end(), items.begin(), items.end());
    return part.text() ? Value(text) : Value(part.collection()->kind, all);
}

/// In doubles, which hold exactly every integer that is let through.
Value calculated(std::string_view operation, const Value& a, const Value& b) {
    if (!a.number() || !b.number())
        refuseOperand(operation, a.number() || b.is<Undefined>() ? b : a);
    const double x = *a.number();
    const double y = *b.number();
    const bool whole = a.integer() && b.integer() && operation != "/";
    double result = operation == "+" ? x + y : operation == "-" ? x - y : x * y;
    if (operation == "/" || operation == "//" || operation == "%") {
        if (y == 0 || (operation != "/" && !whole))
            refuseOperand(operation, b);
        double rest = std::fmod(x, y);
        rest += rest != 0 && (rest < 0) != (y < 0) ? y : 0;
        result = operation == "/" ? x / y : operation == "%" ? rest : (x - rest) / y;
    }
    if (!std::isfinite(result) || (whole && std::abs(result) > 1e15))
        refuse(printed(a) + ' ' + std::string(operation) + ' ' + printed(b));
    return whole ? Value(static_cast<Integer>(result)) : Value(result);
}

} // namespace

Value operated(std::string_view operation, const Value& a, const Value& b) {
    if (operation == "==" || operation == "!=")
        return areEqual(a, b) == (operation == "==");
    if (operation == "in" || operation == "not in")
        return holdsPart(b, a) == (operation == "in");
    if (operation[0] == '<' || operation[0] == '>')
        return isInOrder(operation, a, b);
    if (operation == "~")
        return printed(a) + printed(b);
    if (operation == "+" && a.text())
        return textFor("+", a) + textFor("+", b);
    if (operation == "+" && isSequence(a) && b.is(a.collection()->kind)) {
        Values both = a.collection()->items;
        both.insert(both.end(), b.collection()->items.begin(), b.collection()->items.end());
        return {a.collection()->kind, both};
    }
    if (operation == "*" && (a.text() || isSequence(a)))
        return repeated(a, integerFor("*", b));
    if (operation == "*" && (b.text() || isSequence(b)))
        return repeated(b, integerFor("*", a));
    if (operation == "**" || (operation == "%" && a.text()))
        refuse(operation);
    return calculated(operation, a, b);
}

} // namespace attnlab::jinja
