#pragma once

#include "ui/figures/figure.h"

namespace attnlab {

/// A part of a figure that the keyboard can reach: a hotspot that does something, or a grid of cells.
struct Spot {
    QRectF area;
    const Hotspot* hotspot = nullptr;
    const CellGrid* grid = nullptr;
};

/// In drawing order, so that a spot keeps its index while it is dragged. They point into `figure`.
QList<Spot> spotsOf(const Figure& figure, bool withGrids);

int firstSpot(const QList<Spot>& spots);
/// Left and right go through all spots in reading order; up and down go to the nearest that way.
int neighbouringSpot(const QList<Spot>& spots, int index, QPoint direction);

/// Its tip, or else the text that is drawn on it.
QString spotName(const Figure& figure, const Spot& spot);
/// Where a hand would take hold of it: its knob, if it has one.
QPointF gripOf(const Figure& figure, const Spot& spot);

} // namespace attnlab
