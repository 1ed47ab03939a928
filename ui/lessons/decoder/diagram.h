#pragma once

#include "ui/page/drawing.h"

namespace attnlab::lessons::decoder {

/// The encoder beside the decoder, each a framed block over its embedding and its input.
struct ModelDiagram {
    struct Options {
        double width = 280; ///< Of a sublayer.
        bool namesHeads = false;
        Node source; ///< These may be empty.
        Node target;
        Node note; ///< It stands over the encoder.
        bool hidesDecoder = false;
    };

    struct Half {
        Nodes sublayers; ///< From the top down.
        Node top;        ///< The last "add and normalise".
        Node embedding;
    };

    ModelDiagram(Page& page, const Options& options);

    Half encoder;
    Half decoder;
    Node output;   ///< Linear and softmax.
    Anchor bridge; ///< The start of the arrow from the encoder to the decoder.
    Node picture;
};

} // namespace attnlab::lessons::decoder
