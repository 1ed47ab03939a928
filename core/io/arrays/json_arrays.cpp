#include "core/io/arrays/json_arrays.h"

#include "core/error.h"
#include "core/io/arrays/cells.h"
#include "core/text/unicode.h"
#include "core/trace/address.h"

#include <algorithm>
#include <limits>
#include <map>
#include <nlohmann/json.hpp>

namespace attnlab {
namespace {

using nlohmann::json;

constexpr float missingNumber = std::numeric_limits<float>::quiet_NaN();

/// Standard JSON for what Python writes, with the nesting checked before anything recurses into it.
std::string standardJson(std::string_view text) {
    constexpr int deepest = 32;
    std::string standard;
    standard.reserve(text.size());
    bool inString = false;
    int depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (!inString && (text.substr(i).starts_with("NaN") || text.substr(i).starts_with("Infinity"))) {
            standard += c == 'N' ? "\"nan\"" : "1e300";
            i += c == 'N' ? 2 : 7;
            continue;
        }
        standard += c;
        if (inString && c == '\\' && i + 1 < text.size())
            standard += text[++i];
        else if (c == '"')
            inString = !inString;
        else if (!inString && (c == '[' || c == '{') && ++depth > deepest)
            throw Error("The JSON is nested deeper than the limit of %1 levels.", deepest);
        else if (!inString && (c == ']' || c == '}'))
            --depth;
    }
    return standard;
}

json parsedLeniently(std::string_view text) {
    try {
        return json::parse(standardJson(text), nullptr, true, true);
    } catch (const json::exception& fault) {
        const std::string_view reason = fault.what();
        const std::string_view detail = reason.substr(reason.find(']') + 2);
        throw Error("The file is not valid JSON: %1",
                    validUtf8(detail.substr(0, detail.find("; last read"))));
    }
}

float numberFromJson(const json& item, const std::string& name) {
    if (item.is_number())
        return narrowed(item.get<double>());
    if (item.is_boolean())
        return item.get<bool>() ? 1 : 0;
    if (item.is_null()) // Masked, in scores.
        return name.ends_with("scores") ? -std::numeric_limits<float>::infinity() : missingNumber;
    if (item.is_string())
        if (const TableCell cell = tableCellOf(item.get_ref<const std::string&>()); !cell.isText())
            return narrowed(cell.value);
    throw Error("%1 has %2 where a number should be.", name, excerptOf(item.dump()));
}

void appendItems(const json& list, std::size_t axis, bool asText, NamedArray& array) {
    if (axis == array.shape.size()) {
        if (asText)
            array.texts.push_back(list.is_string() ? list.get<std::string>() : list.dump());
        else
            array.values.push_back(numberFromJson(list, array.name));
        array.whole = array.whole && list.is_number_integer();
        return;
    }
    if (!list.is_array() || list.size() != array.shape[axis])
        throw Error("%1 is ragged: at depth %2, one list has %3 items and another has %4.", array.name, axis,
                    array.shape[axis], list.is_array() ? list.size() : 0);
    for (const json& item : list)
        appendItems(item, axis + 1, asText, array);
}

const json& firstLeaf(const json& list) {
    return list.is_array() && !list.empty() ? firstLeaf(list[0]) : list;
}

NamedArray arrayFromJson(const json& list, const std::string& name, bool asText) {
    NamedArray array{.name = name, .whole = !asText};
    for (const json* level = &list; level->is_array(); level = &level->front()) {
        array.shape.push_back(level->size());
        if (level->empty())
            break;
    }
    valueCount(array.shape);
    appendItems(list, 0, asText, array);
    return array;
}

bool isTraceHeads(const json& value) {
    return value.is_array() && !value.empty() && value[0].is_object() && value[0].contains("weights");
}

std::size_t indexInTrace(const json& head, const char* key) {
    const json index = head.value(key, json(0));
    if (!index.is_number_unsigned() || index > maxArraysPerFile)
        throw Error("%1 is not a valid %2 number.", excerptOf(index.dump()), key);
    return index.get<std::size_t>();
}

/// Layers × heads × queries × keys. Heads that the file leaves out are missing, so the rest keep their
/// numbers.
NamedArray stackedTraceHeads(const std::vector<const json*>& heads, const std::string& kind,
                             const char* stage) {
    NamedArray stack{.name = kind + "_" + stage, .shape = {0, 0}};
    for (const json* head : heads) {
        stack.shape[0] = std::max(stack.shape[0], indexInTrace(*head, "layer") + 1);
        stack.shape[1] = std::max(stack.shape[1], indexInTrace(*head, "head") + 1);
    }
    for (const json* head : heads) {
        const NamedArray matrix = arrayFromJson(head->at(stage), stack.name, false);
        if (head == heads[0]) {
            stack.shape.insert(stack.shape.end(), matrix.shape.begin(), matrix.shape.end());
            stack.values.assign(valueCount(stack.shape), missingNumber);
        }
        const std::size_t layer = indexInTrace(*head, "layer");
        const std::size_t index = indexInTrace(*head, "head");
        if (matrix.shape.size() != 2 ||
            matrix.shape != ArrayShape(stack.shape.begin() + 2, stack.shape.end()))
            throw Error("Layer %1, head %2 of %3 is %4. Each head must be a matrix of the same size.", layer,
                        index, stack.name, shapeText(matrix.shape));
        std::ranges::copy(matrix.values,
                          stack.values.data() + (layer * stack.shape[1] + index) * matrix.values.size());
    }
    return stack;
}

void collectTraceArrays(const json& list, std::vector<NamedArray>& arrays) {
    std::map<Kind, std::vector<const json*>> byKind;
    for (const json& head : list) {
        if (!head.contains("weights"))
            throw Error("An entry of the trace has no weights: %1", excerptOf(head.dump()));
        const json name = head.value("kind", json("encoder"));
        const auto kind = name.is_string() ? kindNamed(name.get<std::string>()) : std::nullopt;
        if (!kind)
            throw Error("%1 is not a kind of attention. Use encoder, decoder or cross.",
                        excerptOf(name.dump()));
        byKind[*kind].push_back(&head);
    }
    for (const auto& [kind, heads] : byKind) {
        const std::string prefix(nameOf(kind));
        for (const char* stage : {"weights", "scores"})
            if (std::ranges::all_of(heads, [&](const json* head) { return head->contains(stage); }))
                arrays.push_back(stackedTraceHeads(heads, prefix, stage));
        for (const char* side : {"queries", "keys"})
            if (heads[0]->contains(side))
                arrays.push_back(arrayFromJson(heads[0]->at(side), prefix + "_" + side, true));
    }
}

/// Tokens can look like numbers, but not like a table of them.
bool holdsTexts(const json& value) {
    const json& leaf = firstLeaf(value);
    if (!leaf.is_string())
        return false;
    return !value.is_array() || !value[0].is_array() ||
           tableCellOf(leaf.get_ref<const std::string&>()).isText();
}

void collectArrays(const json& value, const std::string& name, std::vector<NamedArray>& arrays) {
    if (arrays.size() > maxArraysPerFile)
        throw Error("The file has %1 arrays, and the limit is %2.", arrays.size(), maxArraysPerFile);
    if (isTraceHeads(value)) {
        collectTraceArrays(value, arrays);
        std::size_t values = 0;
        for (const NamedArray& array : arrays)
            values = valueCount({values + array.values.size()});
    } else if (firstLeaf(value).is_object()) {
        for (const auto& member : value.items())
            collectArrays(member.value(), name.empty() ? member.key() : name + "." + member.key(), arrays);
    } else if (value.is_array() || value.is_string()) {
        arrays.push_back(arrayFromJson(value, name.empty() ? "attention" : name, holdsTexts(value)));
    }
}

} // namespace

std::vector<NamedArray> parseJsonArrays(std::string_view text) {
    std::vector<NamedArray> arrays;
    collectArrays(parsedLeniently(text), "", arrays);
    return arrays;
}

} // namespace attnlab
