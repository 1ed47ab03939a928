#include "ui/lessons/training/parts.h"

#include "ui/figures/layout/container.h"

namespace attnlab::lessons::training {

Table blockIn(const Table& table, Span rows, Span columns) {
    Table block{.values = table.values.block(rows.first, columns.first, rows.count, columns.count),
                .rowLabels = table.rowLabels.mid(rows.first, rows.count),
                .columnLabels = table.columnLabels.mid(columns.first, columns.count),
                .origin = table.origin};
    if (table.masked.size() > 0)
        block.masked = table.masked.block(rows.first, columns.first, rows.count, columns.count);
    for (const int row : rows.indices())
        block.origin->rows << row;
    for (const int column : columns.indices())
        block.origin->columns << column;
    return block;
}

Table probabilityOf(Page& page, const TracePtr& trace, int row, int token) {
    const Site site{Kind::Decoder, Stage::Probabilities};
    return {.values = Matrix::Constant(1, 1, trace->row(site, row)(token)),
            .origin = Origin{page.sourceOf(trace), site, {row}, {token}}};
}

Node headingOf(const QString& text, const QColor& colour) {
    return textOf(text, {wordSize::label, colour, true});
}

Node markedGuess(const Theme& theme, const Token& token, bool right, int size) {
    const QColor colour = right ? accent(theme, 4) : theme.changed;
    // Drawn, since not every font has a tick.
    const Node mark = leafOf(
        [=](const Metrics& metrics, QSizeF) { return Extent(metrics(0.55 * size), metrics(0.55 * size)); },
        [=](const Part& part, const QRectF& box, const Metrics&) {
            QPainterPath path(right ? leftOf(box) : box.topLeft());
            if (right) {
                path.lineTo(box.left() + 0.35 * box.width(), box.bottom());
            } else {
                path.lineTo(box.bottomRight());
                path.moveTo(box.bottomLeft());
            }
            path.lineTo(box.topRight());
            part.add(PathMark{path, {.stroke = colour, .width = 3}});
        });
    return columnOf({mark, chipOf(token, {.colour = colour, .bold = true, .size = size})},
                    {.gap = 6, .centreOn = 1});
}

Node headed(const QString& heading, const Node& part, const QColor& colour) {
    return columnOf({headingOf(heading, colour), part}, {.gap = 2, .centreOn = 1});
}

void addRibbons(Page& page, const Matrix& weights, const Nodes& columns, const Nodes& rows,
                const QColor& colour, double widest) {
    for (int row = 0; row < weights.rows(); ++row)
        for (int column = 0; column < weights.cols(); ++column)
            if (const float weight = weights(row, column); weight > 0.02F)
                page.add(ribbon(columns[column], rows[row], weight, withAlpha(colour, 0.6), widest));
}

} // namespace attnlab::lessons::training
