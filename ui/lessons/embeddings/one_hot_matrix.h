#pragma once

#include "ui/page/drawing.h"

namespace attnlab::lessons::embeddings {

struct OneHotRow {
    QString word;
    int id = 0;
    QColor colour; ///< Of its 1.
    Edit click;
};

struct OneHotStyle {
    int focus = -1; ///< The row that is outlined, and never cropped.
    bool headings = true;
    QSizeF largest{150, 56}; ///< Of a row, and of a column with the zeros before it.
    double leastHeight = 21;
};

/// Rows of `width` numbers, written out in the columns where any has its 1, with the zeros between cut short.
Node oneHotMatrix(const std::vector<OneHotRow>& rows, int width, const OneHotStyle& style = {});

} // namespace attnlab::lessons::embeddings
