#pragma once

// What a printed sheet is made of. Lengths are in half points.

#include "ui/exercises/exercise.h"
#include "ui/figures/fonts.h"

#include <QSizeF>

#include <functional>

class QPainter;

namespace attnlab::exercises {

constexpr int unitsPerInch = 144;

namespace print {
const TextStyle body{21, QColor(0, 0, 0)};
const TextStyle small{18, QColor(70, 70, 70)};
const TextStyle bold{21, QColor(0, 0, 0), true};
const QColor rule(150, 150, 150);
} // namespace print

struct Block {
    QSizeF size;
    std::function<void(QPainter&)> paint; ///< From the origin.

    void paintAt(QPainter& painter, QPointF corner) const;
};

/// Wrapped at `width`, and no wider than its longest line.
Block textBlock(const QString& text, const TextStyle& style, double width = 1e5);
Block codeBlock(const QStringList& lines, double width);
/// An empty box to write or tick in.
Block boxBlock(QSizeF size);
/// A matrix in brackets, with its labels. `cells` go row by row.
Block gridBlock(const Grid& grid, const QList<Block>& cells);

Block stacked(const QList<Block>& blocks, double gap);
/// Side by side, in as many lines as `width` needs. `level` is 0 to align their tops, and 0.5 their middles.
Block flowed(const QList<Block>& blocks, QSizeF gap, double level, double width = 1e5);

} // namespace attnlab::exercises
