#include "core/formats/arrays/json_arrays.h"

#include "core/error.h"
#include "core/formats/arrays/cells.h"
#include "core/io/json_text.h"
#include "core/io/unicode.h"
#include "core/trace/address.h"

#include <algorithm>
#include <limits>
#include <map>

namespace attnlab {
namespace {

constexpr float missingNumber = std::numeric_limits<float>::quiet_NaN();

/// Standard JSON for what Python writes.
std::string standardJson(std::string_view text) {
    std::string standard;
    standard.reserve(text.size());
    bool inString = false;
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
    }
    return standard;
}

float numberFromJson(const Json& item, const std::string& name) {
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

void appendItems(const Json& list, std::size_t axis, bool asText, NamedArray& array) {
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
    for (const Json& item : list)
        appendItems(item, axis + 1, asText, array);
}

const Json& firstLeaf(const Json& list) {
    return list.is_array() && !list.empty() ? firstLeaf(list[0]) : list;
}

NamedArray arrayFromJson(const Json& list, const std::string& name, bool asText, ArrayAllowance& allowance) {
    NamedArray array{.name = name, .whole = !asText};
    for (const Json* level = &list; level->is_array(); level = &level->front()) {
        array.shape.push_back(level->size());
        if (level->empty())
            break;
    }
    allowance.take(array.shape, asText);
    appendItems(list, 0, asText, array);
    return array;
}

bool isTraceHeads(const Json& value) {
    return value.is_array() && !value.empty() && value[0].is_object() && value[0].contains("weights");
}

std::size_t indexInTrace(const Json& head, const char* key) {
    const Json index = head.value(key, Json(0));
    if (!index.is_number_unsigned() || index >= maxImportedHeads)
        throw Error("%1 is not a valid %2 number.", excerptOf(index.dump()), key);
    return index.get<std::size_t>();
}

/// Layers × heads × queries × keys. Heads that the file leaves out are missing, so the rest keep their
/// numbers.
NamedArray stackedTraceHeads(const std::vector<const Json*>& heads, const std::string& kind,
                             const char* stage, ArrayAllowance& allowance) {
    NamedArray stack{.name = kind + "_" + stage, .shape = {0, 0}};
    for (const Json* head : heads) {
        stack.shape[0] = std::max(stack.shape[0], indexInTrace(*head, "layer") + 1);
        stack.shape[1] = std::max(stack.shape[1], indexInTrace(*head, "head") + 1);
    }
    if (stack.shape[0] * stack.shape[1] > maxImportedHeads)
        throw Error("%1 is %2, and the limits are %3 tokens and %4 heads in all.", stack.name,
                    shapeText(stack.shape), maxImportedTokens, maxImportedHeads);
    for (const Json* head : heads) {
        ArrayAllowance forOneHead;
        const NamedArray matrix = arrayFromJson(head->at(stage), stack.name, false, forOneHead);
        if (head == heads[0]) {
            stack.shape.insert(stack.shape.end(), matrix.shape.begin(), matrix.shape.end());
            stack.values.assign(allowance.take(stack.shape), missingNumber);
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

void collectTraceArrays(const Json& list, std::vector<NamedArray>& arrays, ArrayAllowance& allowance) {
    std::map<Kind, std::vector<const Json*>> byKind;
    for (const Json& head : list) {
        if (!head.contains("weights"))
            throw Error("An entry of the trace has no weights: %1", excerptOf(head.dump()));
        const Json name = head.value("kind", Json("encoder"));
        const auto kind = name.is_string() ? kindNamed(name.get<std::string>()) : std::nullopt;
        if (!kind)
            throw Error("%1 is not a kind of attention. Use encoder, decoder or cross.",
                        excerptOf(name.dump()));
        byKind[*kind].push_back(&head);
    }
    for (const auto& [kind, heads] : byKind) {
        const std::string prefix(nameOf(kind));
        for (const char* stage : {"weights", "scores"})
            if (std::ranges::all_of(heads, [&](const Json* head) { return head->contains(stage); }))
                arrays.push_back(stackedTraceHeads(heads, prefix, stage, allowance));
        for (const char* side : {"queries", "keys"})
            if (heads[0]->contains(side))
                arrays.push_back(arrayFromJson(heads[0]->at(side), prefix + "_" + side, true, allowance));
    }
}

/// Tokens can look like numbers, but not like a table of them.
bool holdsTexts(const Json& value) {
    const Json& leaf = firstLeaf(value);
    if (!leaf.is_string())
        return false;
    return !value.is_array() || !value[0].is_array() ||
           tableCellOf(leaf.get_ref<const std::string&>()).isText();
}

void collectArrays(const Json& value, const std::string& name, std::vector<NamedArray>& arrays,
                   ArrayAllowance& allowance) {
    if (isTraceHeads(value)) {
        collectTraceArrays(value, arrays, allowance);
    } else if (firstLeaf(value).is_object()) {
        for (const auto& member : value.items())
            collectArrays(member.value(), name.empty() ? member.key() : name + "." + member.key(), arrays,
                          allowance);
    } else if (value.is_array() || value.is_string()) {
        arrays.push_back(
            arrayFromJson(value, name.empty() ? "attention" : name, holdsTexts(value), allowance));
    }
}

} // namespace

std::vector<NamedArray> parseJsonArrays(std::string_view text, const std::string& source) {
    std::vector<NamedArray> arrays;
    ArrayAllowance allowance;
    collectArrays(parseCommentedJson(standardJson(text), source), "", arrays, allowance);
    return arrays;
}

} // namespace attnlab
