#pragma once

#include "core/model/language/logit_lens.h"
#include "ui/page/drawing.h"

namespace attnlab::explore::lens {

/// The lens at every depth of some positions.
struct Grid {
    TracePtr trace;
    Span positions;
    std::optional<int> followed;
    std::shared_ptr<const LensReadings> readings;

    /// They are remembered.
    static Grid read(const Page& page, const TracePtr& trace, Span positions, std::optional<int> followed);

    int depths() const { return static_cast<int>(readings->size()); }
    const std::vector<Token>& tokens() const { return trace->queries(*lensStack(*trace)); }
    const LensReading& at(int depth, int position) const {
        return (*readings)[depth][position - positions.first];
    }
    QString labelOfToken(int id) const;
    Table probabilities() const;
    /// Those, and under them the tokens' ids, or the ranks of the one that is followed.
    Table numbers() const;
};

/// "embeddings" or "layer 3".
QString depthName(int depth);

/// How much room a cell needs. With few layers it has two lines, and otherwise one.
struct CellShape {
    CellShape(int depths, const std::vector<Token>& tokens);

    bool twoLines;
    QSizeF least;
    QSizeF most;
};

constexpr double namesWidth = 124;
/// On the right, for the count of the positions that are out of view.
constexpr double laterWidth = 70;
constexpr double tokensHeight = 40;

/// The input's tokens along the bottom, and over them a row for each depth. `chosen` is a position and a
/// depth.
void drawGrid(Page& page, const QRectF& area, const Grid& grid, Span positions, Span depths,
              std::optional<QPoint> chosen);

} // namespace attnlab::explore::lens
