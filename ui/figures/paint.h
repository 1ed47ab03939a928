#pragma once

#include "ui/figures/figure.h"

class QPainter;

namespace attnlab {

enum class Surface {
    Pixels,
    Vectors,
    OutlinedVectors, ///< Text becomes paths, and needs no font where it is opened.
};

/// Above this many cells, vector output embeds a heatmap as a lossless image.
constexpr int maxVectorCells = 128 * 128;

/// Maps the figure's frame to the largest rectangle of its shape, centred in `target`.
QTransform fitInto(const Figure& figure, const QRectF& target);

/// The one painting path, for the screen and every export. It leaves the background to the caller.
void paint(QPainter& painter, const Figure& figure, const QRectF& target, Surface surface = Surface::Pixels);

} // namespace attnlab
