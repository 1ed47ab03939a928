// The sinusoids as clocks, and what follows from turning them.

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

/// A hand with its two coordinates, and faintly where it stood one position earlier.
Node readClock(double speed, int t, double least) {
    return clockOf(least, 250, [=](Plane& plane) {
        const Theme& theme = plane.theme();
        const QPointF tip = tipAt(speed * t), corner(0, tip.y());
        if (t > 0) {
            addWedge(plane, speed * (t - 1), speed, theme.tint(positionColour(theme), 0.6));
            plane.line({{}, tipAt(speed * (t - 1))},
                       {.stroke = theme.tint(positionColour(theme), 0.5), .width = 2, .dashed = true});
        }
        plane.line({{}, corner}, {.stroke = cosineColour(theme), .width = 5});
        plane.line({corner, tip}, {.stroke = sineColour(theme), .width = 5});
        addHand(plane, speed * t, positionColour(theme));
    });
}

Node speedOf(const Theme& theme, int pair) {
    return formulaOf(QString("ω_%1 = %2").arg(pair).arg(speedText(angularSpeed(pair, smallWidth))),
                     {22, theme.muted});
}

/// The names of a shift's two positions, in their hands' colours, and then its clocks.
Nodes clockRow(const Page& page, Shift shift, bool withWedges) {
    const auto name = [](int t, const QColor& colour) {
        return textOf(i18n("position %1", t), {wordSize::label, colour, true});
    };
    Nodes row{columnOf({name(shift.from, page.theme().muted), name(shift.to(), positionColour(page.theme()))},
                       {.gap = 4})};
    for (int pair = 0; pair < shownClocks; ++pair)
        row.push_back(shiftedClock(pair, shift, withWedges, 84, 170));
    return row;
}

Node turnOf(const Theme& theme, int pair, int offset) {
    const double speed = angularSpeed(pair, smallWidth);
    return textOf(degreesText(speed * offset), {wordSize::token, positionColour(theme), true})
        .answers({.tip = QString("%1 × %2 × 180° / π").arg(speedText(speed)).arg(offset)});
}

void noteClocksShown(Page& page) {
    creditFormula(page);
    page.addFootnote(i18n("clocks: first %1 of %2", shownClocks, smallWidth / 2));
}

} // namespace

