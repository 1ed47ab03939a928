#include "core/io/unicode.h"
#include "core/text/chat/value.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>

namespace attnlab::jinja {
namespace {

std::string pythonFloat(double number) {
    const bool fixed = number == 0 || (std::abs(number) >= 1e-4 && std::abs(number) < 1e16);
    std::array<char, 40> digits{};
    std::to_chars(digits.data(), digits.data() + digits.size() - 1, number,
                  fixed ? std::chars_format::fixed : std::chars_format::scientific);
    const std::string text = digits.data();
    return fixed && text.find('.') == text.npos ? text + ".0" : text;
}

std::string hexEscape(char letter, char32_t code, int digits) {
    std::string escape{'\\', letter};
    while (digits-- > 0)
        escape += "0123456789abcdef"[(code >> 4 * digits) & 15];
    return escape;
}

/// Writes as Python's repr() does, or as JSON.
struct Notation {
    bool json = false;
    bool asciiOnly = false;
    bool sortsKeys = false;
    std::optional<std::string> indent;
    std::string comma = ", ";
    std::string colon = ": ";
    std::string text;

    void append(std::string_view part) { requireRoom((text += part).size()); }

    void writeCharacter(char32_t code, char quote) {
        const utf8proc_category_t category = utf8proc_category(static_cast<int>(code));
        const bool invisible =
            code != ' ' && (category == UTF8PROC_CATEGORY_CN || category >= UTF8PROC_CATEGORY_ZS);
        const std::u32string_view named = json ? U"\n\r\t\\\b\f" : U"\n\r\t\\";
        if (code == static_cast<char32_t>(quote))
            text += {'\\', quote};
        else if (named.find(code) != named.npos)
            text += {'\\', "nrt\\bf"[named.find(code)]};
        else if (json ? code >= ' ' && (code < 127 || !asciiOnly) : !invisible)
            appendCharacter(text, code);
        else if (code <= 0xFFFF)
            text += !json && code <= 0xFF ? hexEscape('x', code, 2) : hexEscape('u', code, 4);
        else if (json)
            text += hexEscape('u', 0xD7C0 + (code >> 10), 4) + hexEscape('u', 0xDC00 + (code & 0x3FF), 4);
        else
            text += hexEscape('U', code, 8);
    }

    void writeText(std::string_view rest) {
        const char quote = json || (rest.find('\'') != rest.npos && rest.find('"') == rest.npos) ? '"' : '\'';
        for (text += quote; !rest.empty(); rest.remove_prefix(firstCharacter(rest).length))
            writeCharacter(firstCharacter(rest).code, quote);
        append({&quote, 1});
    }

    void breakLine(int level) {
        if (indent)
            append("\n");
        for (int i = 0; indent && i < level; ++i)
            append(*indent);
    }

    void writeCollection(const Collection& all, int level) {
        const bool keyed = all.kind == Value::Kind::Dictionary;
        const bool tuple = all.kind == Value::Kind::Tuple && !json;
        std::vector<std::size_t> order(all.items.size());
        std::iota(order.begin(), order.end(), 0);
        if (keyed && sortsKeys)
            std::ranges::sort(order, {}, [&](std::size_t i) {
                return std::string_view(textFor("sort_keys", all.items[i]));
            });
        append(keyed ? "{" : tuple ? "(" : "[");
        for (const std::size_t i : order) {
            append(i == order.front() ? "" : comma);
            breakLine(level + 1);
            const Value& item = all.items[i];
            if (keyed && json)
                writeText(item.is<Integer>() ? printed(item) : textFor("tojson", item));
            else
                write(item, level + 1);
            if (keyed) {
                append(colon);
                write(all.mapped[i], level + 1);
            }
        }
        if (!order.empty())
            breakLine(level);
        append(keyed ? "}" : !tuple ? "]" : order.size() == 1 ? ",)" : ")");
    }

    void write(const Value& value, int level = 0) {
        if (value.text())
            writeText(textFor("string", value));
        else if (value.is<std::nullptr_t>())
            append(json ? "null" : "None");
        else if (value.is<bool>())
            append(isTrue(value) ? (json ? "true" : "True") : (json ? "false" : "False"));
        else if (value.number())
            append(value.integer() ? std::to_string(*value.integer()) : pythonFloat(*value.number()));
        else if (value.collection() && !value.is(Value::Kind::View) && !value.is(Value::Kind::Generator))
            writeCollection(*value.collection(), level);
        else
            refuseOperand(json ? "tojson" : "string", value);
    }
};

} // namespace

std::string printed(const Value& value) {
    if (value.text() || value.is<Undefined>())
        return value.text() ? *value.text() : "";
    Notation python;
    python.write(value);
    return python.text;
}

std::string asJson(const Value& value, const Arguments& arguments) {
    const Values given = arguments.bound({"ensure_ascii", "indent", "separators", "sort_keys"});
    Notation json{.json = true, .asciiOnly = isTrue(given[0]), .sortsKeys = isTrue(given[3])};
    if (given[1].integer() || given[1].text()) {
        json.indent = printed(given[1].text() ? given[1] : operated("*", " ", given[1]));
        json.comma = ",";
    }
    if (isTrue(given[2])) {
        json.comma = textFor("separators", itemOf(given[2], Integer{0}));
        json.colon = textFor("separators", itemOf(given[2], Integer{1}));
    }
    json.write(value);
    return json.text;
}

} // namespace attnlab::jinja
