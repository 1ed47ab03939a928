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

CellsNode sinusoidMap(const Table& table, const QString& columnsAre, QSizeF shape) {
    return heatmapOf(table, {.scale = ColourScale::signedUpTo(1),

                             .columnsAre = columnsAre,
                             .numbers = false,
                             .colourBar = false,
                             .dense = shape});
}

/// A band that widens from the right end of a row to the same numbers, enlarged.
Link fanOut(const Anchor& row, const Anchor& enlarged) {
    return {[=](const Part& part, const Metrics&) {
        const QRectF from = row.box(), to = enlarged.box();
        if (to.isNull())
            return;
        QPainterPath band;
        band.addPolygon(QPolygonF({from.topRight(), to.topLeft(), to.bottomLeft(), from.bottomRight()}));
        part.add(PathMark{band, {.fill = withAlpha(part.theme().muted, 0.22)}});
    }};
}

/// One column of `map` as an upright wave, level with its rows, and with its value at row `t`.
Node uprightWave(const CellsNode& map, const Wave& wave, int length, int t, const QColor& colour) {
    const auto measure = [](const Metrics& metrics, QSizeF room) {
        return Extent(std::clamp(room.width(), std::max(104.0, metrics(120)), metrics(150)), 1);
    };
    return leafOf(measure, [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        constexpr int samplesPerPosition = 6;
        const Theme& theme = part.theme();
        const QRectF cells = map.cells().box();
        const TextStyle number{metrics.text(wordSize::note), colour, true};
        const double reach = (box.width() - 3.1 * number.size) / 2, middle = box.left() + reach;
        const double pitch = cells.height() / length;
        const auto at = [&](double position) {
            return QPointF(middle + reach * wave.at(position), cells.top() + (position + 0.5) * pitch);
        };
        for (int row = 0; row < length; ++row)
            drawBox(part.sub("bar", row),
                    QRectF(QPointF(middle, at(row).y() - 0.42 * pitch), at(row) + QPointF(0, 0.42 * pitch))
                        .normalized(),
                    {.fill = ColourScale::signedUpTo(1).colour(theme, wave.at(row))}, 0);
        QPainterPath curve(at(0));
        for (int i = 1; i <= samplesPerPosition * (length - 1); ++i)
            curve.lineTo(at(static_cast<double>(i) / samplesPerPosition));
        drawLine(part.sub("zero"), {{middle, cells.top()}, {middle, cells.bottom()}}, {.width = 1});
        part.sub("curve").add(PathMark{curve, {.stroke = colour, .width = 2.5}});
        drawLine(part.sub("row"), {{box.left() - metrics(14), at(t).y()}, {box.right(), at(t).y()}},
                 {.stroke = theme.text, .width = 1.5});
        drawCircle(part.sub("dot"), at(t), 7, {colour, theme.background, 2});
        const QRectF value = drawLabel(part.sub("value"), formatNumber(wave.at(t), 2),
                                       {middle + reach + 6, at(t).y() + (t < 4 ? 0.7 : -0.7) * number.size},
                                       number, Qt::AlignLeft);
        drawLabel(part.sub("name"), i18n("column %1", wave.column),
                  {box.left(), cells.top() - 2.1 * number.size}, number, Qt::AlignLeft);
        drawLabel(part.sub("period"), i18n("period %1", periodText(wave.speed)),
                  {box.left(), cells.top() - 0.85 * number.size}, {number.size, theme.muted}, Qt::AlignLeft);
        const auto drag = [=](Scene& scene, QPointF, QPointF to) {
            controls::position.set(std::clamp(static_cast<int>((to.y() - cells.top()) / pitch), 0,
                                              std::min(length, smallLength) - 1))(scene);
        };
        part.add(Hotspot{.area = {box.left(), cells.top(), box.width(), cells.height()}, .drag = drag});
        part.add(Hotspot{
            value, QString("%1(%2 × %3)").arg(wave.sine ? "sin" : "cos", speedText(wave.speed), asText(t))});
    });
}

} // namespace

