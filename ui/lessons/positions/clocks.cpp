// The sinusoids as clocks.

#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

namespace attnlab::lessons::positions {
namespace {

QColor sineColour(const Theme& theme) {
    return accent(theme, 4);
}

QColor cosineColour(const Theme& theme) {
    return accent(theme, 5);
}

/// A hand with its two coordinates, and round the face the way that it has come, a dot for each step.
Node readClock(double speed, int t, double least) {
    return planeOf({-1.45, -1.45, 2.9, 2.9}, {{least, least}, {260, 260}}, [=](Plane& plane) {
        const Theme& theme = plane.theme();
        const QPointF tip = tipAt(speed * t), corner(0, tip.y());
        addFace(plane);
        constexpr int cornersPerStep = 10;
        const double spread = std::min(0.015, 0.34 / std::max(1.0, speed * t));
        const auto trail = [&](double steps) { return tipAt(speed * steps, 1.08 + spread * speed * steps); };
        const QColor faint = theme.tint(positionColour(theme), 0.55);
        QList<QPointF> way;
        for (int i = 0; i <= cornersPerStep * t; ++i)
            way << trail(static_cast<double>(i) / cornersPerStep);
        if (t > 0)
            plane.line(way, {.stroke = faint, .width = 2});
        for (int step = 0; step <= t; ++step)
            plane.dot(trail(step), positionColour(theme), step == t ? 5 : 2.5);
        plane.line({{}, corner}, {.stroke = cosineColour(theme), .width = 5});
        plane.line({corner, tip}, {.stroke = sineColour(theme), .width = 5});
        addHand(plane, speed * t, positionColour(theme));
    });
}

} // namespace

void clocks(Page& page) {
    const Theme& theme = page.theme();
    const int t = page.control(controls::position);
    const Table table = sinusoidTable(smallLength);

    const Node name = formulaOf(QString(R"(\text{PE}(%1))").arg(t), {30, positionColour(theme)});
    const Node rule =
        flowOf({formulaOf(R"(\text{PE}(t, 2i) = \text{sin}(ω_i\,t))", {22, sineColour(theme)}),
                formulaOf(R"(\text{PE}(t, 2i + 1) = \text{cos}(ω_i\,t))", {22, cosineColour(theme)}),
                formulaOf(QString(R"(ω_i = 1\,/\,10000^{2i/d},\;d = %1)").arg(smallWidth), {22})},
               44);
    const auto side = [&](const QString& text) {
        return byWidth(mathOf(text, {wordSize::number, theme.muted}), {});
    };
    std::vector<Nodes> rows{{byWidth(name, {}).aligned(Qt::AlignBottom | Qt::AlignRight)},
                            {byWidth(paragraphOf(i18n("a dot for each step"), {wordSize::number, theme.muted},
                                                 110, Qt::AlignRight),
                                     {})},
                            {side(i18n("angle $ω_i\\,t$ (rad)"))}};
    for (int pair = 0; pair < shownClocks; ++pair) {
        const double speed = angularSpeed(pair, smallWidth);
        const auto reading = [&](const char* wave, int column, const QColor& colour) {
            return columnOf({textOf(wave, {wordSize::number, colour, true}),
                             oneCell(table, t, column, {.scale = ColourScale::signedUpTo(1), .decimals = 2})},
                            {.gap = 0});
        };
        rows[0].push_back(rowOf(
            {reading("sin", 2 * pair, sineColour(theme)), reading("cos", 2 * pair + 1, cosineColour(theme))},
            {.gap = 0, .wraps = false}));
        rows[1].push_back(readClock(speed, t, page.isNarrow() ? 110 : 200).named("clock" + asText(pair)));
        const QString angle = QString::number(speed * t, 'f', 3).remove(".000");
        const QString product = QString("%1 × %2 =").arg(speedText(speed), asText(t));
        rows[2].push_back(rowOf({page.isNarrow() ? Node() : textOf(product, {wordSize::number, theme.muted}),
                                 textOf(angle, {wordSize::label, positionColour(theme), true})},
                                {.gap = 6, .wraps = false})
                              .worked(product + ' ' + angle));
    }
    rows[0].push_back(byWidth(textOf("…"), {}).aligned(Qt::AlignBottom));
    page.show(columnOf(
        {gridOf({rows[2], rows[1], rows[0]},
                {.columnGap = page.isNarrow() ? 8.0 : 16.0, .rowGap = 2, .firstColumn = Qt::AlignRight}),
         page.setup().onScreen ? rulerOf(t, i18n("position t = %1", t), positionColour(theme)) : Node(),
         panelOf(rule, {.padding = 8})},
        {.gap = 18}));

    page.setNumbers({table.values.row(t), {asText(t)}, table.columnLabels});
    page.setLegend(ColourScale::signedUpTo(1));
    noteClocksShown(page);
    page.setHint(i18n("Drag along the ruler"));
    page.setCaption(
        i18n("Each step along the sentence turns every hand, some fast, some slowly. The hands’ sines "
             "and cosines, side by side, are the vector of position %1, and they stay small.",
             t));
    page.setNotes(i18n(
        "Think of the second, minute and hour hands of a watch. The fast hand tells neighbours apart but "
        "soon repeats itself; the slow hands say which lap it is on. Together they name each position, and "
        "no value ever leaves the range from −1 to 1. Note that i counts pairs, not columns: a sine and its "
        "cosine share one speed, because they are the two coordinates of one hand."));
}

} // namespace attnlab::lessons::positions
