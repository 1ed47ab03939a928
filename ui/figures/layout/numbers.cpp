#include "ui/figures/layout/numbers.h"

#include "ui/figures/layout/container.h"
#include "ui/figures/layout/grid.h"
#include "ui/figures/layout/stacks.h"
#include "ui/figures/parts/cells.h"
#include "ui/figures/parts/shapes.h"
#include "ui/figures/parts/text.h"

#include <cmath>

namespace attnlab {
namespace {

/// One number, with all that its part needs of its table.
struct Entry {
    Entry(const Table& table, int row, int column, int decimals)
        : value(table.values(row, column)), masked(table.isMasked(row, column)),
          text(std::isnan(value) ? "?" : formatNumber(value, masked && value == 0 ? 0 : decimals)),
          pin(pinOf(table, row, column)) {
        if (table.working)
            working = [of = table.working, row, column] { return of(row, column); };
        if (table.store)
            type = [store = table.store, row, column](Scene& scene, const QString& typed) {
                store(scene, row, column, parseNumber(typed));
            };
    }

    void answerIn(const Part& part, const QRectF& area) const;

    double value;
    bool masked;
    QString text;
    std::optional<Pin> pin;
    std::function<void(Scene&, const QString&)> type;
    std::function<QString()> working;
};

void pinIn(const Part& part, const QRectF& area, const Pin& pin) {
    const CellGrid grid{area, {pin.cell.row, 1}, {pin.cell.column, 1}, {pin.source, pin.cell.site}, area};
    part.figure().grids.push_back(grid);
    if (part.figure().pin == pin)
        drawBox(part.sub("pin"), grown(area, 1), {.stroke = part.theme().text, .width = 2.5}, 4);
}

void Entry::answerIn(const Part& part, const QRectF& area) const {
    if (pin)
        pinIn(part, area, *pin);
    if (type)
        part.add(Hotspot{.area = area, .type = type, .text = QString::number(value)});
    else if (working)
        part.add(Hotspot{.area = area, .working = working});
}

bool isWhole(const Matrix& values) {
    return (values.array() == values.array().round()).all();
}

/// What the cells of one vector or matrix share.
struct CellLook {
    CellLook(const Table& table, const CellsStyle& given, int firstRow, int rows)
        : style(given), columns(std::min(table.columns(), given.most)) {
        const Matrix shown = table.values.leftCols(columns);
        scale = style.scale ? *style.scale : scaleFor(Table{.values = shown, .origin = table.origin});
        style.decimals = isWhole(shown) ? 0 : style.decimals;
        // Every row of a table has cells of one width, so that neighbours match.
        QString longest = "0";
        for (int row = firstRow; row < firstRow + rows; ++row)
            for (int column = 0; column < columns; ++column)
                if (const QString text = Entry(table, row, column, style.decimals).text;
                    text.size() > longest.size())
                    longest = text;
        if (style.decimals > 0 && scale.low < 0 && longest.size() < 3 + style.decimals)
            longest.prepend("−");
        textWidth = LineWidth(longest);
    }

    QSizeF cell(const Metrics& metrics) const {
        const int size = metrics.text(wordSize::number);
        const double height = (style.upright ? 1.55 : 2) * size;
        if (!hasNumbers(metrics))
            return style.upright ? QSizeF(metrics(26), height) : QSizeF(metrics(32.0 / columns + 1), height);
        return {std::max(textWidth.at(size) + 0.45 * size, 2.0 * size), height};
    }

    static bool hasNumbers(const Metrics& metrics) {
        return !metrics.yields(Detail::Compact) || (metrics.inFocus && metrics.detail < Detail::Bare);
    }

