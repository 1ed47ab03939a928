#include "core/text/chat/strings.h"

#include "core/error.h"
#include "core/io/unicode.h"
#include "core/text/chat/value.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace attnlab::jinja {
namespace {

bool isPythonSpace(std::string_view character) {
    const auto code = static_cast<int>(firstCharacter(character).code);
    const utf8proc_category_t category = utf8proc_category(code);
    return (code >= 9 && code <= 13) || (code >= 0x1C && code <= 0x1F) || code == 0x85 ||
           (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP);
}

template <class Drops>
std::string_view stripped(std::string_view text, bool left, bool right, const Drops& drops) {
    while (left && !text.empty() && drops(text.substr(0, firstCharacter(text).length)))
        text.remove_prefix(firstCharacter(text).length);
    while (right && !text.empty() && drops(lastCharacter(text)))
        text.remove_suffix(lastCharacter(text).size());
    return text;
}

bool isOmitted(const Value& argument) {
    return argument.is<Undefined>() || argument.is<std::nullptr_t>();
}

Value strip(const std::string& text, const Arguments& call) {
    const Value characters = call.bound({"chars"})[0];
    const auto drops = [&](std::string_view one) {
        return isOmitted(characters) ? isPythonSpace(one)
                                     : textFor(call.callee, characters).find(one) != std::string::npos;
    };
    if (characters.bytes > maxShortLength)
        refuseOperand(call.callee, characters);
    return std::string(stripped(text, call.callee != "rstrip", call.callee != "lstrip", drops));
}

Value split(std::string_view text, const Arguments& call) {
    const Values given = call.bound({"sep", "maxsplit"});
    const Integer most = isOmitted(given[1]) ? -1 : integerFor("split", given[1]);
    Values parts;
    const auto add = [&](std::string_view part) {
        parts.emplace_back(std::string(part));
        requireRoom(parts.size() * bytesPerValue);
    };
    if (isOmitted(given[0])) {
        const auto inWord = [](std::string_view one) { return !isPythonSpace(one); };
        while (!(text = withoutLeadingSpace(text)).empty()) {
            const std::size_t rest =
                std::ssize(parts) == most ? 0 : stripped(text, true, false, inWord).size();
            add(text.substr(0, text.size() - rest));
            text.remove_prefix(text.size() - rest);
        }
        return {Value::Kind::List, parts};
    }
    const std::string& separator = textFor("split", given[0]);
    if (separator.empty())
        refuse("split('')");
    for (std::size_t at = 0; std::ssize(parts) != most && (at = placeOf(separator, text)) != text.npos;) {
        add(text.substr(0, at));
        text.remove_prefix(at + separator.size());
    }
    add(text);
    return {Value::Kind::List, parts};
}

Value join(const std::string& separator, const Values& parts) {
    std::string text;
    for (const Value& part : parts)
        requireRoom((text += (&part == parts.data() ? "" : separator) + textFor("join", part)).size());
    return text;
}

Value hasEnd(const std::string& text, const Arguments& call) {
    const Value given = call.bound({"affix"})[0];
    return std::ranges::any_of(
        given.is(Value::Kind::Tuple) ? itemsOf(given) : Values{given}, [&](const Value& one) {
            const std::string& end = textFor(call.callee, one);
            return call.callee == "startswith" ? text.starts_with(end) : text.ends_with(end);
        });
}

Value stringMethod(const std::string& text, const Arguments& call) {
    const std::string& name = call.callee;
    if (name == "strip" || name == "lstrip" || name == "rstrip")
        return strip(text, call);
    if (name == "split")
        return split(text, call);
    if (name == "startswith" || name == "endswith")
        return hasEnd(text, call);
    if (name == "join")
        return join(text, itemsOf(call.bound({"items"})[0]));
    if (name == "replace") {
        const Values given = call.bound({"old", "new", "count"});
        const Value parts = split(text, {name, {textFor(name, given[0]), given[2]}});
        return join(textFor(name, given[1]), parts.collection()->items);
    }
    if (name == "find") {
        const std::size_t at = placeOf(textFor(name, call.bound({"sub"})[0]), text);
        const auto startsCharacter = [](char byte) { return (byte & 0xC0) != 0x80; };
        return at == text.npos ? Integer{-1}
                               : Integer{std::ranges::count_if(text.substr(0, at), startsCharacter)};
    }
    if (name != "upper" && name != "lower" && name != "capitalize" && name != "title")
        refuse('.' + name + "()");
    call.bound({});
    return inCase(name, text);
}

} // namespace

std::string_view withoutLeadingSpace(std::string_view text) {
    return stripped(text, true, false, isPythonSpace);
}

std::string_view withoutTrailingSpace(std::string_view text) {
    return stripped(text, false, true, isPythonSpace);
}

std::size_t placeOf(std::string_view part, std::string_view text, std::size_t from) {
    if (part.size() > maxShortLength && part.size() < text.size())
        throw Error("The chat template searches for a text of more than %1 bytes.", maxShortLength);
    return text.find(part, from);
}

std::string inCase(std::string_view how, std::string_view text) {
    std::string result;
    for (bool startsWord = true; !text.empty(); text.remove_prefix(firstCharacter(text).length)) {
        const auto code = static_cast<int>(firstCharacter(text).code);
        const bool raised = how == "upper" || (how != "lower" && startsWord);
        // Python turns these into several letters, or looks at their neighbours.
        std::array<utf8proc_int32_t, 4> folded{};
        if (raised
                ? utf8proc_decompose_char(code, folded.data(), folded.size(), UTF8PROC_CASEFOLD, nullptr) > 1
                : code == U'İ' || code == U'Σ')
            refuse(std::string(how) + ": " + std::string(text.substr(0, firstCharacter(text).length)));
        const bool titled = how == "title" || how == "capitalize";
        appendCharacter(result, !raised  ? utf8proc_tolower(code)
                                : titled ? utf8proc_totitle(code)
                                         : utf8proc_toupper(code));
        const utf8proc_category_t category = utf8proc_category(code);
        if (how == "|title")
            startsWord = isPythonSpace(text) || std::string_view("-({[<").find(text[0]) != text.npos;
        else
            startsWord =
                how == "title" && (category < UTF8PROC_CATEGORY_LU || category > UTF8PROC_CATEGORY_LT);
    }
    return result;
}

Value methodResult(const Value& owner, const Arguments& method) {
    const std::string& name = method.callee;
    if (owner.text() || owner.is<Undefined>())
        return stringMethod(textFor(name, owner), method);
    if (!owner.is(Value::Kind::Dictionary))
        refuse('.' + name + "()");
    if (name == "get") {
        const Values given = method.bound({"key", "default"});
        if (isTrue(operated("in", given[0], owner)))
            return itemOf(owner, given[0]);
        return method.positional.size() > 1 ? given[1] : Value(nullptr);
    }
    if (name != "keys" && name != "values" && name != "items")
        refuse('.' + name + "()");
    method.bound({});
    const Collection& entries = *owner.collection();
    Values view = name == "keys" ? entries.items : entries.mapped;
    for (std::size_t i = 0; name == "items" && i < view.size(); ++i)
        view[i] = {Value::Kind::Tuple, {entries.items[i], entries.mapped[i]}};
    return {Value::Kind::View, view};
}

} // namespace attnlab::jinja
