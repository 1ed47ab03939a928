#pragma once

#include "ui/figures/parts/text.h"

namespace attnlab {

/// In the margin that every page keeps at its lower right. A `remark` of a few letters stands over it.
inline void drawSlideNumber(Figure& page, const QString& number, const QString& remark = {}) {
    const QPointF corner = page.frame.bottomRight() - QPointF(18, 17);
    if (number.isEmpty())
        return;
    // Or it would read as the end of a colour bar's scale.
    const double width = std::max(24.0, textWidth(number, {textSize::smallest}) + 6);
    Part(page).add(BoxMark{rectAround(corner, width, 22), {.fill = page.theme().rule}, 6});
    drawLabel(page, remark, corner - QPointF(0, 24), {textSize::smallest, page.theme().weight, true});
    drawLabel(page, number, corner, {textSize::smallest, page.theme().text});
}

} // namespace attnlab