    void draw(const Part& part, const QRectF& box, const Metrics& metrics, const Entry& entry,
              bool quiet) const {
        const Theme& theme = part.theme();
        const bool numbered = hasNumbers(metrics);
        const bool tinted = style.colour.isValid();
        const double strength = std::min(1.0, std::abs(entry.value) / std::max(scale.high, 1e-9));
        const double depth = !numbered ? 0.7 : quiet ? 0.1 : 0.25;
        const QColor fill = entry.masked || std::isnan(entry.value) ? theme.panel
                            : tinted
                                ? theme.tint(style.colour, (quiet ? 0.05 : 0.1) + depth * strength)
                                : mix(scale.colour(theme, entry.value), theme.background, quiet ? 0.7 : 0);
        const QColor edge = quiet || !numbered ? QColor() : tinted ? style.colour : theme.rule;
        const QRectF face = grown(box, numbered ? -1 : -0.5);
        drawBox(part, face, {fill, edge, 1.3}, numbered ? 4 : 1.5);
        if (entry.masked)
            part.add(PathMark{hatching(face), {.stroke = mix(theme.rule, theme.muted, 0.2), .width = 1}});
        if (numbered)
            drawLabel(
                part, entry.text, box.center(),
                {metrics.text(wordSize::number), quiet ? mix(theme.muted, theme.text, 0.2) : inkOn(fill)});
        entry.answerIn(part, box);
    }

