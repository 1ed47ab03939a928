#include "ui/figures/parts/cells.h"

#include "core/math/kernels/simd/routines.h"
#include "core/math/kernels/threads.h"
#include "core/math/pooling.h"
#include "core/trace/analysis.h"
#include "ui/figures/parts/shapes.h"
#include "ui/figures/parts/text.h"

#include <QTransform>

#include <cmath>

namespace attnlab {
namespace {

constexpr double smallestHatchedCell = 7;

QColor cellColour(const Theme& theme, const Table& table, int row, int column, const ColourScale& scale) {
    if (std::isnan(table.values(row, column)))
        return theme.background;
    return table.isMasked(row, column) ? theme.panel : scale.colour(theme, table.values(row, column));
}

/// One pixel per cell, or per block of cells where there are more than `limit`: the block's largest.
QImage pooledColours(const Theme& theme, const Table& table, Span rows, Span columns,
                     const ColourScale& scale, QSize limit, bool hatched) {
    if (rows.count == 0 || columns.count == 0)
        return {};
    const QSize size = limit.expandedTo({1, 1}).boundedTo({columns.count, rows.count});
    const Palette palette(scale, theme);
    // Too small for a cross, a missing number needs a colour that no weight has.
    const QRgb missing = (hatched ? theme.background : mix(theme.rule, theme.muted, 0.6)).rgb();
    const QRgb masked = (hatched ? theme.panel : mix(theme.rule, theme.muted, 0.12)).rgb();
    QImage image(size, QImage::Format_RGB32);
    uchar* const pixels = image.bits();
    // Line by line, so that a large table is never copied.
    const auto paintLine = [&](Eigen::Index y) {
        const Eigen::Index top = blockStart(y, size.height(), rows.count);
        const auto partOf = [&](const auto& whole) {
            return whole.block(rows.first + top, columns.first,
                               blockStart(y + 1, size.height(), rows.count) - top, columns.count);
        };
        const Matrix line =
            table.masked.size() == 0
                ? maxPooled(partOf(table.values), 1, size.width())
                : maxPooled(partOf(table.masked).select(-INFINITY, partOf(table.values)), 1, size.width());
        std::transform(line.data(), line.data() + line.size(),
                       reinterpret_cast<QRgb*>(pixels) + y * size.width(), [&](float value) {
                           return value > -INFINITY ? palette(value) : value < 0 ? masked : missing;
                       });
    };
    kernels::inBands(size.height(), Eigen::Index{rows.count} * columns.count / size.height(),
                     [&](Eigen::Index first, Eigen::Index count) {
                         for (Eigen::Index y = first; y < first + count; ++y)
                             paintLine(y);
                     });
    return image;
}

void drawMaskedAndMissing(const Part& part, const CellGrid& grid, const Table& table, double gap) {
    QPainterPath hatched;
    QPainterPath crossed;
    for (const int row : grid.rows.indices()) {
        for (const int column : grid.columns.indices()) {
            const QRectF cell = grown(grid.cell(row, column), -gap / 2);
            if (table.isMasked(row, column)) {
                hatched.addPath(hatching(cell));
            } else if (std::isnan(table.values(row, column))) {
                const double side = 0.4 * std::min(cell.width(), cell.height());
                const QRectF cross = rectAround(cell.center(), side, side);
                crossed.addPolygon(QPolygonF({cross.topLeft(), cross.bottomRight()}));
                crossed.addPolygon(QPolygonF({cross.topRight(), cross.bottomLeft()}));
            }
        }
    }
    const Theme& theme = part.theme();
    if (!hatched.isEmpty())
        part.sub("mask").add(PathMark{hatched, {.stroke = mix(theme.rule, theme.muted, 0.2), .width = 1}});
    if (!crossed.isEmpty())
        part.sub("missing").add(PathMark{crossed, {.stroke = theme.muted, .width = 1.2}});
}

/// "3e−4", which is as wide as the "0.00" that it would otherwise be.
QString inPowersOfTen(double value) {
    return QString::number(value, 'e', 0).replace("e-0", "e-").replace('-', "−");
}

QStringList cellTexts(const CellGrid& grid, const Table& table, int decimals, const ColourScale& scale) {
    QStringList texts;
    for (const int row : grid.rows.indices()) {
        for (const int column : grid.columns.indices()) {
            const float value = table.values(row, column);
            const bool hiddenWeight = value == 0 && table.isMasked(row, column);
            const bool tiny = scale.logarithmic && value >= scale.low && value < 0.0095;
            texts << (std::isnan(value) ? QString()
                      : tiny            ? inPowersOfTen(value)
                                        : formatNumber(value, hiddenWeight ? 0 : decimals));
        }
    }
    return texts;
}

int decimalsFor(const Table& table, const CellStyle& style) {
    if (style.decimals >= 0)
        return style.decimals;
    if (style.scale.map == ColourScale::Map::Signed &&
        (table.values.array() == table.values.array().round()).all())
        return 0;
    return style.scale.high < 2 ? 2 : style.scale.high < 100 ? 1 : 0;
}

void drawNumbers(const Part& part, const CellGrid& grid, const Table& table, const CellStyle& style) {
    const QSizeF cell = grid.cell(grid.rows.first, grid.columns.first).size();
    if (cell.height() < textSize::smallest + 4 || cell.width() < 18)
        return;
    const double room = cell.width() - 4;
    const TextStyle largest{std::clamp(static_cast<int>(cell.height() * 0.45), textSize::smallest, 24)};
    int decimals = decimalsFor(table, style);
    QStringList texts = cellTexts(grid, table, decimals, style.scale);
    const bool mayRound = style.decimals < 0 && style.scale.high >= (decimals == 2 ? 1.01 : 8);
    if (mayRound && decimals > 0 && widest(texts, {textSize::smallest}) > room)
        texts = cellTexts(grid, table, --decimals, style.scale);
    TextStyle text = fitted(texts, largest, room - 6);
    if (widest(texts, text) > room)
        return;
    const Theme& theme = part.theme();
    int index = 0;
    for (const int row : grid.rows.indices()) {
        for (const int column : grid.columns.indices()) {
            text.colour = table.isMasked(row, column)
                              ? theme.muted
                              : inkOn(cellColour(theme, table, row, column, style.scale));
            drawLabel(part.sub("number", row).sub(",", column), texts[index++],
                      grid.cell(row, column).center(), text);
        }
    }
}

void addInteraction(const Part& part, const CellGrid& grid, const Table& table) {
    Figure& figure = part.figure();
    if (table.origin) {
        figure.grids.push_back(grid);
        if (!table.origin->workedOut.isEmpty())
            figure.grids.back().numbers = std::make_shared<const Table>(table);
        const std::optional<QPoint> pin = grid.origin.find(figure.pin);
        if (pin && grid.rows.contains(pin->y()) && grid.columns.contains(pin->x())) {
            const QRectF cell = grid.cell(pin->y(), pin->x());
            const QRectF ring =
                rectAround(cell.center(), std::max(cell.width(), 7.0), std::max(cell.height(), 7.0));
            drawBox(part.sub("pin"), ring, {.stroke = part.theme().background, .width = 4.5}, 4);
            drawBox(part.sub("pin"), ring, {.stroke = part.theme().text, .width = 2.5}, 4);
        }
    }
    if (!table.store && !table.working)
        return;
    const auto working = std::make_shared<decltype(table.working)>(table.working);
    for (const int row : grid.rows.indices()) {
        for (const int column : grid.columns.indices()) {
            if (!table.store) {
                part.add(Hotspot{.area = grid.cell(row, column),
                                 .working = [=] { return (*working)(row, column); }});
                continue;
            }
            const auto type = [store = table.store, row, column](Scene& scene, const QString& typed) {
                store(scene, row, column, parseNumber(typed));
            };
            part.add(Hotspot{.area = grid.cell(row, column),
                             .type = type,
                             .text = QString::number(table.values(row, column))});
        }
    }
}

} // namespace

ColourScale scaleFor(const Table& table) {
    const Stage stage = table.origin ? table.origin->site.stage : Stage::Input;
    if ((stage != Stage::Weights && stage != Stage::Probabilities) || hasNegative(table.values))
        return ColourScale::signedFor(table.values);
    const float most = kernels::routines().summary(table.values.data(), table.values.size()).most;
    return {.high = most > 1.001F ? most : 1};
}

void drawCells(const Part& part, const QRectF& rect, const Table& table, Span rows, Span columns,
               const CellStyle& style, const QRectF& labelled) {
    if (rows.count == 0 || columns.count == 0)
        return;
    const CellGrid grid{rect, rows, columns, table.origin.value_or(Origin{}), labelled | rect};
    const double side = std::min(rect.width() / columns.count, rect.height() / rows.count);
    const double gap = !style.gaps || side < 12 ? 0 : side < 28 ? 1 : 2;
    const bool hatched = side >= smallestHatchedCell;
    const QSize pixels = style.pooled ? rect.size().toSize() : QSize(columns.count, rows.count);
    part.sub("cells").add(CellsMark{
        rect, pooledColours(part.theme(), table, rows, columns, style.scale, pixels, hatched), gap});
    if (hatched)
        drawMaskedAndMissing(part, grid, table, gap);
    if (style.numbers)
        drawNumbers(part, grid, table, style);
    addInteraction(part, grid, table);
}

void drawThumbnail(const Part& part, const QRectF& rect, const Table& table, const ColourScale& scale) {
    const CellGrid grid{rect, {0, table.rows()}, {0, table.columns()}};
    const bool crossed =
        std::min(rect.width() / table.columns(), rect.height() / table.rows()) >= smallestHatchedCell &&
        table.values.hasNaN();
    part.add(CellsMark{rect, pooledColours(part.theme(), table, grid.rows, grid.columns, scale,
                                           rect.size().toSize(), crossed)});
    if (crossed)
        drawMaskedAndMissing(part, grid, table, 0);
    drawBox(part, rect, {.stroke = part.theme().rule, .width = 1}, 0);
}

QRectF drawColourBar(const Part& part, const QRectF& rect, const ColourScale& scale) {
    QImage colours(48, 1, QImage::Format_RGB32);
    for (int x = 0; x < colours.width(); ++x)
        colours.setPixelColor(x, 0, scale.colour(part.theme(), scale.valueAt(x / 47.0)));
    part.add(CellsMark{rect, colours});
    for (int power = scale.logarithmic ? qRound(std::log10(scale.low)) : 0;
         scale.logarithmic && std::pow(10, power) < 1.001 * scale.high; ++power) {
        const double x = rect.left() + rect.width() * scale.shareOf(std::pow(10, power));
        drawLine(part, {{x, rect.bottom()}, {x, rect.bottom() + 4}},
                 {.stroke = part.theme().muted, .width = 1});
    }
    const auto text = [&](double value) {
        if (scale.logarithmic && value < 0.005)
            return inPowersOfTen(value);
        if (value != 0 && std::abs(value) < 0.005)
            return QString::number(value, 'g', 1).replace('-', "−");
        const bool fine = std::abs(value) < (scale.map == ColourScale::Map::Signed ? 1 : 10);
        return formatNumber(value, value == std::round(value) ? 0 : fine ? 2 : 1);
    };
    const TextStyle style{textSize::smallest, part.theme().muted};
    const bool clippedBelow = scale.logarithmic || (scale.clipped && scale.low != 0);
    const QRectF low =
        drawLabel(part, (clippedBelow ? "≤" : "") + text(scale.low), leftOf(rect, 7), style, Qt::AlignRight);
    return low | drawLabel(part, (scale.clipped ? "≥" : "") + text(scale.high), rightOf(rect, 7), style,
                           Qt::AlignLeft);
}

void drawStrip(const Part& part, const QRectF& rect, const Table& table, int row,
               const StripOptions& options) {
    const Span columns{0, options.count > 0 ? std::min(options.count, table.columns()) : table.columns()};
    const CellGrid grid{
        rect, {row, 1}, columns, table.origin.value_or(Origin{}), rect, rect.height() > rect.width()};
    const CellStyle style{options.scale ? *options.scale : scaleFor(table)};
    const auto length = static_cast<int>(std::max(rect.width(), rect.height()));
    const QImage colours =
        pooledColours(part.theme(), table, grid.rows, columns, style.scale, {length, 1}, false);
    part.add(CellsMark{rect, grid.vertical ? colours.transformed(QTransform().rotate(90)) : colours});
    drawBox(part, rect, {.stroke = options.frame.isValid() ? options.frame : part.theme().rule, .width = 2},
            3);
    if (options.numbers)
        drawNumbers(part, grid, table, style);
    addInteraction(part, grid, table);
}

} // namespace attnlab
