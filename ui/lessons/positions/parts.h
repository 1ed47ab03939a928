#pragma once

#include "core/math/positions.h"
#include "ui/lessons/positions/controls.h"
#include "ui/page/drawing.h"

namespace attnlab::lessons::positions {

/// The sinusoids that most steps look at.
constexpr int smallWidth = 16;
constexpr int smallLength = 50;
/// The fastest pairs of those: the others barely move within smallLength.
constexpr int shownClocks = 4;

/// Rows and columns are labelled with their numbers.
Table numbered(const PreciseMatrix& values);
Table numbered(Table table);
/// The first rows of a model's own table of positions.
Table positionRows(Page& page, const ModelPtr& model, int count);
void creditFormula(Page& page, int width = smallWidth, int base = 10000);

/// Adds the choice between a step's own example and the scene's sentence.
std::string chooseSentence(Page& page, const char* chinese, const char* english, bool preferOwn);

/// Two positions, from the sliders for position and offset.
struct Shift {
    int from = 0;
    int offset = 0;

    int to() const { return from + offset; }
};
Shift chooseShift(Page& page);
double distanceOf(Shift shift);
/// The arithmetic of that distance, for a tip.
QString distanceWorking(Shift shift);

QString speedText(double speed);
QString degreesText(double radians);
QColor positionColour(const Theme& theme);
QColor grantedColour(const Theme& theme);
QColor failedColour(const Theme& theme);

// A hand points up at angle 0 and turns clockwise, so its tip is at (sin, cos).

QPointF tipAt(double angle, double length = 1);
void addFace(Plane& plane);
void addHand(Plane& plane, double angle, const QColor& colour);
void addWedge(Plane& plane, double from, double sweep, const QColor& colour);
/// A face of radius 1, between `least` and `most` wide, on which `hands` draws.
Node clockOf(double least, double most, std::function<void(Plane&)> hands);
/// The hands of both positions on one of the small table's clocks, and perhaps the angle between them.
Node shiftedClock(int pair, Shift shift, bool withWedge, double least, double most);

struct Hop {
    Shift shift; ///< With no offset it is a single mark.
    QString label;
    QColor colour;
};

struct RulerStyle {
    int last = smallLength - 1;
    double least = 300;
    double most = 900;
    bool endless = false;
    std::optional<Integer> dragged; ///< The control that dragging along it sets.
};

/// Positions along a line, with hops between them.
Node rulerOf(const std::vector<Hop>& hops, const RulerStyle& style = {});

struct Tag {
    Node part;
    Anchor at;
};

/// Room under a table, in which parts stand level with its columns. Links to them must be inFront().
Node underColumns(const std::vector<Tag>& tags);
Link inFront(Link link);
/// A frame with a halo, which shows on any cells.
Link frameOnCells(const Anchor& cells, const QColor& colour);
/// A dense map, with its rows named as positions.
Node byPosition(const Theme& theme, const Node& map);

} // namespace attnlab::lessons::positions
