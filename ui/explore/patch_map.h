#pragma once

#include "core/model/picture.h"
#include "ui/page/drawing.h"

namespace attnlab::explore {

/// Which tokens are which parts of a picture: after `leading` others, its patches, row by row.
struct PatchGrid {
    int leading = 0;
    int rows = 0;
    int columns = 0;

    /// The tokens that don't fill a row come first.
    static PatchGrid across(int tokens, int columns) { return {tokens % columns, tokens / columns, columns}; }
    /// A square after a class token and its usual companions, or else the grid nearest the picture's shape.
    static PatchGrid guess(int tokens, QSize picture);

    int tokens() const { return leading + rows * columns; }
    QRectF place(const QRectF& picture, int token) const;
    /// The patches' part of a row of weights, in their own rows and columns.
    Matrix shaped(const Vector& weights) const;
};

/// A picture in grey, coloured by one query's weights. Hovering draws it again after the view has returned,
/// so it holds all that it needs.
struct PatchMap {
    QImage picture;
    PatchGrid grid;
    Matrix weights;
    QStringList queries;
    QRectF place;
    QRectF column; ///< With the room for its heading and its colour bar.

    void draw(const Part& part, int query) const;
};

/// A picture. One of few pixels keeps their edges, and a photograph is smoothed.
CellsMark pixelsMark(const QRectF& place, const QImage& picture);

/// With a white edge, which shows on any picture.
void outlineQueryPatch(const Part& part, const QRectF& place);

constexpr double patchMapHeading = 32;
constexpr double patchMapFooter = 34;

} // namespace attnlab::explore
