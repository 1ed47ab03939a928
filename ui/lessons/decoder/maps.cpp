#include "ui/lessons/decoder/maps.h"

#include "ui/figures/layout/container.h"

namespace attnlab::lessons::decoder {
namespace {

QStringList shortLabelsOf(const std::vector<Token>& tokens) {
    QStringList labels;
    for (const Token& token : tokens)
        labels << shortLabel(labelOf(token));
    return labels;
}

double widestEms(const QStringList& labels) {
    double ems = 0;
    for (const QString& label : labels)
        ems = std::max(ems, LineWidth(label, true).at(1));
    return ems;
}

/// No larger than a heatmap's own row labels, for which its rows leave room.
int nameSize(const Metrics& metrics, qsizetype rows) {
    return std::min(24, metrics.text(rows > 10 ? wordSize::number : wordSize::label));
}

} // namespace

Node passNames(const CellsNode& map, const Trace& trace, int focus) {
    constexpr double arrowEms = 1.5;
    const QStringList read = shortLabelsOf(trace.queries(Kind::Decoder)),
                      written = shortLabelsOf(trace.written());
    const QString reads = i18n("query"), writes = i18n("writes");
    const double before = widestEms(read + QStringList{reads}),
                 after = widestEms(written + QStringList{writes});
    const auto measure = [=](const Metrics& metrics, QSizeF) {
        return Extent((before + arrowEms + after) * nameSize(metrics, read.size()), 1);
    };
    return leafOf(measure, [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        const Theme& theme = part.theme();
        const int size = nameSize(metrics, read.size());
        const double left = box.left() + before * size, right = left + arrowEms * size;
        const auto line = [&](const QString& query, const QString& next, double y, TextStyle first,
                              const TextStyle& second) {
            drawLabel(part, query, {left, y}, first, Qt::AlignRight);
            drawArrow(part, {{left + 0.3 * size, y}, {right - 0.3 * size, y}}, {.width = 1.3});
            drawLabel(part, next, {right, y}, second, Qt::AlignLeft);
        };
        const TextStyle heading{std::min(size, metrics.text(wordSize::note)), theme.muted};
        line(reads, writes, map.cells().box().top() - 0.85 * size, heading, heading);
        for (int row = 0; row < read.size(); ++row)
            if (const QRectF cell = map.cell(row, 0).box(); !cell.isNull())
                line(read[row], written[row], cell.center().y(), {size, theme.query},
                     {size, theme.text, row == focus});
    });
}

Node writtenBeside(const CellsNode& map, const Trace& trace, int focus) {
    const QStringList written = shortLabelsOf(trace.written());
    const auto measure = [ems = widestEms(written), rows = written.size()](const Metrics& metrics, QSizeF) {
        return Extent((ems + 1.2) * nameSize(metrics, rows), 1);
    };
    return leafOf(measure, [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        const Theme& theme = part.theme();
        for (int row = 0; row < written.size(); ++row) {
            const QRectF cell = map.cell(row, 0).box(),
                         chip(box.left(), cell.top(), box.width(), cell.height());
            if (cell.isNull())
                continue;
            const QColor fill = row == focus ? decoderColour(theme) : theme.tint(decoderColour(theme), 0.12);
            QPainterPath shape;
            shape.addRoundedRect(grown(chip, -1), 5, 5);
            part.add(PathMark{shape, {.fill = fill}});
            drawLabel(part, written[row], chip.center(),
                      {nameSize(metrics, written.size()), inkOn(fill), row == focus});
        }
    });
}

Table withBlankRows(Table table) {
    table.rowLabels = QStringList(table.rows(), QString());
    return table;
}

Link largeNumbers(const CellsNode& map, const Table& table, int rows, const ColourScale& scale, int decimals,
                  const QColor& cover) {
    constexpr int mostNumbered = 12;
    return {[=](const Part& part, const Metrics&) {
                const Theme& theme = part.theme();
                const QSizeF room = map.cell(0, 0).box().size();
                const QString longest = formatNumber(
                    table.values.array().isFinite().select(table.values, 0).minCoeff(), decimals);
                const double ems = LineWidth(decimals > 0 ? longest : "−∞").at(1);
                const int size =
                    std::clamp(static_cast<int>(std::min((room.width() - 9) / ems, room.height() - 10)),
                               textSize::smallest, wordSize::number);
                const bool fits = table.rows() <= mostNumbered && ems * size <= room.width() - 2 &&
                                  size <= room.height() - 6;
                for (int row = 0; row < rows; ++row) {
                    for (int column = 0; column < table.columns(); ++column) {
                        const QRectF cell = map.cell(row, column).box();
                        const bool hidden = table.isMasked(row, column), covered = hidden && cover.isValid();
                        const float value = table.values(row, column);
                        if (covered && !cell.isNull())
                            drawBox(part, grown(cell, -1), {.fill = cover}, 3);
                        if (fits)
                            drawLabel(part, formatNumber(value, hidden ? 0 : decimals), cell.center(),
                                      {size,
                                       covered  ? inkOn(cover)
                                       : hidden ? theme.muted
                                                : inkOn(scale.colour(theme, value)),
                                       covered});
                    }
                }
            },
            false};
}

Link keyNames(const CellsNode& map, const QStringList& names) {
    return {[=](const Part& part, const Metrics& metrics) {
        for (int key = 0; key < names.size(); ++key)
            drawLabel(part, names[key], topOf(map.cell(0, key).box(), metrics(15)),
                      {metrics.text(wordSize::note), part.theme().key});
    }};
}

Link aroundLaterKeys(const CellsNode& map, int tokens, const Ink& ink) {
    return {[=](const Part& part, const Metrics&) {
                const QRectF cells = map.cells().box();
                QPolygonF steps;
                for (int i = 0; i < tokens; ++i)
                    if (const QRectF cell = map.cell(i, i).box(); !cell.isNull())
                        steps << (i > 0 ? cell.topLeft() : cell.topRight()) << cell.topRight();
                if (tokens < 2 || steps.isEmpty())
                    return;
                // A gap in a cropped map is one more step.
                QPainterPath path(steps.first());
                for (const QPointF corner : steps) {
                    path.lineTo(path.currentPosition().x(), corner.y());
                    path.lineTo(corner);
                }
                path.lineTo(cells.topRight());
                path.closeSubpath();
                part.add(PathMark{path, ink});
            },
            false};
}

} // namespace attnlab::lessons::decoder
