#pragma once

// Numbers of a Table. Each can be pinned if the table has an origin, and typed over if it has a store.

#include "ui/figures/colour_scale.h"
#include "ui/figures/layout/words.h"

namespace attnlab {

struct CellsStyle {
    QColor colour;                    ///< The role's, which tints the cells more where a number is larger.
    std::optional<ColourScale> scale; ///< Without a role: the colours of the values. The table's if left out.
    int decimals = 1;                 ///< Whole numbers are written without any.
    bool quiet = false;               ///< Unframed and muted: not the one that the figure is about.
    bool upright = false;             ///< A vector from top to bottom.
    int most = 8;                     ///< A longer vector or row shows this many numbers, and then "…".
};

/// One row of a table as square cells with their numbers.
Node vectorOf(const Table& table, int row, const CellsStyle& style = {});

struct MatrixStyle {
    CellsStyle cells;
    bool rowNames = true;
    bool columnNames = true;
    int litRow = -1; ///< If either is set, the other cells are quiet.
    int litColumn = -1;
};

/// A part with rows and columns that arrows and outlines can point at.
class CellsNode : public Node {
public:
    using Locate = std::function<QRectF(int row, int column)>;

    CellsNode(Node node, Locate locate, int rows, int columns);

    Anchor cell(int row, int column) const;
    Anchor row(int row) const { return cell(row, 0) | cell(row, columns_ - 1); }
    Anchor column(int column) const { return cell(0, column) | cell(rows_ - 1, column); }
    Anchor cells() const { return row(0) | row(rows_ - 1); }

private:
    Locate locate_;
    int rows_;
    int columns_;
};

/// A small table with every number written, and its labels. For one that grows with the sentence, see
/// heatmapOf().
CellsNode matrixOf(const Table& table, const MatrixStyle& style = {});

/// One number, as text.
Node numberOf(const Table& table, int row, int column, int decimals = 1, TextStyle style = {wordSize::label});

struct BarStyle {
    QColor colour;  ///< The weights' if left out.
    double low = 0; ///< The range that all bars of a row share.
    double high = 1;
    int decimals = 2;
    bool quiet = false;
    double tallest = 130;
};

/// An upright bar with its number. It grows with the room; a masked one is a hatched stub.
Node barOf(const Table& table, int row, int column, const BarStyle& style = {});
/// One bar's range for a whole row: from 0, or from its least if that is negative.
BarStyle barsFor(const Table& table, int row, BarStyle style = {});

struct RankedBar {
    QString name;
    double value = 0;
    QString text; ///< The value as it is written.
    QColor colour;
    bool strong = false;
    std::optional<Pin> pin; ///< What a click on its number explains.
    Edit click;             ///< What a click on its name does.
    QString working;        ///< Without a pin: its arithmetic.
};

/// Bars lying one under the other, each with its name on the left. One of `high` has the full length.
Node rankedBarsOf(const std::vector<RankedBar>& bars, double high = 1, double longest = 300);

/// Makes any part open the inspector on a cell: for a number that is written by other means.
Node explains(Node part, const std::optional<Pin>& pin);
/// Nothing if the table comes from no trace.
std::optional<Pin> pinOf(const Table& table, int row, int column);

Node colourBarOf(const ColourScale& scale);

} // namespace attnlab
