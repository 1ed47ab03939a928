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
/// The rows and columns of a table that the comparison of schemes shows.
constexpr int schemeSize = 32;

/// With the arithmetic of each cell.
Table sinusoidTable(int length, int width = smallWidth, int base = 10000, bool interleaved = true);
/// Rows and columns are labelled with their numbers.
Table numbered(const PreciseMatrix& values);
Table numbered(Table table);
/// The first rows of a model's own table of positions.
Table positionRows(Page& page, const ModelPtr& model, int count);
void creditFormula(Page& page, int width = smallWidth, int base = 10000);
void noteClocksShown(Page& page);

/// Adds the choice between a step's own example and the scene's sentence.
std::string chooseSentence(Page& page, const QString& example, bool preferOwn);
/// Punctuation, or a later piece of a word.
bool isNoWord(const Token& token);

/// Two positions, from the sliders for position and offset.
struct Shift {
    int from = 0;
    int offset = 0;

    int to() const { return from + offset; }
};
Shift chooseShift(Page& page);
double distanceOf(Shift shift);
QString distanceWorking(Shift shift);

/// One cell of a table.
Node oneCell(const Table& table, int row, int column, const CellsStyle& style);
/// A tick or a cross in a disc.
Node verdictMark(const Theme& theme, bool granted);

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
/// RoPE's hand-made key and query. `explained` adds their angle, and the way that each has come.
Node dialOf(Shift shift, double least, double most, bool explained);

/// Positions along a line, with a mark that can be dragged.
Node rulerOf(int position, const QString& label, const QColor& colour);

struct Tag {
    Node part;
    Anchor at;
};

/// Room under or over a table, in which parts stand level with its columns.
Node underColumns(const std::vector<Tag>& tags);
/// Room beside a table, in which a part stands level with one of its rows.
Node besideRow(const Tag& tag);
/// Over the cells, where other links pass under them.
Link inFront(Link link);
/// A frame with a halo, which shows on any cells.
Link frameOnCells(const Anchor& cells, const QColor& colour);
/// A line with a halo.
void drawOnCells(const Part& part, const QPainterPath& path, const QColor& colour);
/// `cells`, in a frame that says whose they are.
Node framed(Page& page, const Node& cells, const QColor& colour);
/// A dense map, with its rows named as positions.
Node byPosition(const Theme& theme, const Node& map);

} // namespace attnlab::lessons::positions
