#pragma once

#include "ui/page/drawing.h"

namespace attnlab::lessons::decoder {

/// The encoder beside the decoder, each a framed block over its embedding and its input.
struct ModelDiagram {
    struct Options {
        double width = 280; ///< Of a sublayer.
        Node source;
        Node target;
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
    Node output; ///< Linear and softmax.
    Node picture;
};

} // namespace attnlab::lessons::decoder
