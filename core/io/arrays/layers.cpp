#include "core/io/arrays/layers.h"

#include "core/text/unicode.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace attnlab {
namespace {

/// "layer_10.attn" is the pattern "layer_*.attn" with the number 10.
struct NumberedName {
    std::string pattern;
    std::vector<std::size_t> numbers;
};

NumberedName numberedName(const std::string& name) {
    NumberedName split;
    bool inNumber = false;
    for (const char c : name) {
        const bool digit = c >= '0' && c <= '9';
        if (digit && !inNumber)
            split.numbers.push_back(0);
        if (digit)
            split.numbers.back() = 10 * split.numbers.back() + static_cast<std::size_t>(c - '0');
        if (!digit || !inNumber)
            split.pattern += digit ? '*' : c;
        inNumber = digit;
    }
    return split;
}

using Siblings = std::multimap<std::vector<std::size_t>, NamedArray*>;

/// The values taken by each of the name's numbers that changes.
std::vector<std::set<std::size_t>> varyingNumbers(const Siblings& siblings) {
    std::vector<std::set<std::size_t>> places;
    for (const auto& [numbers, array] : siblings) {
        places.resize(std::max(places.size(), numbers.size()));
        for (std::size_t i = 0; i < numbers.size(); ++i)
            places[i].insert(numbers[i]);
    }
    std::erase_if(places, [](const auto& values) { return values.size() < 2; });
    return places;
}

/// Empty unless the siblings are layers, the heads of one layer, or a whole grid of layers and heads.
ArrayShape stackedShape(const Siblings& siblings, const std::string& pattern) {
    ArrayShape shape = siblings.begin()->second->shape;
    const auto places = varyingNumbers(siblings);
    if (std::ranges::adjacent_find(siblings, {}, &Siblings::value_type::first) != siblings.end())
        return {}; // Such as layer_1 and layer_01.
    if (places.size() == 2 && shape.size() == 2 && places[0].size() * places[1].size() == siblings.size())
        return {places[0].size(), places[1].size(), shape[0], shape[1]};
    if (places.size() != 1 || shape.size() < 2 || shape.size() > 4)
        return {};
    const bool heads =
        pattern.rfind("head") != std::string::npos && pattern.rfind("layer") == std::string::npos;
    if (shape.size() == 2 && !heads)
        shape.insert(shape.begin(), 1);
    shape.insert(shape.begin(), siblings.size());
    return shape;
}

bool numberedFromZero(const Siblings& siblings) {
    return std::ranges::all_of(varyingNumbers(siblings),
                               [](const auto& values) { return *values.rbegin() + 1 == values.size(); });
}

/// An array is chosen by its name, and a lecture saves it under that name in an archive. A file promises
/// neither names fit for that, nor integers that still fit 64 bits once they are rounded to floats.
void makeSaveable(std::vector<NamedArray>& arrays) {
    constexpr std::size_t longest = 1000;
    std::set<std::string> taken;
    for (NamedArray& array : arrays) {
        std::string name = array.name.empty() ? "attention" : validUtf8(array.name.substr(0, longest));
        std::ranges::replace_if(
            name, [](unsigned char c) { return c < ' '; }, ' ');
        while (!taken.insert(name).second)
            name += '\'';
        array.name = std::move(name);
        array.whole = array.whole && std::ranges::all_of(
                                         array.values, [](float value) { return std::abs(value) < 0x1p63F; });
    }
}

} // namespace

std::vector<NamedArray> stackLayers(std::vector<NamedArray> arrays, std::vector<Message>& notes) {
    makeSaveable(arrays);
    std::map<std::pair<std::string, ArrayShape>, Siblings> families;
    for (NamedArray& array : arrays) {
        const NumberedName name = numberedName(array.name);
        if (!array.values.empty())
            families[{name.pattern, array.shape}].emplace(name.numbers, &array);
    }
    for (const auto& [key, siblings] : families) {
        NamedArray stack{.name = key.first, .shape = stackedShape(siblings, key.first)};
        if (stack.shape.empty())
            continue;
        NamedArray& first = *siblings.begin()->second;
        if (!numberedFromZero(siblings))
            notes.emplace_back(Message("The arrays %1 to %2 are numbered from 0 here, in that order.",
                                       first.name, siblings.rbegin()->second->name));
        stack.values.reserve(valueCount(stack.shape));
        for (const auto& [numbers, layer] : siblings) {
            stack.values.insert(stack.values.end(), layer->values.begin(), layer->values.end());
            *layer = {};
        }
        first = std::move(stack);
    }
    std::erase_if(arrays,
                  [](const NamedArray& array) { return array.values.empty() && array.texts.empty(); });
    makeSaveable(arrays); // Stacks of different shapes can have one pattern.
    return arrays;
}

} // namespace attnlab
