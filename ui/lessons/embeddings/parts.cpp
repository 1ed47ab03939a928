#include "ui/lessons/embeddings/parts.h"

#include "ui/figures/layout/container.h"

#include <QtMath>

namespace attnlab::lessons::embeddings {
namespace {

bool turnsHeadings(const Metrics& metrics) {
    return metrics.detail >= Detail::Turned;
}

Node columnHeading(const QString& text, int size) {
    const LineWidth width(text);
    const auto isTurned = [=](const Metrics& metrics) { return turnsHeadings(metrics) && width.at(1) > 1.3; };
    const auto measure = [=](const Metrics& metrics, QSizeF) {
        const QSizeF line(width.at(metrics.text(size)) + 4, 1.35 * metrics.text(size));
        return Extent(isTurned(metrics) ? line.transposed() : line);
    };
    const auto draw = [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        if (isTurned(metrics))
            drawRotatedLabel(part, text, bottomOf(box, -4), -90, {metrics.text(size)});
        else
            drawLabel(part, text, box.center(), {metrics.text(size)});
    };
    return leafOf(measure, draw).aligned(Qt::AlignBottom);
}

} // namespace

Node tileOf(const QString& text, const QColor& fill, const TileShape& shape, const QColor& ink, bool bold) {
    const double own = std::max(shape.ems, LineWidth(text, bold).at(1));
    const auto measure = [=](const Metrics& metrics, QSizeF) {
        const int size = metrics.text(shape.textSize);
        const double ems = std::max(own, turnsHeadings(metrics) ? 0 : shape.headingEms);
        return Extent((shape.size * metrics.zoom).expandedTo({ems * size + 6, 1.3 * size}));
    };
    return leafOf(measure, [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        drawBox(part, grown(box, -0.75), {.fill = fill}, 3);
        drawLabel(part, text, box.center(),
                  {metrics.text(shape.textSize), ink.isValid() ? ink : inkOn(fill), bold});
    });
}

Node embeddingTiles(const Table& table, int row, const ColourScale& scale, const StripStyle& style) {
    const int columns = std::min(style.shown, table.columns());
    const Vector values = table.values.row(row).head(columns);
    const LineWidth widestNumber(style.numbers ? "−0.00" : "");
    const auto countIn = [=](const Metrics& metrics) {
        return metrics.narrow && style.numbers ? std::min(columns, 4) : columns;
    };
    const auto cellIn = [=](const Metrics& metrics) {
        const int size = metrics.text(style.shape.textSize);
        return (style.shape.size * metrics.zoom)
            .expandedTo({widestNumber.at(size) + 6, style.numbers ? 1.3 * size : 0});
    };
    const auto measure = [=](const Metrics& metrics, QSizeF) {
        return Extent(countIn(metrics) * cellIn(metrics).width(), cellIn(metrics).height());
    };
    const auto draw = [=, origin = table.origin, working = table.working](const Part& part, const QRectF& box,
                                                                          const Metrics& metrics) {
        const Theme& theme = part.theme();
        const QSizeF size = cellIn(metrics);
        for (int column = 0; column < countIn(metrics); ++column) {
            const QRectF cell(box.topLeft() + QPointF(column * size.width(), 0), size);
            const QColor fill = style.quiet ? theme.panel : scale.colour(theme, values[column]);
            const Part own = part.sub("cell", column);
            drawBox(own, grown(cell, -0.75), {.fill = fill}, 3);
            if (style.numbers)
                drawLabel(own, formatNumber(values[column], 2), cell.center(),
                          {metrics.text(style.shape.textSize), style.quiet ? theme.muted : inkOn(fill)});
            if (working)
                part.add(Hotspot{.area = cell, .working = [=] { return working(row, column); }});
            else if (origin && part.figure().pin == origin->pin(row, column))
                drawBox(own.sub("pin"), cell, {.stroke = theme.text, .width = 2.5}, 4);
        }
        if (origin && !working)
            part.figure().grids.push_back({box, {row, 1}, {0, countIn(metrics)}, *origin, box});
    };
    const Node cells = leafOf(measure, draw);
    if (!style.numbers)
        return cells;
    const Node dots = dotsOf(Qt::Horizontal);
    return rowOf({cells, columns < table.columns() ? dots : byWidth({}, dots)}, {.gap = 0, .wraps = false});
}

Node closeTextOf(const QString& text, const TextStyle& style) {
    const LineWidth width(text, style.bold);
    return leafOf(
        [=](const Metrics& metrics, QSizeF) {
            return Extent(width.at(metrics.text(style.size)), 1.1 * metrics.text(style.size));
        },
        [=](const Part& part, const QRectF& box, const Metrics& metrics) {
            drawLabel(part, text, box.center(), {metrics.text(style.size), style.colour, style.bold});
        });
}

Node dotsOf(Qt::Orientation direction) {
    const bool across = direction == Qt::Horizontal;
    return leafOf(
        [=](const Metrics& metrics, QSizeF) {
            return across ? Extent(metrics(26), 6) : Extent(6, metrics(20));
        },
        [=](const Part& part, const QRectF& box, const Metrics& metrics) {
            for (const double step : {-5.5, 0.0, 5.5})
                drawCircle(part, box.center() + (across ? QPointF(step, 0) : QPointF(0, step)) * metrics.zoom,
                           1.6, {.fill = part.theme().muted});
        });
}

Node cardOf(const Theme& theme, Node part) {
    return panelOf(atLeast({520, 0}, std::move(part)),
                   {.colour = mix(theme.rule, theme.muted, 0.2), .padding = 12});
}

WordTable::WordTable(const Table& table, int decimals, TileShape shape, const Theme& theme,
                     const ColourScale& scale) {
    for (const float value : table.values.reshaped())
        shape.ems = std::max(shape.ems, LineWidth(formatNumber(value, decimals)).at(1));
    rows.emplace_back(1);
    for (const QString& label : table.columnLabels) {
        shape.headingEms = std::max(shape.headingEms, LineWidth(label).at(1));
        rows[0].push_back(columnHeading(label, shape.textSize));
    }
    for (int row = 0; row < table.rows(); ++row) {
        Nodes& line = rows.emplace_back();
        line.push_back(rowOf({textOf(table.rowLabels[row], {shape.textSize + 2}), space(8)},
                             {.gap = 0, .wraps = false}));
        for (int column = 0; column < table.columns(); ++column) {
            const float value = table.values(row, column);
            line.push_back(
                tileOf(formatNumber(value, value == 0 ? 0 : decimals), scale.colour(theme, value), shape)
                    .worked(table.working(row, column)));
        }
    }
}

QString angleText(double cosine) {
    return cosine == 0 ? "90°"
                       : formatNumber(qRadiansToDegrees(std::acos(std::clamp(cosine, -1.0, 1.0))), 1) + "°";
}

Node anglePicture(const QStringList& words, double cosine, const QColor& colour, const DrawingSize& size) {
    const double angle = std::acos(std::clamp(cosine, -1.0, 1.0));
    const double left = std::min(0.0, cosine) - 0.2;
    return planeOf({left, -0.3, 1.55 - left, 1.6}, size, [=](Plane& plane) {
        const QPointF tip(std::cos(angle), std::sin(angle));
        const bool sharp = cosine > 0.5;
        plane.wedge({0, 0}, 0.42, 0, angle, {.fill = plane.theme().tint(colour, 0.3)});
        plane.arrow({0, 0}, {1.15, 0}, {.stroke = colour, .width = 4});
        plane.arrow({0, 0}, 1.1 * tip, {.stroke = colour, .width = 4});
        plane.label(words[0], {1.05, -0.03}, {wordSize::token}, {0, -1});
        plane.label(words[1], 1.1 * tip, {wordSize::token}, {sharp ? 0.3 : 1.0, sharp ? 1.0 : 0.0});
        const Node degrees =
            textOf(angleText(cosine), {wordSize::label, colour, true})
                .worked(QString("arccos(%1) = %2").arg(formatNumber(cosine, 4), angleText(cosine)));
        // A sharp angle has no room inside it.
        if (sharp)
            plane.label(degrees, 0.4 * tip, {-1, 1});
        else
            plane.label(degrees, 0.4 * QPointF(std::cos(angle / 2), std::sin(angle / 2)), {1, 1});
    });
}

} // namespace attnlab::lessons::embeddings
