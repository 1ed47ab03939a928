#include "core/formats/arrays/layers.h"

#include "core/io/unicode.h"

#include <algorithm>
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

using Siblings = std::multimap<std::vector<std::size_t>, JoinedArray*>;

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

/// An array is chosen by its name, and a file doesn't promise names fit for that.
void makeNamesDistinct(std::vector<JoinedArray>& arrays) {
    constexpr std::size_t longest = 1000;
    std::set<std::string> taken;
    for (NamedArray& array : arrays) {
        std::string name = array.name.empty() ? "attention" : validUtf8(array.name.substr(0, longest));
        std::ranges::replace_if(
            name, [](unsigned char c) { return c < ' '; }, ' ');
        while (!taken.insert(name).second)
            name += '\'';
        array.name = std::move(name);
    }
}

/// Splits a read at every multiple of `size`: read(block, first within it, its share of `out`).
template <class Read>
void readByBlocks(std::size_t size, std::size_t first, std::size_t step, std::span<float> out,
                  const Read& read) {
    while (!out.empty()) {
        const std::size_t count = std::min(out.size(), (size - first % size + step - 1) / step);
        read(first / size, first % size, out.first(count));
        first += count * step;
        out = out.subspan(count);
    }
}

struct StackedNumbers final : NumberSource {
    void read(std::size_t first, std::size_t step, std::span<float> out) const override {
        readByBlocks(size, first, step, out, [&](std::size_t part, std::size_t at, std::span<float> share) {
            parts[part]->read(at, step, share);
        });
    }

    std::vector<NumbersPtr> parts;
    std::size_t size = 0;
};

struct TriangleNumbers final : NumberSource {
    void read(std::size_t first, std::size_t step, std::span<float> out) const override {
        const std::size_t side = prompt + steps.size() - 1;
        readByBlocks(side, first, step, out, [&](std::size_t line, std::size_t key, std::span<float> share) {
            const std::size_t head = line / side;
            const std::size_t row = line % side;
            const std::size_t keys = std::max(prompt, row + 1);
            const std::size_t seen = key < keys ? std::min(share.size(), (keys - key + step - 1) / step) : 0;
            const std::size_t start = (row < prompt ? head * prompt + row : head) * keys;
            std::ranges::fill(share, 0.0F);
            if (seen > 0)
                steps[keys - prompt]->read(start + key, step, share.first(seen));
        });
    }

    std::vector<NumbersPtr> steps;
    std::size_t prompt = 0;
};

/// `steps` are in the order of their lengths.
bool areSteps(const std::vector<const JoinedArray*>& steps) {
    ArrayShape shape = steps[0]->shape;
    std::size_t& queries = shape[shape.size() - 2];
    if (steps.size() < 2 || queries != shape.back())
        return false;
    queries = 1;
    return std::all_of(steps.begin() + 1, steps.end(), [&](const JoinedArray* step) {
        ++shape.back();
        return step->shape == shape;
    });
}

} // namespace

std::vector<JoinedArray> stackLayers(std::vector<NamedArray> given) {
    std::vector<JoinedArray> arrays;
    for (NamedArray& array : given) {
        if (!array.values.empty())
            array.source = heldNumbers(std::move(array.values));
        arrays.push_back({std::move(array)});
    }
    makeNamesDistinct(arrays);
    std::map<std::pair<std::string, ArrayShape>, Siblings> families;
    for (JoinedArray& array : arrays) {
        const NumberedName name = numberedName(array.name);
        if (array.source)
            families[{name.pattern, array.shape}].emplace(name.numbers, &array);
        if (name.pattern.find("layer") != std::string::npos && name.numbers.size() == 1 &&
            name.numbers[0] > 0)
            array.renumbered = {array.name};
    }
    for (const auto& [key, siblings] : families) {
        JoinedArray stack{{.name = key.first, .shape = stackedShape(siblings, key.first)}};
        if (stack.shape.empty())
            continue;
        stack.addedAxes = stack.shape.size() - key.second.size();
        const auto numbers = std::make_shared<StackedNumbers>();
        numbers->size = valueCount(key.second);
        const bool renumbered = !numberedFromZero(siblings);
        for (const auto& [place, layer] : siblings) {
            numbers->parts.push_back(layer->source);
            if (renumbered)
                stack.renumbered.push_back(layer->name);
            *layer = {};
        }
        stack.source = numbers;
        *siblings.begin()->second = std::move(stack);
    }
    std::erase_if(arrays, [](const NamedArray& array) { return !array.source && array.texts.empty(); });
    makeNamesDistinct(arrays); // Stacks of different shapes can have one pattern.
    return arrays;
}

std::vector<JoinedArray> trianglesOfSteps(const std::vector<JoinedArray>& arrays) {
    std::map<std::string, std::vector<const JoinedArray*>> families;
    for (const JoinedArray& array : arrays)
        if (array.source && array.shape.size() >= 2)
            families[numberedName(array.name.substr(0, array.name.find_last_not_of('\'') + 1)).pattern]
                .push_back(&array);
    std::vector<JoinedArray> triangles;
    for (auto& [pattern, steps] : families) {
        std::ranges::stable_sort(steps, {}, [](const JoinedArray* step) { return step->shape.back(); });
        if (!areSteps(steps))
            continue;
        const auto numbers = std::make_shared<TriangleNumbers>();
        numbers->prompt = steps[0]->shape.back();
        for (const JoinedArray* step : steps)
            numbers->steps.push_back(step->source);
        JoinedArray& triangle = triangles.emplace_back(*steps[0]);
        triangle.name += "…" + steps.back()->name;
        std::fill(triangle.shape.end() - 2, triangle.shape.end(), steps.back()->shape.back());
        triangle.source = numbers;
        triangle.steps = steps.size();
    }
    return triangles;
}

} // namespace attnlab
