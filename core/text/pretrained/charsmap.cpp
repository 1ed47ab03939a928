#include "core/text/pretrained/charsmap.h"

#include "core/error.h"
#include "core/io/unicode.h"
#include "core/text/pretrained/pattern.h"

#include <utf8proc.h>

namespace attnlab {
namespace {

std::uint32_t unitAt(std::string_view bytes, std::size_t at) {
    std::uint32_t unit = 0;
    for (std::size_t i = 0; i < 4; ++i)
        unit |= std::uint32_t{static_cast<unsigned char>(bytes[at + i])} << 8 * i;
    return unit;
}

// A unit packs these, as the darts-clone library lays them out.
std::uint32_t unitOffset(std::uint32_t unit) {
    return (unit >> 10) << ((unit & 0x200) >> 6);
}

std::uint32_t unitLabel(std::uint32_t unit) {
    return unit & 0x800000FF;
}

bool unitHasLeaf(std::uint32_t unit) {
    return (unit & 0x100) != 0;
}

} // namespace

CharsMap::CharsMap(std::string_view blob) {
    if (blob.size() < 8 || unitAt(blob, 0) < 4 || unitAt(blob, 0) > blob.size() - 4)
        throw Error("The SentencePiece model is cut off or damaged.");
    units_.resize(unitAt(blob, 0) / 4);
    for (std::size_t i = 0; i < units_.size(); ++i)
        units_[i] = unitAt(blob, 4 + 4 * i);
    replacements_ = blob.substr(4 + unitAt(blob, 0));
}

std::optional<CharsMap::Rule> CharsMap::ruleFor(std::string_view text, Match match) const {
    std::optional<Rule> rule;
    std::size_t node = unitOffset(units_[0]);
    for (std::size_t at = 0; at < text.size() && !(rule && match == Match::Shortest); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        node ^= byte;
        if (byte == 0 || node >= units_.size() || unitLabel(units_[node]) != byte)
            break;
        const std::uint32_t unit = units_[node];
        node ^= unitOffset(unit);
        if (!unitHasLeaf(unit))
            continue;
        if (node >= units_.size() || (units_[node] & 0x7FFFFFFF) >= replacements_.size())
            throw Error("The SentencePiece model is cut off or damaged.");
        rule = Rule{at + 1, replacements_.c_str() + (units_[node] & 0x7FFFFFFF)};
    }
    return rule;
}

std::optional<std::string_view> CharsMap::replacement(std::string_view text) const {
    const std::optional<Rule> rule = ruleFor(text, Match::Shortest);
    return rule ? std::optional(rule->replacement) : std::nullopt;
}

void CharsMap::appendGrapheme(std::string_view grapheme, std::string& result) const {
    constexpr std::size_t longestWhole = 5;
    if (const auto whole = grapheme.size() <= longestWhole ? replacement(grapheme) : std::nullopt) {
        result += *whole;
        grapheme = {};
    }
    while (!grapheme.empty()) {
        const std::string_view character = grapheme.substr(0, firstCharacter(grapheme).length);
        result += replacement(character).value_or(character);
        grapheme.remove_prefix(character.size());
        checkTokenizerText(result.size());
    }
    checkTokenizerText(result.size());
}

std::string CharsMap::operator()(std::string_view text) const {
    std::string result;
    std::size_t start = 0;
    utf8proc_int32_t previous = 0;
    utf8proc_int32_t state = 0;
    for (std::size_t at = 0; at < text.size();) {
        const Utf8Character character = firstCharacter(text.substr(at));
        const auto code = static_cast<utf8proc_int32_t>(character.code);
        if (at > 0 && utf8proc_grapheme_break_stateful(previous, code, &state)) {
            appendGrapheme(text.substr(start, at - start), result);
            start = at;
        }
        previous = code;
        at += character.length;
    }
    appendGrapheme(text.substr(start), result);
    return validUtf8(result);
}

} // namespace attnlab
