#pragma once

#include "ui/figures/figure.h"

namespace attnlab {

// Where an Ink has no stroke, lines and arrows are the theme's muted colour.

void drawBox(const Part& part, const QRectF& rect, const Ink& ink, double radius = 8);
void drawCircle(const Part& part, QPointF centre, double radius, const Ink& ink);
/// A quiet card that groups what is drawn on it.
void drawPanel(const Part& part, const QRectF& rect);

/// Through the points, with rounded corners.
void drawLine(const Part& part, const QList<QPointF>& points, Ink ink = {});
void drawArrow(const Part& part, const QList<QPointF>& points, Ink ink = {});

/// An S-curve that leaves and arrives along `direction`.
QPainterPath curveBetween(QPointF from, QPointF to, Qt::Orientation direction = Qt::Vertical);
void drawCurvedArrow(const Part& part, QPointF from, QPointF to, Ink ink = {},
                     Qt::Orientation direction = Qt::Vertical);
/// A translucent band along that curve; make it as wide as its weight.
void drawRibbon(const Part& part, QPointF from, QPointF to, double width, const QColor& colour,
                Qt::Orientation direction = Qt::Vertical);

/// The diagonal lines that mean "masked".
QPainterPath hatching(const QRectF& rect);

} // namespace attnlab
