#pragma once

#include "ui/explore/words/shares.h"

#include <span>

namespace attnlab::explore {

/// What the Words view draws: the text or the picture, once for each method.
struct TintedRows {
    const Explained& explained;
    std::span<const Shares> rows;
    QList<int> shown; ///< The input tokens that aren't hidden.
};

/// The height that shows every token with its number.
double tintedTextHeight(const TintedRows& text, double width);
/// With less, it leaves out the numbers, then the lines away from the token `focus`, and at last some
/// methods, but never the one that is `kept`.
void drawTintedText(Page& page, QRectF area, TintedRows text, int focus, const Shares* kept);

/// What a method's numbers are, in small text. Integrated gradients' line opens the inspector on their gap.
void drawAboutShares(Page& page, const QRectF& area, const Explained& explained, const Shares& shares,
                     Qt::Alignment align = Qt::AlignLeft);
double aboutSharesHeight(const Shares& shares, double width);

} // namespace attnlab::explore
