#pragma once

#include "ui/figures/marks.h"

class QPainter;

namespace attnlab {

/// A photograph or drawing. Unlike a heatmap's cells, its pixels are smoothed when it is scaled.
CellsMark pictureMark(const QRectF& place, const QImage& image);
bool isPicture(const CellsMark& mark);
void paintPicture(QPainter& painter, const CellsMark& picture);

} // namespace attnlab
