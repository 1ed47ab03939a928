// The whole table of sinusoids, and its columns as waves.

#include "ui/figures/layout/container.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

namespace attnlab::lessons::positions {
namespace {

struct Wave {
    int column = 0;
    bool sine = true;
    double speed = 0;

    double at(double t) const { return sine ? std::sin(speed * t) : std::cos(speed * t); }
};

Wave waveAt(int column, int width, int base, bool interleaved) {
    const int pair = interleaved ? column / 2 : column % (width / 2);
    return {column, interleaved ? column % 2 == 0 : column < width / 2, angularSpeed(pair, width, base)};
}

QString periodText(double speed) {
    return formatNumber(2 * M_PI / speed, speed > 0.5 ? 1 : 0);
}

QString periodWorking(double speed) {
    return periodText(speed) + " = 2π / " + speedText(speed);
}

/// Within a sentence, the slower half of the clocks hardly moves.
Table leftHalf(Table table) {
    table.values = table.values.leftCols(table.columns() / 2).eval();
    table.columnLabels = table.columnLabels.mid(0, table.columns());
    return table;
}

CellsNode sinusoidMap(const Table& table, const QString& columnsAre, QSizeF shape) {
    return heatmapOf(table, {.scale = ColourScale::signedUpTo(1),
                             .columnsAre = columnsAre,
                             .numbers = false,
                             .colourBar = false,
                             .dense = shape});
}

/// Row `t` of `table` as a tall strip, level with the columns of its `map`.
Node liftedRow(const CellsNode& map, const Table& table, int t) {
    return leafOf([](const Metrics& metrics, QSizeF) { return Extent(1, metrics(44)); },
                  [=](const Part& part, const QRectF& box, const Metrics&) {
                      const QRectF cells = map.cells().box();
                      drawCells(part, {cells.left(), box.top(), cells.width(), box.height()}, table, {t, 1},
                                {0, table.columns()}, {ColourScale::signedUpTo(1), false});
                  });
}

/// The part of `strip` that lies under `cells`.
Anchor under(const Anchor& cells, const Node& strip) {
    return Anchor([=] {
        return QRectF(cells.box().left(), strip->box().top(), cells.box().width(), strip->box().height());
    });
}

Node rowName(const CellsNode& map, int t) {
    return besideRow({textOf(i18n("row %1", t), {wordSize::label, {}, true}), map.row(t)});
}

/// One column of `map` as an upright wave, level with its rows, and with its value at row `t`.
Node uprightWave(const CellsNode& map, const Wave& wave, int length, int t, const QColor& colour,
                 const QString& working) {
    const auto measure = [](const Metrics& metrics, QSizeF room) {
        return Extent(std::clamp(room.width(), std::max(104.0, metrics(140)), metrics(190)), 1);
    };
    return leafOf(measure, [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        constexpr int samplesPerPosition = 6;
        const Theme& theme = part.theme();
        const QRectF cells = map.cells().box();
        const TextStyle number{metrics.text(wordSize::note), colour, true};
        const double tag = 3.4 * number.size, reach = (box.width() - tag - 20) / 2,
                     middle = box.left() + 10 + reach;
        const double pitch = cells.height() / length;
        const auto at = [&](double position) {
            return QPointF(middle + reach * wave.at(position), cells.top() + (position + 0.5) * pitch);
        };
        const QRectF value = rectAround({box.right() - tag / 2, at(t).y()}, tag, 1.35 * number.size);
        for (int row = 0; row < length; ++row) {
            const QRectF bar =
                QRectF(QPointF(middle, at(row).y() - 0.42 * pitch), at(row) + QPointF(0, 0.42 * pitch))
                    .normalized();
            drawBox(part.sub("bar", row), bar,
                    {.fill = ColourScale::signedUpTo(1).colour(theme, wave.at(row))}, 0);
        }
        QPainterPath curve(at(0));
        for (int i = 1; i <= samplesPerPosition * (length - 1); ++i)
            curve.lineTo(at(static_cast<double>(i) / samplesPerPosition));
        drawLine(part.sub("zero"), {{middle, cells.top()}, {middle, cells.bottom()}}, {.width = 1});
        part.sub("curve").add(PathMark{curve, {.stroke = colour, .width = 2.5}});
        drawLine(part.sub("row"), {{box.left() - metrics(14), at(t).y()}, {box.right(), at(t).y()}},
                 {.stroke = theme.text, .width = 1.5});
        drawCircle(part.sub("dot"), at(t), 7, {theme.text, theme.background, 2});
        drawBox(part.sub("tag"), value, {theme.background, colour, 2}, 10);
        drawLabel(part.sub("value"), formatNumber(wave.at(t), 2), value.center(), number);
        drawLabel(part.sub("name"), i18n("column %1", wave.column), {middle, cells.top() - 2.5 * number.size},
                  number);
        const QRectF period =
            drawLabel(part.sub("period"), i18n("period %1", periodText(wave.speed)),
                      {middle, cells.top() - 1.25 * number.size}, {number.size, theme.muted});
        const auto drag = [=](Scene& scene, QPointF, QPointF to) {
            controls::position.set(std::clamp(static_cast<int>((to.y() - cells.top()) / pitch), 0,
                                              std::min(length, smallLength) - 1))(scene);
        };
        part.add(Hotspot{.area = {box.left(), cells.top(), box.width(), cells.height()}, .drag = drag});
        part.add(Hotspot{.area = value, .working = [=] { return working; }});
        part.add(Hotspot{.area = period, .working = [=] { return periodWorking(wave.speed); }});
    });
}

} // namespace

void wholeTable(Page& page) {
    const Theme& theme = page.theme();
    const QColor colour = positionColour(theme);
    const int t = page.control(controls::position);
    const Table table = positionRows(page, page.model(Architecture::Transformer), smallLength);
    const Table shown = page.control(controls::allColumns) ? table : leftHalf(table);
    const CellsNode map = sinusoidMap(
        shown,
        page.isNarrow() ? i18n("column (%1 of %2)", shown.columns(), table.columns())
                        : i18n("columns: sin, cos, sin, cos… (the first %1 of the full model’s d = %2)",
                               shown.columns(), table.columns()),
        {page.isNarrow() ? 400.0 : 1180.0, page.isNarrow() ? 260.0 : 230.0});

    page.add(frameOnCells(map.row(t), theme.text));
    const Node strip = liftedRow(map, shown, t);
    if (!page.isNarrow())
        page.add(arrow(map.row(t), under(map.cells(), strip),
                       {.colour = theme.text, .width = 2.5, .from = Side::Right, .to = Side::Right}));
    std::vector<Tag> clocks;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const int column = quarter * shown.columns() / 4;
        const double speed = angularSpeed(column / 2, table.columns());
        const Node clock = clockOf(68, 68, [=](Plane& plane) {
            addWedge(plane, 0, speed * t, colour);
            addHand(plane, speed * t, colour);
        });
        const Node period = textOf(page.isNarrow() ? i18n("period %1", periodText(speed))
                                                   : i18n("1 turn: %1 positions", periodText(speed)),
                                   {16, colour, true})
                                .worked(periodWorking(speed));
        const auto reading = [&](const char* wave, int side) {
            return Nodes{textOf(wave, {wordSize::note}),
                         oneCell(table, t, column + side,
                                 {.scale = ColourScale::signedUpTo(1), .decimals = 2, .upright = true})};
        };
        const Node readings = gridOf({reading("sin", 0), reading("cos", 1)}, {.columnGap = 6, .rowGap = 0});
        const Node card = columnOf({rowOf({clock, readings}, {.gap = 8, .centreOn = 0}), period},
                                   {.gap = 0, .align = Qt::AlignLeft, .centreOn = 0});
        const Anchor pair = map.cell(t, column) | map.cell(t, column + 1);
        clocks.push_back(
            {page.isNarrow() ? columnOf({clock, period}, {.gap = 0}) : panelOf(card, {.padding = 6}), pair});
        page.add(frameOnCells(under(pair, strip), theme.text));
        page.add(
            inFront(arrow(under(pair, strip), clock,
                          {.colour = theme.text, .head = false, .from = Side::Bottom, .to = Side::Top})));
    }
    page.show(rowOf(
        {columnOf({byPosition(theme, Node(map).named("table")), strip, underColumns(clocks)}, {.gap = 16}),
         byWidth(rowName(map, t), {})},
        {.gap = 32, .wraps = false}));

