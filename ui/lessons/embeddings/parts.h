#pragma once

// Parts that several of the lesson's steps draw with.

#include "ui/page/drawing.h"

namespace attnlab::lessons::embeddings {

struct TileShape {
    QSizeF size;
    int textSize = wordSize::number;
    double ems = 0;        ///< Room for the longest number of its table.
    double headingEms = 0; ///< And for the longest heading, while headings are level.
};

/// A cell of a table whose cells are not all of one kind. Without an `ink`, the one that reads best.
Node tileOf(const QString& text, const QColor& fill, const TileShape& shape, const QColor& ink = {},
            bool bold = false);

struct StripStyle {
    TileShape shape;
    int shown = 8; ///< A narrow page shows four numbers at most.
    bool numbers = true;
    bool quiet = false; ///< Grey, whatever its values.
};

/// The first cells of a row of embeddings, and "…" if there are more.
Node embeddingTiles(const Table& table, int row, const ColourScale& scale, const StripStyle& style);
/// A line of text with hardly any room above and below it.
Node closeTextOf(const QString& text, const TextStyle& style);
Node dotsOf(Qt::Orientation direction);
/// One half of a page that sets one-hot vectors beside embeddings.
Node cardOf(const Theme& theme, Node part);

/// Words by words, with every number written. Its headings are turned where the page is short of room.
struct WordTable {
    WordTable(const Table& table, int decimals, TileShape shape, const Theme& theme,
              const ColourScale& scale);

    Node grid() const { return gridOf(rows, {.columnGap = 0, .rowGap = 0, .firstColumn = Qt::AlignRight}); }
    Node cell(int row, int column) const { return rows[row + 1][column + 1]; }

    std::vector<Nodes> rows; ///< With the headings first, and each row's name first in it.
};

/// With a decimal, so that its cosine can be checked: "30.4°".
QString angleText(double cosine);
/// Two arrows of one length, at the angle that has this cosine.
Node anglePicture(const QStringList& words, double cosine, const QColor& colour, const DrawingSize& size);

} // namespace attnlab::lessons::embeddings
