#include "ui/lessons/self_attention/role_cells.h"

#include "ui/figures/layout/container.h"

namespace attnlab::lessons::self_attention {
namespace {

Node roleCellOf(const QString& text, double ems, const RoleStyle& style) {
    return leafOf(
        [=](const Metrics& metrics, QSizeF) {
            const double size = metrics.text(wordSize::number);
            return Extent((style.cell * metrics.zoom).expandedTo({(ems + 0.5) * size, 1.4 * size}));
        },
        [=](const Part& part, const QRectF& box, const Metrics& metrics) {
            const Theme& theme = part.theme();
            drawBox(part, grown(box, -1),
                    {theme.tint(style.colour, style.quiet ? 0.07 : 0.15),
                     style.quiet ? QColor() : style.colour, 1.3},
                    4);
            drawLabel(part, text, box.center(),
                      {metrics.text(wordSize::number), style.quiet ? theme.muted : theme.text});
        });
}

} // namespace

CellsNode roleRowsOf(const Table& table, Span rows, const RoleStyle& style) {
    const int decimals = (table.values.array() == table.values.array().round()).all() ? 0 : style.decimals;
    double ems = 0;
    for (const float value : table.values.reshaped())
        ems = std::max(ems, LineWidth(formatNumber(value, decimals)).at(1));
    std::vector<Nodes> lines;
    for (const int row : rows.indices()) {
        Nodes& line = lines.emplace_back();
        line.push_back(style.rowNames
                           ? rowOf({textOf(table.rowLabels.value(row)), space(8)}, {.gap = 0, .wraps = false})
                           : Node());
        for (int column = 0; column < table.columns(); ++column) {
            const float value = table.values(row, column);
            RoleStyle own = style;
            own.quiet = style.quiet || (style.quietZeros && value == 0);
            const Node cell =
                explains(roleCellOf(formatNumber(value, decimals), ems, own), pinOf(table, row, column));
            const auto type = [=, store = table.store](Scene& scene, const QString& typed) {
                store(scene, row, column, parseNumber(typed));
            };
            line.push_back(table.store ? cell.answers({.type = type, .text = QString::number(value)}) : cell);
        }
    }
    return {gridOf(lines, {.columnGap = 0, .rowGap = 0, .firstColumn = Qt::AlignRight}),
            [lines](int row, int column) { return lines[row][column + 1]->box(); }, rows.count,
            table.columns()};
}

} // namespace attnlab::lessons::self_attention
