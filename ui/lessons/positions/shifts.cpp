// A shift turns each clock by a fixed angle, and what follows from that.

#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

namespace attnlab::lessons::positions {
namespace {

/// The hands of both positions on one clock, and the angle or the straight line between them.
Node shiftedClock(int pair, Shift shift, bool withChord) {
    const double speed = angularSpeed(pair, smallWidth), from = speed * shift.from, to = speed * shift.to();
    return clockOf(84, 170, [=](Plane& plane) {
        const Theme& theme = plane.theme();
        if (!withChord)
            addWedge(plane, from, to - from, positionColour(theme));
        addHand(plane, from, theme.muted);
        addHand(plane, to, positionColour(theme));
        if (withChord)
            plane.line({tipAt(from), tipAt(to)}, {.stroke = theme.changed, .width = 6});
    });
}

/// The names of a shift's two positions, in their hands' colours, and then its clocks.
Nodes clockRow(const Page& page, Shift shift, bool withChords) {
    const auto name = [](int t, const QColor& colour) {
        return textOf(i18n("position %1", t), {wordSize::label, colour, true});
    };
    Nodes row{columnOf({name(shift.from, page.theme().muted), name(shift.to(), positionColour(page.theme()))},
                       {.gap = 4})};
    for (int pair = 0; pair < shownClocks; ++pair)
        row.push_back(shiftedClock(pair, shift, withChords));
    return row;
}

Node turnOf(const Theme& theme, int pair, int offset) {
    const double speed = angularSpeed(pair, smallWidth);
    return textOf(degreesText(speed * offset), {wordSize::token, positionColour(theme), true})
        .worked(QString("%1 = %2 × %3 × 180° / π")
                    .arg(degreesText(speed * offset), speedText(speed), asText(offset)));
}

/// The question: each shift's two vectors, as numbers.
Node vectorPairs(const Page& page, std::span<const Shift> shifts) {
    const Theme& theme = page.theme();
    const Table table = sinusoidTable(smallLength);
    Nodes pairs;
    for (const Shift shift : shifts) {
        std::vector<Nodes> rows;
        for (const int t : {shift.from, shift.to()})
            rows.push_back(
                {atLeast({84, 0}, formulaOf(QString(R"(\text{PE}(%1))").arg(t), {26, positionColour(theme)})),
                 vectorOf(table, t,
                          {.scale = ColourScale::signedUpTo(1), .decimals = 2, .most = 2 * shownClocks})});
        const Node vectors = gridOf(rows, {.columnGap = 12, .rowGap = 8});
        pairs.push_back(
            rowOf({vectors, stepArrow(), titled(i18n("distance"), ringOf("?", positionColour(theme)))}));
    }
    return columnOf(pairs, {.gap = 60, .align = Qt::AlignRight});
}

/// The answer: each hand's tip moves as far in one shift as in the other.
Node movedTips(const Page& page, std::span<const Shift> shifts) {
    const QColor colour = page.theme().changed;
    Nodes chords{textOf(i18n("the tip moves"), {wordSize::label, colour, true})};
    QStringList squares;
    for (int pair = 0; pair < shownClocks; ++pair) {
        const double angle = angularSpeed(pair, smallWidth) * shifts[0].offset;
        const QString chord = formatNumber(2 * std::sin(angle / 2), 2);
        chords.push_back(textOf(chord, {wordSize::token, colour, true})
                             .worked(QString("%1 = 2 × sin(%2 / 2)").arg(chord, degreesText(angle))));
        squares << chord + "^2";
    }
    const Node sum = formulaOf(
        QString(R"(\sqrt{%1 + …} = %2)").arg(squares.join(" + "), formatNumber(distanceOf(shifts[0]), 2)),
        {26});
    return columnOf({gridOf({clockRow(page, shifts[0], true), chords, clockRow(page, shifts[1], true)},
                            {.columnGap = 30, .rowGap = 2}),
                     rowOf({textOf(i18n("the distance, both times:"), {wordSize::label, {}, true}),
                            sum.worked(distanceWorking(shifts[0]))},
                           {.gap = 12})},
                    {.gap = 10});
}

} // namespace

void proof(Page& page) {
    const Theme& theme = page.theme();
    const Shift shift = chooseShift(page);
    const Shift other{shift.from < 12 ? 23 : 2, shift.offset};
    std::vector<Nodes> rows{clockRow(page, other, false),
                            clockRow(page, shift, false),
                            {textOf(i18n("both turn by"), {wordSize::label, positionColour(theme)})}};
    QStringList terms, working;
    double product = 0, rest = 0;
    for (int pair = 0; pair < smallWidth / 2; ++pair) {
        const double angle = angularSpeed(pair, smallWidth) * shift.offset;
        product += std::cos(angle);
        working << formatNumber(std::cos(angle), 3);
        if (pair >= shownClocks) {
            rest += std::cos(angle);
            continue;
        }
        rows[2].push_back(turnOf(theme, pair, shift.offset));
        terms << R"(\text{cos}\,)" + degreesText(angle);
    }
    const QString arithmetic = formatNumber(product, 3) + " = " + working.join(" + ");
    const auto piece = [&](const QString& tex) { return formulaOf(tex, {24}).worked(arithmetic); };
    const Node slow = columnOf({piece("+\\;" + formatNumber(rest, 2) + " = " + formatNumber(product, 2)),
                                rowOf({space(38), textOf(i18n("↑ 4 slower clocks"), {16, theme.muted})},
                                      {.gap = 0, .wraps = false})},
                               {.gap = 0, .align = Qt::AlignLeft, .centreOn = 0});
    page.show(columnOf({gridOf(rows, {.columnGap = 26, .rowGap = 6}),
                        rowOf({piece(QString(R"(\text{PE}(t) · \text{PE}(t + %1) =)").arg(shift.offset)),
                               piece(terms.join(" + ")), slow},
                              {.gap = 8})},
                       {.gap = 12}));

    noteClocksShown(page);
    page.setCaption(
        i18n("Wherever the hands stand, the wedges are the same, so this dot product is always %1. "
             "It is not yet an attention score, which also mixes in words and learned weights.",
             formatNumber(product, 2)));
    page.setNotes(
        i18n("Each hand is a unit vector, and the dot product of two unit vectors is the cosine of the angle "
             "between them. That angle is ωk, with no t in it. Adding over the pairs gives the whole dot "
             "product. Every position vector has the squared length d/2, so the squared distance is d minus "
             "twice the dot product, and it too depends on k alone. A shift is a rotation, which is a linear "
             "map: something an attention head can learn."));
}

void question(Page& page) {
    const Shift shifts[] = {{1, 1}, {41, 1}};
    const bool answered =
        page.ask(i18n("The distance between two vectors is the length of their difference. Which is smaller: "
                      "that of the early neighbours, or that of the late ones?"),
                 i18n("Neither: both are %1. A step turns each clock by its own fixed angle. So each hand’s "
                      "tip moves just as far, wherever it starts.",
                      formatNumber(distanceOf(shifts[0]), 2)));
    page.show(answered ? movedTips(page, shifts) : vectorPairs(page, shifts));
    creditFormula(page);
    page.addFootnote(answered ? i18n("hands have length 1; 4 slower ones add under 0.001")
                              : i18n("the first %1 of %2 columns", 2 * shownClocks, smallWidth));
    page.setNotes(
        i18n("The two pairs of vectors look nothing alike, which tempts people to guess that the distances "
             "differ too. But distance depends only on the angles between the hands, and those depend only "
             "on the offset. This is just what spreading positions over 0 to 1 could not give us."));
}

} // namespace attnlab::lessons::positions
