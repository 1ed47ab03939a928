#pragma once

#include "ui/figures/layout/container.h"

namespace attnlab::lessons {

using Sketch = std::function<void(const Part&, const QRectF& box, const Metrics&)>;

/// A drawing of one natural size. `draw` runs after the step has returned: it must capture by value.
inline Node sketchOf(QSizeF size, Sketch draw) {
    return leafOf([size](const Metrics& metrics, QSizeF) { return Extent(size * metrics.zoom); },
                  std::move(draw));
}

/// A part of something, as shares of its width and height.
inline Anchor shareOf(const Anchor& whole, const QRectF& share) {
    return Anchor([whole, share] {
        const QRectF box = whole.box();
        return box.isNull()
                   ? box
                   : QRectF(box.left() + share.left() * box.width(), box.top() + share.top() * box.height(),
                            share.width() * box.width(), share.height() * box.height());
    });
}

} // namespace attnlab::lessons
