#pragma once

#include "core/model/model.h"

#include <string>
#include <vector>

namespace attnlab {

/// One token that the search considered.
struct BeamNode {
    int parent = -1; ///< An earlier node, or −1 at the first step.
    int step = 0;
    Token token;
    float probability = 0;     ///< Of this token, after those before it.
    double logProbability = 0; ///< Of the whole path.
    bool kept = false;         ///< It stayed in the beam.
    bool ends = false;         ///< It is an end token.
};

struct BeamResult {
    int node = 0; ///< Its last token.
    std::string text;
    double score = 0; ///< The path's log-probability per token.
};

struct BeamTree {
    std::vector<BeamNode> nodes;     ///< Step by step, and the likeliest path first within a step.
    std::vector<BeamResult> results; ///< Best first.
};

/// Keeps the `width` (1 to 16) likeliest paths; each that ends narrows the beam by one. A width of 1 is
/// greedy decoding. The request's what-ifs apply, but not its target; `generate` limits the depth, and is
/// 8 if a decoder-only model is given none. Throws an Error for a model that doesn't write.
BeamTree beamSearch(const Model& model, const Request& request, int width, const StopRequested& stop = {});

} // namespace attnlab
