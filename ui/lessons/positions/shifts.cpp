// A shift turns each clock by a fixed angle, and what follows from that.

#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

namespace attnlab::lessons::positions {
namespace {

enum class Between { Nothing, Wedge, Chord };

/// The hands of both positions on one clock.
Node shiftedClock(int pair, Shift shift, Between between) {
    const double speed = angularSpeed(pair, smallWidth), from = speed * shift.from, to = speed * shift.to();
    return clockOf(84, 170, [=](Plane& plane) {
        const Theme& theme = plane.theme();
        if (between == Between::Wedge)
            addWedge(plane, from, to - from, positionColour(theme));
        addHand(plane, from, theme.muted);
        addHand(plane, to, positionColour(theme));
        if (between == Between::Chord)
            plane.line({tipAt(from), tipAt(to)}, {.stroke = theme.changed, .width = 6});
    });
}

/// The names of a shift's two positions, in their hands' colours.
Node namesOf(const Page& page, Shift shift) {
    const auto name = [](int t, const QColor& colour) {
        return textOf(i18n("position %1", t), {wordSize::label, colour, true});
    };
    return columnOf({name(shift.from, page.theme().muted), name(shift.to(), positionColour(page.theme()))},
                    {.gap = 4});
}

Nodes clockRow(const Page& page, Shift shift) {
    Nodes row{namesOf(page, shift)};
    for (int pair = 0; pair < shownClocks; ++pair)
        row.push_back(shiftedClock(pair, shift, Between::Wedge));
    return row;
}

Node turnOf(const Page& page, int pair, int offset) {
    const double speed = angularSpeed(pair, smallWidth);
    const QString product = QString("%1 × %2 =").arg(asText(offset), speedText(speed)),
                  angle = QString::number(speed * offset, 'g', 3);
    return rowOf({page.isNarrow() ? Node() : textOf(product, {wordSize::number}),
                  textOf(angle, {wordSize::label, positionColour(page.theme()), true})},
                 {.gap = 6, .wraps = false})
        .worked(product + ' ' + angle);
}

/// One clock's sine and cosine, `offset` later, as a matrix times those of now.
Node rotationOf(Page& page, int offset) {
    const Theme& theme = page.theme();
    const auto matrix = [&](const QList<QStringList>& entries, const QColor& colour) {
        std::vector<Nodes> rows;
        for (const QStringList& row : entries) {
            rows.emplace_back();
            for (const QString& tex : row)
                rows.back().push_back(formulaOf(QString(tex).replace("#", asText(offset)), {22, colour}));
        }
        const Node grid = gridOf(rows, {.columnGap = 18, .rowGap = 4});
        for (const Side side : {Side::Left, Side::Right})
            page.add(bracket(grid, side, colour));
        return grid;
    };
    const Node later =
        matrix({{R"(\text{sin}\,ω(t + #))"}, {R"(\text{cos}\,ω(t + #))"}}, positionColour(theme));
    const Node rotation =
        matrix({{R"(\text{cos}\,#ω)", R"(\text{sin}\,#ω)"}, {R"(−\text{sin}\,#ω)", R"(\text{cos}\,#ω)"}},
               theme.text);
    const Node now = matrix({{R"(\text{sin}\,ωt)"}, {R"(\text{cos}\,ωt)"}}, theme.muted);
    return panelOf(
        rowOf({rowOf({space(0), later, signOf("="), rotation, now, space(0)}, {.gap = 26, .wraps = false}),
               paragraphOf(i18n("one rotation matrix for each clock, with no t in it"),
                           {wordSize::number, {}, true}, 280)}),
        {.padding = 8});
}

QString chordText(double angle) {
    return formatNumber(2 * std::abs(std::sin(angle / 2)), 3);
}

/// A shift's clocks and its distance. The answer adds how far each hand's tip has moved.
Node distanceCard(const Page& page, Shift shift, bool answered) {
    const Theme& theme = page.theme();
    std::vector<Nodes> rows(2);
    for (int pair = 0; pair < shownClocks; ++pair) {
        const double angle = angularSpeed(pair, smallWidth) * shift.offset;
        const QString chord = chordText(angle);
        rows[0].push_back(shiftedClock(pair, shift, answered ? Between::Chord : Between::Nothing));
        rows[1].push_back(textOf(chord, {wordSize::label, theme.changed, true})
                              .worked(QString("%1 = 2 × |sin(%2 / 2)|").arg(chord, formatNumber(angle, 4)))
                              .hidden(!answered));
    }
    const Node distance =
        answered ? textOf(formatNumber(distanceOf(shift), 2), {34, {}, true}).worked(distanceWorking(shift))
                 : ringOf("?", positionColour(theme));
    return panelOf(
        rowOf({atLeast({140, 0}, namesOf(page, shift)), gridOf(rows, {.columnGap = 18, .rowGap = 0}),
               stepArrow(), titled(i18n("distance"), atLeast({100, 50}, distance))}),
        {.padding = 10});
}

} // namespace

void proof(Page& page) {
    const Theme& theme = page.theme();
    const Shift shift = chooseShift(page);
    const Shift other{shift.from < 12 ? 23 : 2, shift.offset};
    Nodes turns{
        columnOf({mathOf(i18n("both turn $%1ω$", shift.offset), {wordSize::label, positionColour(theme)}),
                  noteOf(i18n("in radians"))},
                 {.gap = 0})};
    for (int pair = 0; pair < shownClocks; ++pair)
        turns.push_back(turnOf(page, pair, shift.offset));
    page.show(columnOf({gridOf({clockRow(page, other), turns, clockRow(page, shift)},
                               {.columnGap = page.isNarrow() ? 8.0 : 30.0, .rowGap = 0}),
                        rotationOf(page, shift.offset)},
                       {.gap = 10}));

    noteClocksShown(page);
    page.setCaption(
        i18n("Wherever a hand stands, an offset of %1 turns it by the same angle. So a shift is one "
             "fixed rotation of the vector: a linear map, which attention can learn to use.",
             shift.offset));
    page.setNotes(
        i18n("Each hand is a unit vector, and the dot product of two unit vectors is the cosine of the angle "
             "between them. That angle is ωk, with no t in it. Adding over the pairs gives the whole dot "
             "product. Every position vector has the squared length d/2, so the squared distance is d minus "
             "twice the dot product, and it too depends on k alone. A shift is a rotation, which is a linear "
             "map: something an attention head can learn."));
}

void question(Page& page) {
    constexpr Shift first{1, 1}, second{41, 1};
    const QString distance = formatNumber(distanceOf(second), 2);
    const bool answered = page.ask(
        i18n(
            "Each position’s vector lists the tips of its hands, and the distance between two vectors is the "
            "length of their difference. Which of these two distances is smaller?"),
        i18n("Neither: both are %1. A step turns each clock by its own fixed angle. So each hand’s "
             "tip moves just as far, wherever it starts.",
             distance));
    QStringList squares;
    for (int pair = 0; pair < shownClocks; ++pair)
        squares << chordText(angularSpeed(pair, smallWidth)) + "^2";
    const Node sum = formulaOf(QString(R"(\sqrt{%1 + …} = %2)").arg(squares.join(" + "), distance), {24})
                         .worked(distanceWorking(first));
    const Node rule =
        rowOf({textOf(i18n("orange: how far a tip has moved"), {wordSize::number, page.theme().changed}),
               byWidth(sum, {})},
              {.gap = 40});
    page.show(columnOf(
        {distanceCard(page, first, answered), distanceCard(page, second, answered), rule.hidden(!answered)},
        {.gap = 8}));
    noteClocksShown(page);
    page.setNotes(i18n("Each hand has length 1. A distance depends only on the angles between the hands, and "
                       "those only on the offset, but a hand that has come round counts for little. The four "
                       "slower clocks, which are not drawn, barely move."));
}

} // namespace attnlab::lessons::positions