void wholeTable(Page& page) {

    const Theme& theme = page.theme();
    const QColor colour = positionColour(theme);
    const int t = page.control(controls::position);
    const Table table = positionRows(page, page.model(Architecture::Transformer), smallLength);
    // Within these rows, the slower half of the clocks hardly moves.
    Table shown = table;
    if (!page.control(controls::allColumns)) {
        shown.values = table.values.leftCols(table.columns() / 2);
        shown.columnLabels = table.columnLabels.mid(0, shown.columns());
        page.addFootnote(i18n("the first %1 of %2 columns", shown.columns(), table.columns()));
    }
    const CellsNode map = sinusoidMap(shown, i18n("column: sin, cos, sin, cos…"),
                                      {page.isNarrow() ? 400.0 : 1180.0, page.isNarrow() ? 260.0 : 420.0});

    std::vector<Tag> clocks;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const int column = quarter * shown.columns() / 4;
        const double speed = angularSpeed(column / 2, table.columns());
        const Node clock = clockOf(58, 58, [=](Plane& plane) {
            addWedge(plane, 0, speed * t, colour);
            addHand(plane, speed * t, colour);
        });
        const Node turn = textOf(i18n("one turn takes"), {16, theme.muted});
        const Node period = textOf(page.isNarrow() ? i18n("period %1", periodText(speed))
                                                   : i18n("%1 positions", periodText(speed)),
                                   {16, {}, true})
                                .answers({.tip = "2π / " + speedText(speed)});
        const Node words = columnOf({turn, period}, {.gap = 0, .align = Qt::AlignLeft});
        const Anchor pair = map.column(column) | map.column(column + 1);
        clocks.push_back({page.isNarrow() ? columnOf({clock, period}, {.gap = 0})
                                          : rowOf({clock, words}, {.gap = 6, .centreOn = 0}),
                          pair});
        page.add(inFront(
            arrow(clock, pair.at(0.5, 1), {.colour = colour, .from = Side::Top, .to = Side::Bottom})));
    }
    const Node vector =
        vectorOf(table, t, {.scale = ColourScale::signedUpTo(1), .decimals = 2, .upright = true});
    const Node row =
        columnOf({textOf(i18n("row %1", t), {wordSize::label, {}, true}), vector}, {.gap = 8, .centreOn = 1});
    page.show(
        rowOf({columnOf({byPosition(theme, Node(map).named("table")), underColumns(clocks)}, {.gap = 16}),
               byWidth(row.aligned(Qt::AlignTop), {})},
              {.gap = page.isNarrow() ? 0.0 : 36.0, .wraps = false}));
    page.add(frameOnCells(map.row(t), theme.text));
    page.add(fanOut(map.row(t), vector));

    page.setNumbers(table);
    page.setLegend(ColourScale::signedUpTo(1));
    page.addFootnote(i18n("this table is computed, not learned"));
    page.setCaption(
        i18n("Row %1 is what is added to the token at that position. Fast clocks, on the left, tell "
             "neighbours apart; slow ones tell far places apart. No two rows are the same.",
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
    const int width = 16 << page.control(controls::width, {.initial = released ? nullptr : "16"}).index;
    const int base = controls::base.options[page.control(controls::base).index].name.toInt();
    const bool interleaved = page.control(controls::layout) == "interleaved";
    const int t = page.index(controls::position, std::min(length, smallLength), std::min(23, length / 2));
    const Table table = numbered(sinusoidalPositions(
        length, width, base, interleaved ? SinusoidLayout::Interleaved : SinusoidLayout::SinesThenCosines));
    const CellsNode map = sinusoidMap(table, i18n("column"), {page.isNarrow() ? 280.0 : 380.0, 340});

    const int slow = (interleaved ? width : width / 2) / (released ? 2 : 4);
    const int chosen = page.index(controls::column, width, released ? 3 * slow / 16 * 2 : slow / 2);
    const int columns[] = {0, chosen, slow};
    const QColor colours[] = {accent(theme, 4), positionColour(theme), accent(theme, 3)};
    Nodes parts{page.isNarrow() ? Node(map) : byPosition(theme, Node(map).named("table"))};
    for (int i = 0; i < (page.isNarrow() ? 2 : 3); ++i) {
        parts.push_back(uprightWave(map, waveAt(columns[i], width, base, interleaved), length, t, colours[i])
                            .named("wave" + asText(i)));
        page.add(frameOnCells(map.column(columns[i]), colours[i]));
    }
    page.show(rowOf(parts, {.gap = 14, .wraps = false}));
    page.add(frameOnCells(map.row(t), theme.text));
    page.add({[map, width](const Part& part, const Metrics&) {
        for (int column = 0; column < width; ++column)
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