    page.setNumbers(table);
    page.setLegend(ColourScale::signedUpTo(1));
    page.addFootnote(i18n("this table is computed, not learned"));
    page.setCaption(i18n("Row %1 is the vector of that position, and each pair of columns is one clock. Fast "
                         "clocks, on the left, tell neighbours apart; slow ones tell far places apart.",
                         t));
    page.setNotes(
        i18n("These are the very numbers that the full model adds: the clocks, written down for one "
             "position after another. Even columns are sines and start at 0; odd ones are cosines and "
             "start at 1. Further right there are only plain stripes, because those clocks need thousands of "
             "positions for one turn. Compare a car’s odometer, whose slow wheels seem to stand."));
}

void waves(Page& page) {
    const Theme& theme = page.theme();
    const bool released = keepsFirstDefaults(page);
    const int length = page.control(controls::length);
    const int width = 16 << page.control(controls::width, {.initial = released ? nullptr : "128"}).index;
    const int base = controls::base.options[page.control(controls::base).index].name.toInt();
    const bool interleaved = page.control(controls::layout) == "interleaved";
    const int t = page.index(controls::position, std::min(length, smallLength), std::min(23, length / 2));
    const Table table = sinusoidTable(length, width, base, interleaved);

    const int slow = (interleaved ? width : width / 2) / (released ? 2 : 4);
    const int chosen = page.index(controls::column, width, released ? 3 * slow / 16 * 2 : slow / 2);
    const int columns[] = {0, chosen, slow};
    const Table shown = std::max(chosen, slow) < width / 2 && interleaved ? leftHalf(table) : table;
    const CellsNode map = sinusoidMap(shown, i18n("column (%1 of %2)", shown.columns(), width),
                                      {page.isNarrow() ? 280.0 : 400.0, 340});
    const QColor colours[] = {accent(theme, 4), positionColour(theme), accent(theme, 3)};
    Nodes parts{page.isNarrow() ? Node(map) : byPosition(theme, Node(map).named("table"))};
    for (int i = 0; i < (page.isNarrow() ? 2 : 3); ++i) {
        parts.push_back(uprightWave(map, waveAt(columns[i], width, base, interleaved), length, t, colours[i],
                                    table.working(t, columns[i]))
                            .named("wave" + asText(i)));
        page.add(frameOnCells(map.column(columns[i]), colours[i]));
    }
    parts.push_back(byWidth(rowName(map, t), {}));
    page.show(rowOf(parts, {.gap = 14, .wraps = false}));
    page.add(frameOnCells(map.row(t), theme.text));
    page.add({[map, count = shown.columns()](const Part& part, const Metrics&) {
        for (int column = 0; column < count; ++column)
            part.add(
                Hotspot{map.column(column).box(), i18n("column %1", column), controls::column.set(column)});
    }});

    page.setNumbers(table);
    page.setLegend(ColourScale::signedUpTo(1));
    creditFormula(page, width, base);
    page.setHint(i18n("Click a column; drag along a wave"));
    page.setCaption(
        i18n("Read downwards, a column is one clock’s sine or cosine: a wave. Cut across all the waves "
             "at row %1, and the values you meet are that position’s vector.",
             t));
    page.setNotes(
        i18n("The slow columns look constant because a sentence is far shorter than their period. A "
             "smaller base speeds them up. Some code puts all the sines first and all the cosines "
             "after them. That only reorders the columns, and changes no distance, but a model must "
             "be run with the layout it was trained with."));
}

} // namespace attnlab::lessons::positions
