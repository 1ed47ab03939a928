#pragma once

#include "ui/page/drawing.h"

namespace attnlab::lessons::decoder {

/// The encoder beside the decoder, each a framed block over its embedding and its input.
struct ModelDiagram {
    struct Half {
        Nodes sublayers; ///< From the top down.
        Node top;        ///< The last "add and normalise".
        Node embedding;
        Anchor frame;
    };

    /// `width` is that of a sublayer. The inputs may be empty.
    ModelDiagram(Page& page, double width, double rowGap, const Node& source, const Node& target,
                 bool hidesDecoder = false);

    Half encoder;
    Half decoder;
    Node picture;
};

} // namespace attnlab::lessons::decoder
