#pragma once

#include "ui/lessons/common/sketch.h"
#include "ui/lessons/pictures/sight.h"

namespace attnlab::lessons::pictures {

/// The picture, no wider or taller than `side`, with `over` drawn on it.
Node wholePictureOf(const Sight& sight, double side, Sketch over = {});
/// The same ruled into its patches.
Node cutPictureOf(const Sight& sight, double side, Sketch over = {});
/// Some of its pixels, as a square.
Node pixelsOf(const Sight& sight, const QRect& pixels, double side, Sketch over = {});

/// The picture, paled, with a disc on each patch. A disc's area is the query's weight on that patch.
/// `full` is the weight that fills a patch, or else the query's largest does.
/// A click opens the inspector on the class token's weights; where a patch is the query, it chooses another.
Node weighedPictureOf(const Sight& sight, const Table& weights, int query, double side, float full = 0);

/// Draws the class token's largest weights as streams, from their patches of `picture` into `query`.
void addStreams(Page& page, const Sight& sight, const Vector& onPatches, const Node& picture,
                const Node& query, Side arrival, double widest);

/// A frame that is thick enough to be seen on a picture.
Link frameOf(const Anchor& patches, const QColor& colour);

/// Tags each patch's corner, with its number where that fits.
Sketch patchNumbers(const Sight& sight, const QColor& tag);
/// Lets a click choose each patch.
Sketch patchChooser(const Sight& sight);

/// Of each two rows.
Matrix cosines(Matrix vectors);
/// Those of the patches' positions.
Matrix positionLikeness(const Sight& sight);
/// One row of those, laid out as the patches are.
Matrix foldedLikeness(const Sight& sight, const Matrix& likeness, int patch);

inline Node headingOf(const QString& text, const QColor& colour = {}) {
    return textOf(text, {wordSize::token, colour, true});
}

} // namespace attnlab::lessons::pictures
