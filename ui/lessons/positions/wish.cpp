// What is wanted of position vectors, and which of four ways to make them grant it.

#include "ui/lessons/common/pieces.h"
#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

namespace attnlab::lessons::positions {
namespace {

constexpr int wishLength = 40;
constexpr int learnedLength = 24;
constexpr int wishOffset = 4;
constexpr ColourScale wishScale{ColourScale::Map::Signed, -1, 1};

/// A way's table, with a row for each position.
CellGrid wayAt(int way) {
    return {{372 + 224.0 * way, 152, 184, 320}, {0, wishLength}, {0, 1}};
}

double heightOf(int position) {
    return wayAt(0).cell(position, 0).center().y();
}

void drawWayHeading(const Part& part, double x, const QString& name, const QString& tex) {
    drawLabel(part.sub("heading"), name, {x, 94}, {textSize::token, {}, true});
    drawFormula(part.sub("rule"), tex, {x, 127}, {24, part.theme().muted});
}

void drawOffsetArc(const Part& part, int position, const QColor& colour, const QString& label) {
    const QPointF from(90, heightOf(position)), to(90, heightOf(position + wishOffset));
    QPainterPath arc(from);
    arc.cubicTo(from + QPointF(44, 0), to + QPointF(44, 0), to);
    part.add(PathMark{arc, {.stroke = colour, .width = 3}});
    drawCircle(part, from, 7, {.fill = colour});
    drawCircle(part, to, 7, {.fill = colour});
    drawLabel(part, label, (from + to) / 2 + QPointF(42, 0), {textSize::label, colour, true}, Qt::AlignLeft);
}

void drawWishAxis(Page& page, int t) {
    const Theme& theme = page.theme();
    const Part axis = page.part("axis");
    drawWayHeading(axis, 196, i18n("The wish"), R"(‖\text{PE}(t + k) - \text{PE}(t)‖ = f(k))");
    drawLine(axis, {{90, heightOf(0)}, {90, heightOf(wishLength - 1)}});
    for (int position = 0; position < wishLength; ++position) {
        const double y = heightOf(position);
        drawLine(axis, {{position % 5 == 0 ? 78.0 : 84.0, y}, {90, y}}, {.width = 1.2});
        if (position % 5 == 0)
            drawLabel(axis, asText(position), {70, y}, {textSize::smallest, theme.muted}, Qt::AlignRight);
    }
    drawOffsetArc(page.part("early"), 1, theme.query, i18n("%1 to %2: some distance", 1, 1 + wishOffset));
    drawOffsetArc(page.part("late"), t, theme.weight, i18n("%1 to %2: the same one", t, t + wishOffset));
}

void drawLearnedSchematic(Page& page, const CellGrid& grid) {
    const Theme& theme = page.theme();
    for (int row = 0; row < learnedLength; ++row)
        drawBox(page.part("learned", row), grid.cell(row, 0).adjusted(0, 1, 0, -1),
                {.fill = theme.tint(theme.muted, 0.3)}, 2);
    const QRectF missing = grid.cell(learnedLength, 0) | grid.cell(wishLength - 1, 0);
    page.part("missing").add(
        PathMark{hatching(missing), {.stroke = mix(theme.rule, theme.muted, 0.3), .width = 1}});
}

struct Verdict {
    bool granted = false;
    QString reason;
};

void drawVerdict(const Part& part, QPointF left, const Verdict& verdict) {
    const QColor colour = verdict.granted ? part.theme().key : part.theme().changed;
    const QPointF centre = left + QPointF(12, 0);
    const Ink ink{.stroke = inkOn(colour), .width = 2.5};
    drawCircle(part, centre, 12, {.fill = colour});
    if (verdict.granted)
        drawLine(part,
                 {centre + QPointF(-5.5, 0.5), centre + QPointF(-1.5, 4.5), centre + QPointF(5.5, -4.5)},
                 ink);
    else
        for (const QPointF arm : {QPointF(4.5, 4.5), QPointF(4.5, -4.5)})
            drawLine(part, {centre - arm, centre + arm}, ink);
    drawLabel(part, verdict.reason, left + QPointF(32, 0), {18, colour}, Qt::AlignLeft);
}

/// A line for each wish, with a verdict under each way.
void drawVerdicts(Page& page, int t, const Table& counts, const Table& waves) {
    const auto upTo = [](const Table& table) {
        return i18n("up to %1", formatNumber(table.values.cwiseAbs().maxCoeff(), 0));
    };
    const auto bothDistances = [t](const Table& table) {
        const auto from = [&](int row) {
            return formatNumber((table.values.row(row + wishOffset) - table.values.row(row)).norm(), 2);
        };
        return i18n("%1 and %2", from(1), from(t));
    };
    const QStringList wishes{i18n("Small values"), i18n("Same offset, same distance"), i18n("Any length")};
    const Verdict verdicts[3][4] = {
        {{true, i18n("up to %1", 1)}, {false, upTo(counts)}, {true, i18n("as trained")}, {true, upTo(waves)}},
        {{false, i18n("depends on N")},
         {true, bothDistances(counts)},
         {false, i18n("not promised")},
         {true, bothDistances(waves)}},
        {{false, i18n("must know N")},
         {true, i18n("no last row")},
         {false, i18n("no rows past %1", learnedLength - 1)},
         {true, i18n("no last row")}}};
    for (int line = 0; line < wishes.size(); ++line) {
        const Part part = page.part("wish", line);
        const QRectF band(40, 488 + 42 * line, 1200, 38);
        drawPanel(part, band);
        drawLabel(part, wishes[line], leftOf(band, -14), {textSize::label, {}, true}, Qt::AlignLeft);
        for (int way = 0; way < 4; ++way)
            drawVerdict(part.sub("way", way), {wayAt(way).area.left(), band.center().y()},
                        verdicts[line][way]);
    }
}

} // namespace

void wish(Page& page) {
    const Theme& theme = page.theme();
    const int t = page.slider("probe", i18n("Position"), 8, wishLength - 1 - wishOffset, 30);
    const Table spread = numbered(fractionPositions(wishLength));
    const Table counts = numbered(countingPositions(wishLength, smallWidth).array() - 1);
    const Table computed = numbered(sinusoidalPositions(wishLength, smallWidth));
    const std::tuple<QString, QString, const Table*> ways[] = {
        {i18n("From 0 to 1"), R"(t\,/\,(N - 1))", &spread},
        {i18n("Counting"), "(t, …, t)", &counts},
        {i18n("A learned table"), "P_t", nullptr},
        {i18n("A function"), "g(t)", &computed}};

    drawWishAxis(page, t);
    for (int way = 0; const auto& [name, rule, table] : ways) {
        const Part part = page.part("way", way);
        const CellGrid grid = wayAt(way++);
        drawWayHeading(part, grid.area.center().x(), name, rule);
        if (table != nullptr)
            drawCells(table == &computed ? page.part("table") : part.sub("cells"), grid.area, *table,
                      grid.rows, {0, table->columns()},
                      {.scale = table == &counts ? ColourScale::signedUpTo(wishLength - 1) : wishScale,
                       .numbers = false});
        else
            drawLearnedSchematic(page, grid);
        const bool found = table != nullptr || t < learnedLength;
        const QRectF row = grown(grid.cell(t, 0), 3);
        drawRing(part.sub("found"), row, found ? theme.weight : theme.changed, !found);
    }
    drawVerdicts(page, t, counts, computed);

    page.setNumbers(computed);
    page.setLegend(wishScale);
    page.addFootnote(i18n("d = %1; the colours of counting run to %2; the learned table is a schematic; the "
                          "function is the sinusoid",
                          smallWidth, wishLength - 1));
    page.setCaption(
        t < learnedLength
            ? i18n("We want small values, and the same distance for the same offset. A table can learn a row "
                   "for position %1, but nothing makes its rows keep that rule, and it ends after %2 rows.",
                   t, learnedLength)
            : i18n("We want small values, and the same distance for the same offset. A table of %2 learned "
                   "rows has nothing for position %1. A function has an answer for every position.",
                   t, learnedLength));
    page.setNotes(i18n("The two failures give a list of wishes: every position gets its own vector, the "
                       "values stay bounded, and a given offset looks the same anywhere in any sentence. We "
                       "could let training find such vectors, one row for each position, as BERT and GPT-2 "
                       "do. Or we could look for a function that grants the wishes by design. Bounded and "
                       "the same everywhere suggests something that goes round in a circle."));
}

} // namespace attnlab::lessons::positions
