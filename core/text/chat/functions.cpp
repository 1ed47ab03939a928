#include "core/text/chat/functions.h"

#include "core/error.h"
#include "core/io/unicode.h"

#include <iomanip>
#include <locale>
#include <sstream>

namespace attnlab::jinja {
namespace {

Value rangeOf(const Arguments& call) {
    const Values given = call.bound({"start", "stop", "step"});
    const bool fromZero = call.positional.size() < 2;
    const Integer stop = integerFor("range", given[fromZero ? 0 : 1]);
    const Integer step = call.positional.size() < 3 ? 1 : integerFor("range", given[2]);
    if (step == 0)
        refuseOperand("range", given[2]);
    Values numbers;
    for (Integer i = fromZero ? 0 : integerFor("range", given[0]); step > 0 ? i < stop : i > stop;
         i += step) {
        numbers.emplace_back(i);
        requireRoom(numbers.size() * bytesPerValue);
    }
    return {Value::Kind::View, numbers};
}

/// In English whatever the user's locale, as in Python.
Value formattedTime(std::string_view format, const std::tm& now) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    for (std::size_t i = 0; i < format.size(); ++i) {
        if (format[i] != '%') {
            text << format[i];
            continue;
        }
        const std::string field(format.substr(i++, 2));
        if (field.size() < 2 || std::string_view("aAbBdeFHIjmMpSTyY%").find(field[1]) == format.npos)
            refuse("strftime_now('" + field + "')");
        text << std::put_time(&now, field.c_str());
    }
    return text.str();
}

} // namespace

bool isFunction(const std::string& name) {
    return name == "namespace" || name == "range" || name == "dict" || name == "strftime_now" ||
           name == "raise_exception";
}

Value functionResult(const Arguments& call, const std::tm& now) {
    if (call.callee == "range")
        return rangeOf(call);
    if (call.callee == "strftime_now")
        return formattedTime(textFor(call.callee, call.bound({"format"})[0]), now);
    if (call.callee == "raise_exception")
        throw Error("The chat template refuses this conversation: %1",
                    validUtf8(printed(call.bound({"message"})[0]).substr(0, 400)));
    if (call.callee != "dict" || !call.positional.empty())
        refuse(call.callee + "()");
    Values keys;
    Values values;
    for (const auto& [name, value] : call.named) {
        keys.emplace_back(name);
        values.push_back(value);
    }
    return {Value::Kind::Dictionary, keys, values};
}

} // namespace attnlab::jinja
