#pragma once

#include "core/formats/attend_file.h"
#include "ui/figures/parts/chart.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/pieces.h"

namespace attnlab::lessons::self_attention {

/// The worked example: three tokens, and numbers small enough to check by hand.
struct Tiny {
    enum class Typed {
        Inputs, ///< X and the three matrices can be edited.
        Roles,  ///< So can Q, K and V; a typed number then stands in for the computed one.
    };
    static constexpr int length = 3;

    Tiny(Page& shownOn, Typed typed);

    /// Query, Key and Value are editable if `Roles` are.
    Table table(Stage stage) const;
    /// With its name and shape below it.
    CellGrid draw(const QString& tex, const QRectF& rect, const Table& shown, const QColor& frame) const;

    /// With them above it.
    CellGrid drawFactor(const QString& tex, const QRectF& rect, const Table& shown,
                        const QColor& frame) const;
    /// Vectors share `scale`; scores and weights have their own.
    CellStyle styleOf(const Table& shown, const QRectF& rect) const;

    Page& page;
    QStringList words;
    Table X;
    std::array<Table, 3> W; ///< For queries, keys and values.
    std::map<Stage, Table> typedRoles;
    TracePtr trace;
    ColourScale scale;
};

/// "1×2 + 0×(−1)", with each vector's numbers in the colour of a typeset command such as \q.
QString sumOfProducts(const Vector& a, const char* colourOfA, const Vector& b, const char* colourOfB);
/// At most `size`, and smaller if it would be wider than `width`.
void drawFormulaWithin(const Part& part, const QString& tex, QPointF at, int size, double width);

/// Axes with one scale in both directions, wide enough for the rows of `points`.
ChartLayout drawPlane(const Part& part, const QRectF& area, const Matrix& points);
QPointF placeOf(const ChartLayout& plane, const Vector& point);

} // namespace attnlab::lessons::self_attention
