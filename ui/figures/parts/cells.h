#pragma once

#include "ui/figures/colour_scale.h"
#include "ui/figures/figure.h"

namespace attnlab {

/// 0 to 1 for weights and probabilities, else signed.
ColourScale scaleFor(const Table& table);

struct CellStyle {
    ColourScale scale;
    bool numbers = true; ///< Written wherever they are legible.
    int decimals = -1;
    bool gaps = true;
    bool pooled = true; ///< Cells finer than a unit merge into their largest.
};

/// The bare cells of part of a table, filling `rect`: colours, hatching, numbers and the pin. They can be
/// hovered, pinned and edited as the table allows. `labelled` is the area together with its labels.
void drawCells(const Part& part, const QRectF& rect, const Table& table, Span rows, Span columns,
               const CellStyle& style, const QRectF& labelled = {});

/// A whole table, small and inert. Cells finer than the eye can see are max-pooled, so peaks survive.
void drawThumbnail(const Part& part, const QRectF& rect, const Table& table, const ColourScale& scale);

/// `rect` is the bar itself; its end values are written on either side. Returns the room taken.
QRectF drawColourBar(const Part& part, const QRectF& rect, const ColourScale& scale);

struct StripOptions {
    QColor frame;                     ///< The rule colour if left out.
    std::optional<ColourScale> scale; ///< That of the whole table if left out.
    int count = 12;                   ///< How many leading numbers to show; 0 for all. Say so in the figure.
    bool numbers = false;
};

/// One row of a table as a band of colours; upright if `rect` is taller than wide.
void drawStrip(const Part& part, const QRectF& rect, const Table& table, int row,
               const StripOptions& options = {});

} // namespace attnlab
