#include "core/formats/imported/groups.h"

#include <algorithm>

namespace attnlab {
namespace {

std::optional<Kind> kindInName(const std::string& name) {
    const auto mentions = [&](std::string_view word) { return name.find(word) != std::string::npos; };
    if (mentions("cross") || (mentions("encoder") && mentions("decoder")))
        return Kind::Cross;
    if (mentions("decoder"))
        return Kind::Decoder;
    return mentions("encoder") ? std::optional(Kind::Encoder) : std::nullopt;
}

/// The arrays that could be weights, without the ids and masks that are saved beside real ones.
std::vector<const JoinedArray*> weightsAmong(const std::vector<JoinedArray>& arrays) {
    std::vector<const JoinedArray*> found;
    for (const JoinedArray& array : arrays)
        if (array.source)
            found.push_back(&array);
    for (const JoinedArray& array : arrays)
        std::erase(found, scoresBeside(array, arrays));
    if (!std::ranges::all_of(found, isBookkeeping))
        std::erase_if(found, isBookkeeping);
    std::ranges::stable_sort(found, std::greater{}, [](const JoinedArray* array) {
        return std::tuple(array->shape.size() >= 2, !array->whole, isNamedAsAttention(array->name),
                          array->shape.size(), array->steps > 0);
    });
    return found;
}

std::size_t usualBatches(const NamedArray& array) {
    return array.shape.size() == 5 ? array.shape[1] : 1;
}

} // namespace

std::vector<ArrayGroup> groupsAmong(const std::vector<JoinedArray>& arrays) {
    std::vector<ArrayGroup> groups;
    std::optional<std::size_t> withKinds;
    for (const JoinedArray* array : weightsAmong(arrays)) {
        const std::optional<Kind> kind = kindInName(array->name);
        if (kind && withKinds && !groups[*withKinds].byKind.contains(*kind) &&
            usualBatches(groups[*withKinds].first()) == usualBatches(*array)) {
            groups[*withKinds].name += " + " + array->name;
            groups[*withKinds].byKind[*kind] = array;
            continue;
        }
        if (kind && !withKinds)
            withKinds = groups.size();
        groups.push_back({array->name, {{kind.value_or(Kind::Encoder), array}}, kind.has_value()});
    }
    return groups;
}

const JoinedArray* arrayNamed(const std::vector<JoinedArray>& arrays, std::string_view name) {
    const auto found = std::ranges::find(arrays, name, &NamedArray::name);
    return found == arrays.end() ? nullptr : &*found;
}

const JoinedArray* scoresBeside(const NamedArray& weights, const std::vector<JoinedArray>& arrays) {
    if (!weights.name.ends_with("weights"))
        return nullptr;
    const JoinedArray* scores =
        arrayNamed(arrays, weights.name.substr(0, weights.name.rfind("weights")) + "scores");
    return scores && scores->shape == weights.shape && scores->source ? scores : nullptr;
}

bool isNamedAsAttention(const std::string& name) {
    return name.find("att") != std::string::npos || name.ends_with("weights");
}

bool isBookkeeping(const NamedArray* array) {
    return array->shape.empty() || array->name == "class_logits" || array->name == "class_probabilities" ||
           (array->whole && (array->shape.size() < 2 || array->shape[0] == 1) && array->shape.size() < 3);
}

} // namespace attnlab
