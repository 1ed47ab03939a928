#pragma once

// What the figures of several lessons have in common.

#include "ui/page/drawing.h"

namespace attnlab::lessons {

/// A whole table in a frame, with its numbers where they are legible. Returns where its cells are.
CellGrid drawMatrix(const Part& part, const QRectF& rect, const Table& table, const QColor& frame,
                    const CellStyle& style);
/// Part of a table in a frame, as colours only.
void drawExcerpt(const Part& part, const CellGrid& grid, const Table& table, const QColor& frame,
                 const ColourScale& scale);
/// Names a grid's rows, on its left.
void drawRowNames(const Part& part, const CellGrid& grid, const QStringList& names, const QColor& colour = {},
                  double room = 100);
void drawColumnNames(const Part& part, const CellGrid& grid, const QStringList& names, const QColor& colour);
/// "Q  7 × 32", centred on `at`.
void drawNameAndShape(const Part& part, const QString& tex, const Matrix& matrix, QPointF at);
void drawRing(const Part& part, const QRectF& rect, const QColor& colour, bool dashed = false);
/// A dashed box with a question mark: what the room is asked for.
void drawUnknown(const Part& part, const QRectF& rect, const QColor& colour);
/// A band whose ends differ in width, from one edge to another that is parallel to it.
void drawFunnel(const Part& part, const QLineF& from, const QLineF& to, const QColor& fill);
void drawPlus(const Part& part, QPointF centre, double radius);
/// An upright bar on `foot` with its number above. A weight of 1 would have the size `full`.
void drawWeightBar(const Part& part, QPointF foot, QSizeF full, double weight, const QColor& colour);
/// The original translation beside a what-if's, on a panel.
void drawChangePanel(const Part& part, const QRectF& rect, const Trace& original, const Trace& changed);

/// How this head makes its scores, before any mask.
QString scoreFormula(const Trace& trace, Head head);

/// Strips whose vectors are not as long as the rest.
struct OtherStrips {
    QString name;
    Eigen::Index width = 0;
};

/// Footnotes for a figure that leaves something out.
void noteStrips(Page& page, int shown, Eigen::Index width, const OtherStrips& others = {});
void noteTokensShown(Page& page, int shown, int total);

} // namespace attnlab::lessons