    CellsStyle style;
    int columns;
    ColourScale scale;
    LineWidth textWidth{{}};
};

Node cellOf(const std::shared_ptr<const CellLook>& look, const Entry& entry, bool quiet) {
    return leafOf([=](const Metrics& metrics, QSizeF) { return Extent(look->cell(metrics)); },
                  [=](const Part& part, const QRectF& box, const Metrics& metrics) {
                      look->draw(part, box, metrics, entry, quiet);
                  });
}

/// Says that a vector goes on.
Node moreDots(bool upright) {
    return leafOf([=](const Metrics& metrics,
                      QSizeF) { return upright ? Extent(6, metrics(20)) : Extent(metrics(22), 6); },
                  [=](const Part& part, const QRectF& box, const Metrics& metrics) {
                      for (const double step : {-5.5, 0.0, 5.5})
                          drawCircle(part,
                                     box.center() +
                                         (upright ? QPointF(0, step) : QPointF(step, 0)) * metrics.zoom,
                                     1.6, {.fill = part.theme().muted});
                  });
}

} // namespace

std::optional<Pin> pinOf(const Table& table, int row, int column) {
    return table.origin ? std::optional(table.origin->pin(row, column)) : std::nullopt;
}

Node vectorOf(const Table& table, int row, const CellsStyle& style) {
    const auto look = std::make_shared<const CellLook>(table, style, row, 1);
    Nodes cells;
    for (int column = 0; column < look->columns; ++column)
        cells.push_back(cellOf(look, {table, row, column, look->style.decimals}, style.quiet));
    if (look->columns < table.columns())
        cells.push_back(moreDots(style.upright));
    return style.upright ? columnOf(cells, {.gap = 0}) : rowOf(cells, {.gap = 0, .wraps = false});
}

CellsNode::CellsNode(Node node, Locate locate, int rows, int columns)
    : Node(std::move(node)), locate_(std::move(locate)), rows_(rows), columns_(columns) {}

Anchor CellsNode::cell(int row, int column) const {
    return Anchor([locate = locate_, row, column] { return locate(row, column); });
}

CellsNode matrixOf(const Table& table, const MatrixStyle& style) {
    const auto look = std::make_shared<const CellLook>(table, style.cells, 0, table.rows());
    const bool namesRows = style.rowNames && !table.rowLabels.isEmpty();
    const bool anyLit = style.litRow >= 0 || style.litColumn >= 0;
    const auto nameOf = [](const QString& text, bool lit, QSizeF margin) {
        const Node name = textOf(shortLabel(text), {wordSize::label, {}, lit});
        return containerOf([=](const Metrics& metrics, QSizeF room) {
            return Seating{
                metrics, {{name, room, {margin.width() / 3, 0}}}, name->measure(metrics, room).size + margin};
        });
    };
    std::vector<Nodes> rows;
    if (style.columnNames && !table.columnLabels.isEmpty()) {
        rows.emplace_back(namesRows ? 1 : 0);
        for (int column = 0; column < look->columns; ++column)
            rows.back().push_back(nameOf(table.columnLabels[column], column == style.litColumn, {6, 4}));
    }
    const std::size_t firstRow = rows.size();
    for (int row = 0; row < table.rows(); ++row) {
        Nodes& line = rows.emplace_back();
        if (namesRows)
            line.push_back(
                nameOf(table.rowLabels[row], row == style.litRow, {12, 0}).aligned(Qt::AlignRight));
        for (int column = 0; column < look->columns; ++column) {
            const bool quiet =
                style.cells.quiet || (anyLit && row != style.litRow && column != style.litColumn);
            const Entry entry(table, row, column, look->style.decimals);
            // A cell widens to its column, whose name may be longer than its numbers.
            double name = 0;
            for (const QString& label :
                 firstRow > 0 ? table.columnLabels.mid(0, look->columns) : QStringList())
                name = std::max(name, LineWidth(shortLabel(label), true).at(1));
            line.push_back(leafOf(
                [=](const Metrics& metrics, QSizeF) {
                    return Extent(
                        look->cell(metrics).expandedTo({name * metrics.text(wordSize::label) + 6, 0}));
                },
                [=](const Part& part, const QRectF& box, const Metrics& metrics) {
                    look->draw(part, box, metrics, entry, quiet);
                }));
        }
        if (look->columns < table.columns())
            line.push_back(moreDots(false));
    }
    const Node grid = gridOf(rows, {.columnGap = 0, .rowGap = 0});
    const auto cellAt = [=](int row, int column) {
        return rows[firstRow + row][std::min(column, look->columns - 1) + (namesRows ? 1 : 0)];
    };
    // It lines up by the middle of its cells, not of its labels.
    const Node centred = containerOf([=, count = table.rows()](const Metrics& metrics, QSizeF room) {
        const QSizeF whole = grid->measure(metrics, room).size;
        const QSizeF cell = cellAt(0, 0)->measure(metrics, room).size;
        const double dots = look->columns < std::ssize(rows.back()) - (namesRows ? 1 : 0) ? metrics(22) : 0;
        const QPointF centre(whole.width() - dots - look->columns * cell.width() / 2,
                             whole.height() - count * cell.height() / 2);
        return Seating{metrics, {{grid, room, {}}}, {whole, centre}};
    });
    return {centred, [=](int row, int column) { return cellAt(row, column)->box(); }, table.rows(),
            look->columns};
}

Node numberOf(const Table& table, int row, int column, int decimals, TextStyle style) {
    const Entry entry(table, row, column, decimals);
    const LineWidth width(entry.text, style.bold);
    return leafOf(
        [=](const Metrics& metrics, QSizeF) {
            const QSizeF size(width.at(metrics.text(style.size)) + 4, 1.3 * metrics.text(style.size));
            return Extent(metrics.yields(Detail::Bare) ? size.transposed() : size);
        },
        [=](const Part& part, const QRectF& box, const Metrics& metrics) {
            const TextStyle shown{metrics.text(style.size), style.colour, style.bold};
            if (metrics.yields(Detail::Bare))
                drawRotatedLabel(part, entry.text, bottomOf(box, -2), -90, shown);
            else
                drawLabel(part, entry.text, box.center(), shown);
            entry.answerIn(part, box);
        });
}

BarStyle barsFor(const Table& table, int row, BarStyle style) {
    const auto values = table.values.row(row).array();
    const auto finite = values.isFinite().select(values, 0);
    style.low = std::min(0.0F, finite.minCoeff());
    style.high = std::max(1e-6F, finite.maxCoeff());
    return style;
}

Node barOf(const Table& table, int row, int column, const BarStyle& style) {
    const Entry entry(table, row, column, style.decimals);
    const LineWidth width(entry.text, !style.quiet);
    const double range = style.high - style.low;
    const double value = std::isfinite(entry.value) ? std::clamp(entry.value, style.low, style.high) : 0;
    const auto isNumbered = [=](const Metrics& metrics) {
        return !metrics.yields(Detail::Bare) || metrics.inFocus || value >= style.low + 0.75 * range;
    };
    const auto line = [](const Metrics& metrics) { return 1.35 * metrics.text(wordSize::number); };
    const auto measure = [=](const Metrics& metrics, QSizeF room) {
        const double least = isNumbered(metrics) ? width.at(metrics.text(wordSize::number)) : 14;
        return Extent(std::max(least, std::min(room.width() - 8, metrics(56))),
                      line(metrics) + std::clamp(room.height() - line(metrics),
                                                 metrics(std::min(48.0, style.tallest)),
                                                 metrics(style.tallest)));
    };
    return leafOf(measure, [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        const Theme& theme = part.theme();
        const QColor colour = style.colour.isValid() ? style.colour : theme.weight;
        const double perUnit = (box.height() - line(metrics)) / range;
        const double zero = box.bottom() + style.low * perUnit;
        const double length = std::max(2.0, std::abs(value) * perUnit);
        const QRectF bar(box.left(), value < 0 ? zero : zero - (entry.masked ? 10 : length), box.width(),
                         entry.masked ? 10 : length);
        if (entry.masked)
            part.add(PathMark{hatching(bar), {.stroke = theme.muted, .width = 1}});
        else
            drawBox(part.sub("bar"), bar, {.fill = style.quiet ? theme.tint(colour, 0.4) : colour}, 2);
        if (isNumbered(metrics))
            drawLabel(part.sub("number"), entry.text, topOf(bar, line(metrics) / 2),
                      {metrics.text(wordSize::number), style.quiet || entry.masked ? theme.muted : colour,
                       !style.quiet});
        entry.answerIn(part, bar.adjusted(0, -line(metrics), 0, 0));
    });
}

Node explains(Node part, const std::optional<Pin>& pin) {
    struct Explained final : Container {
        Seating seat(const Metrics& metrics, QSizeF room) override {
            return {metrics, {{part, room, {}}}, part->measure(metrics, room)};
        }
        void draw(const Part& parent) override {
            Container::draw(parent);
            pinIn(parent, grown(box(), 2), pin);
        }
        Node part;
        Pin pin;
    };
    if (!pin)
        return part;
    auto explained = std::make_shared<Explained>();
    explained->part = std::move(part);
    explained->pin = *pin;
    return explained;
}

Node rankedBarsOf(const std::vector<RankedBar>& bars, double high, double longest) {
    double textWidth = 0;
    for (const RankedBar& bar : bars)
        textWidth = std::max(textWidth, LineWidth(bar.text, true).at(1));
    const auto textRoom = [=](const Metrics& metrics) {
        return textWidth * metrics.text(wordSize::number) + 10;
    };
    const auto measure = [=](const Metrics& metrics, QSizeF room) {
        return Extent(textRoom(metrics) + std::clamp(room.width() - textRoom(metrics), metrics(longest / 3),
                                                     metrics(longest)),
                      1.4 * metrics.text(wordSize::number));
    };
    std::vector<Nodes> rows;
    for (const RankedBar& bar : bars) {
        const Node length = leafOf(measure, [=](const Part& part, const QRectF& box, const Metrics& metrics) {
            const QColor colour = bar.colour.isValid() ? bar.colour : part.theme().weight;
            QRectF rect = box.adjusted(0, 2, 0, -2);
            rect.setWidth(
                std::max(2.0, (box.width() - textRoom(metrics)) * std::clamp(bar.value / high, 0.0, 1.0)));
            drawBox(part.sub("bar"), rect, {.fill = bar.strong ? colour : part.theme().tint(colour, 0.4)}, 3);
            const QRectF text = drawLabel(
                part.sub("number"), bar.text, rightOf(rect, 8),
                {metrics.text(wordSize::number), bar.strong ? colour : part.theme().muted, bar.strong},
                Qt::AlignLeft);
            if (bar.pin)
                pinIn(part, grown(rect | text, 1), *bar.pin);
            else if (!bar.working.isEmpty())
                part.add(
                    Hotspot{.area = grown(rect | text, 1), .working = [text = bar.working] { return text; }});
        });
        rows.push_back({textOf(bar.name, {wordSize::label, {}, bar.strong}).onClick(bar.click), length});
    }
    return gridOf(rows, {.columnGap = 10, .rowGap = 6, .firstColumn = Qt::AlignRight});
}

Node colourBarOf(const ColourScale& scale) {
    constexpr QSizeF bar(110, 9);
    Figure scrap;
    const QRectF ink = drawColourBar(scrap, {{}, bar}, scale);
    return leafOf(
        [=](const Metrics&, QSizeF) { return Extent(ink.width(), 22); },
        [=](const Part& part, const QRectF& box, const Metrics&) {
            drawColourBar(part, {{box.left() - ink.left(), box.center().y() - bar.height() / 2}, bar}, scale);
        });
}

} // namespace attnlab
