#pragma once

#include "core/model/picture.h"
#include "core/text/tokenizer.h"
#include "core/trace/pass.h"

namespace attnlab {

/// What a vision Transformer has in place of a table of tokens.
struct PatchEmbedding {
    Linear projection;
    Tensor classToken;
    Tensor positions;  ///< The class token's row, then one for each patch of `learned`.
    GridShape learned; ///< If it isn't `grid`, the positions are interpolated.
    GridShape grid;
};

/// From Pixels, which must be on the tape, to Input.
Site embedPatches(Pass& pass, const PatchEmbedding& embedding);

/// Labels a picture's tokens: [CLS], then r0c0, r0c1… row by row. It reads no text.
std::shared_ptr<const Tokenizer> patchLabels(GridShape grid);

} // namespace attnlab
