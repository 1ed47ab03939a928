#pragma once

#include "core/formats/arrays/layers.h"
#include "core/trace/address.h"

#include <map>

namespace attnlab {

/// One array of weights, or the encoder, decoder and cross arrays of one run.
struct ArrayGroup {
    std::string name;
    std::map<Kind, const JoinedArray*> byKind; ///< An array whose name has no kind is under Encoder.
    bool kindNamed = false;

    const JoinedArray& first() const { return *byKind.begin()->second; }
};

/// What could be attention, the likeliest first. Scenes of format 1 choose by the place in this list.
std::vector<ArrayGroup> groupsAmong(const std::vector<JoinedArray>& arrays);

/// Null if there is none.
const JoinedArray* arrayNamed(const std::vector<JoinedArray>& arrays, std::string_view name);
/// "x_scores" for "x_weights", if it has the same shape.
const JoinedArray* scoresBeside(const NamedArray& weights, const std::vector<JoinedArray>& arrays);
bool isNamedAsAttention(const std::string& name);
/// Token ids, a mask or a single number.
bool isBookkeeping(const NamedArray* array);

} // namespace attnlab
