#pragma once

#include "ui/figures/layout/container.h"

namespace attnlab::lessons {

/// `part` at a larger zoom than its neighbours.
inline Node enlarged(double factor, const Node& part) {
    return containerOf([=](Metrics metrics, QSizeF room) {
        metrics.zoom *= factor;
        return Seating{metrics, {{part, room, {}}}, part->measure(metrics, room)};
    });
}

} // namespace attnlab::lessons
