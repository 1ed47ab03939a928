#pragma once

// What Python does with strings, on UTF-8.

#include <string>
#include <string_view>

namespace attnlab::jinja {

std::string_view withoutLeadingSpace(std::string_view text);
std::string_view withoutTrailingSpace(std::string_view text);
/// The same as text.find(), for a part that is short enough to search for.
std::size_t placeOf(std::string_view part, std::string_view text, std::size_t from = 0);
/// `how` is "upper", "lower", "capitalize", "title", or "|title" for the filter, whose words are longer.
std::string inCase(std::string_view how, std::string_view text);

} // namespace attnlab::jinja
