#pragma once

#include "ui/page/slide.h"

namespace attnlab {

/// A pin that waits for the slide of an edited sentence, with the runs that it was set in.
struct CarriedPin {
    Pin pin;
    std::vector<TracePtr> traces;

    /// The cell of the same tokens, which may have moved. Nothing if the edit changed one of them.
    std::optional<Pin> placeIn(const Slide& slide) const;
};

} // namespace attnlab
