#pragma once

// Parts that several of this lesson's steps draw.

#include "ui/lessons/common/enlarged.h"
#include "ui/page/drawing.h"

namespace attnlab::lessons::self_attention {

/// "query q" and its like, in their role's colour. `role` is Query, Key, Value or HeadOutput.
Node roleName(const Theme& theme, Stage role);

/// A lying bar in a lane of length `whole`, which stands for 1. It starts after `before` of the lane.
Node weightBarOf(double weight, double whole, double height, double before = 0);

/// Squared paper with its two axes, which labels may cover.
void drawSquares(const Plane& plane, const QRectF& range);

/// A weight for each of three values, as a point pulled towards the corners of their triangle.
struct Blend {
    Table values; ///< Three rows of two. The corners can be dragged if it has a store.
    QStringList words;
    Vector weights; ///< Empty while they are asked for: there is no output then.
    QString outputName;
    Nodes shares; ///< The weights, as they are written at the corners.
};

/// The range that holds the rows of `points` and their labels. It moves only when a point passes a whole
/// number, so that the axes hold still under a drag.
QRectF rangeAround(const Matrix& points);
QPointF pointOf(const Vector& vector);
Node triangleOf(const Blend& blend, const QRectF& range, const DrawingSize& size);

/// Thin lines from each of `from` to each of `to`.
void linkAllPairs(Page& page, const Nodes& from, const Nodes& to, double opacity);

} // namespace attnlab::lessons::self_attention