void clocks(Page& page) {
    const Theme& theme = page.theme();
    const int t = page.control(controls::position);
    const Table table = numbered(sinusoidalPositions(smallLength, smallWidth));
    const auto turnsOf = [t](int pair) {
        return formatNumber(angularSpeed(pair, smallWidth) * t / (2 * M_PI), 1);
    };

    const Node name = formulaOf(QString(R"(\text{PE}(%1))").arg(t), {30, positionColour(theme)});
    const Node rule =
        columnOf({mathOf(i18n("angle = $ω_i\\,t$")), formulaOf(R"(ω_i = \frac{1}{10000^{2i/d}})", {26})});
    std::vector<Nodes> rows{
        {byWidth(name, {}).aligned(Qt::AlignBottom | Qt::AlignRight)}, {byWidth(rule, {})}, {{}}};
    for (int pair = 0; pair < shownClocks; ++pair) {
        const double speed = angularSpeed(pair, smallWidth);
        Nodes cells;
        for (const int side : {0, 1}) {
            const QString wave = side == 0 ? "sin" : "cos";
            const QColor colour = side == 0 ? sineColour(theme) : cosineColour(theme);
            const Table value{table.values.block(t, 2 * pair + side, 1, 1)};
            const QString working =
                QString("%1(%2 × %3) = %4")
                    .arg(wave, speedText(speed), asText(t), formatNumber(value.values(0, 0), 4));
            cells.push_back(columnOf(
                {textOf(wave, {wordSize::number, colour, true}),
                 vectorOf(value, 0, {colour, ColourScale::signedUpTo(1), 2}).answers({.tip = working})},
                {.gap = 0}));
        }
        rows[0].push_back(rowOf(cells, {.gap = 0, .wraps = false}));
        rows[1].push_back(readClock(speed, t, page.isNarrow() ? 110 : 200).named("clock" + asText(pair)));
        const Node turns = textOf(i18n("%1 turns", turnsOf(pair)), {wordSize::label, {}, true});
        rows[2].push_back(
            columnOf({turns.answers({.tip = QString("%1 × %2 / 2π").arg(speedText(speed)).arg(t)}),
                      speedOf(theme, pair)},
                     {.gap = 0}));
    }
    rows[0].push_back(byWidth(textOf("…"), {}).aligned(Qt::AlignBottom));
    page.show(columnOf({byWidth({}, rule), gridOf(rows, {.columnGap = 14, .rowGap = 6}),
                        rulerOf({{{t, 0}, i18n("position t = %1", t), positionColour(theme)}},
                                {.dragged = controls::position})},
                       {.gap = 10}));

    page.setNumbers({table.values.row(t), {asText(t)}, table.columnLabels});
    noteClocksShown(page);
    page.addFootnote(i18n("dashed: one position earlier"));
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

void proof(Page& page) {
    const Theme& theme = page.theme();
    const Shift shift = chooseShift(page);
    const Shift other{shift.from < 12 ? 23 : 2, shift.offset};
    std::vector<Nodes> rows{clockRow(page, other, true),
                            clockRow(page, shift, true),
                            {textOf(i18n("both turn by"), {wordSize::label, positionColour(theme)})}};
    QStringList terms, working;
    double product = 0;
    for (int pair = 0; pair < smallWidth / 2; ++pair) {
        const double angle = angularSpeed(pair, smallWidth) * shift.offset;
        product += std::cos(angle);
        working << formatNumber(std::cos(angle), 3);
        if (pair >= shownClocks)
            continue;
        rows[2].push_back(turnOf(theme, pair, shift.offset));
        terms << R"(\text{cos}\,)" + degreesText(angle);
    }
    const Node sum = formulaOf(terms.join(" + ") + " + … = " + formatNumber(product, 2), {26});
    page.show(
        columnOf({gridOf(rows, {.columnGap = 26, .rowGap = 6}),
                  rowOf({formulaOf(QString(R"(\text{PE}(t) · \text{PE}(t + %1) =)").arg(shift.offset), {26}),
                         sum.answers({.tip = working.join(" + ")})},
                        {.gap = 10})},
                 {.gap = 18}));

    noteClocksShown(page);
    page.setCaption(
        i18n("The hands stand elsewhere, but the wedges between them are the same. A dot product sees "
             "only those angles, so it is %1 for this offset anywhere in a text.",
             formatNumber(product, 2)));
    page.setNotes(
        i18n("Each hand is a unit vector, and the dot product of two unit vectors is the cosine of the angle "
             "between them. That angle is ωk, with no t in it. Adding over the pairs gives the whole dot "
             "product. Every position vector has the squared length d/2, so the squared distance is d minus "
             "twice the dot product, and it too depends on k alone. A shift is a rotation, which is a linear "
             "map: something an attention head can learn."));
}

void question(Page& page) {
    const Theme& theme = page.theme();
    const Shift shifts[] = {{1, 1}, {41, 1}};
    const bool answered = page.ask(
        i18n("A position’s vector is read off its clocks. Which two vectors are closer together: those "
             "of the early neighbours, or those of the late ones?"),
        i18n("Neither: both pairs are %1 apart. One step turns each clock by the same angle, wherever "
             "its hand happens to be.",
             formatNumber(distanceOf(shifts[0]), 4)));
    std::vector<Nodes> rows;
    Nodes down;
    for (const Shift shift : shifts) {
        const Node distance =
            answered ? textOf(formatNumber(distanceOf(shift), 4), {30, positionColour(theme), true})
                           .answers({.tip = distanceWorking(shift)})
                     : ringOf("?", positionColour(theme));
        rows.push_back(clockRow(page, shift, answered));
        down.push_back(gridOf({rows.back()}, {.columnGap = 12}));
        down.push_back(rows.back().emplace_back(titled(i18n("distance"), atLeast({110, 44}, distance))));
    }
    Nodes turns{Node()};
    for (int pair = 0; pair < shownClocks; ++pair)
        turns.push_back(turnOf(theme, pair, 1).hidden(!answered));
    turns.push_back(signOf("=").hidden(!answered));
    page.show(page.isNarrow() ? columnOf(down)
                              : gridOf({rows[0], turns, rows[1]}, {.columnGap = 22, .rowGap = 6}));
    noteClocksShown(page);
    page.setNotes(
        i18n("The two pairs of vectors look nothing alike, which tempts people to guess that the distances "
             "differ too. But distance depends only on the angles between the hands, and those depend only "
             "on the offset. This is just what spreading positions over 0 to 1 could not give us."));
}

} // namespace attnlab::lessons::positions
