#pragma once

// The parts that this lesson shares with the one on circuits.

#include "ui/page/drawing.h"

namespace attnlab::lessons::training {

/// Some rows and columns of a trace's table. Their cells still open the inspector.
Table blockIn(const Table& table, Span rows, Span columns);
/// The probability that a row gives to one token, as a table of one cell.
Table probabilityOf(Page& page, const TracePtr& trace, int row, int token);

Node headingOf(const QString& text, const QColor& colour = {});
/// A token that a model wrote, with a tick or a cross over it.
Node markedGuess(const Theme& theme, const Token& token, bool right, int size = wordSize::token);
/// `part` under a heading, centred on it.
Node headed(const QString& heading, const Node& part, const QColor& colour = {});

/// A ribbon for each weight that is large enough to see, from its column's part to its row's.
void addRibbons(Page& page, const Matrix& weights, const Nodes& columns, const Nodes& rows,
                const QColor& colour, double widest);

} // namespace attnlab::lessons::training
