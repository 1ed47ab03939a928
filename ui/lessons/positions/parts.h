#pragma once

#include "core/math/positions.h"
#include "ui/page/drawing.h"

namespace attnlab::lessons::positions {

/// The table that most steps look at: small enough to draw every clock.
constexpr int smallWidth = 16;
constexpr int smallPairs = smallWidth / 2;
constexpr int smallLength = 50;

/// Rows and columns are labelled with their numbers.
Table numbered(const PreciseMatrix& values);
void creditFormula(Page& page, int width = smallWidth, int base = 10000);

int choosePosition(Page& page, int last = smallLength - 1);
int chooseOffset(Page& page);
/// Adds the choice between a step's own example and the scene's sentence.
std::string chooseSentence(Page& page, const char* chinese, const char* english, bool preferOwn);

/// A hand points up at angle 0 and turns clockwise, so its tip is at (sin, cos).
struct Clock {
    QPointF centre;
    double radius = 0;

    QPointF tip(double angle, double share = 1) const;
    void drawFace(const Part& part) const;
    void drawHand(const Part& part, double angle, const QColor& colour) const;
    void drawWedge(const Part& part, double from, double sweep, const QColor& colour) const;
    /// The hands of two positions, and the angle between them.
    void drawShift(const Part& part, int pair, int position, int offset) const;
};

/// The positions of the small table along a line. Dragging on it sets the position.
Slots drawRuler(Page& page, double y, bool draggable = true);
void drawRulerMark(const Part& part, const Slots& ruler, double y, int position, const QColor& colour);

/// Bare cells with round numbers along both axes, outside `rect`.
CellGrid drawNumberedCells(const Part& part, const QRectF& rect, const Table& table, const ColourScale& scale,
                           int columnStep = 10);

/// A circled +, × or the like.
void drawOperator(const Part& part, QPointF centre, const QString& tex, const QColor& colour);

} // namespace attnlab::lessons::positions
