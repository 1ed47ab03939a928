// What is wanted of position vectors, and which ways to make them grant it.

#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

namespace attnlab::lessons::positions {
namespace {

constexpr int wishLength = 40;
/// The single hand is this clock, which is nearly back where it was after so many positions.
constexpr int singleClock = 1;
constexpr int singleLap = 20;

/// One clock with the hands of position `t` and of a lap later. The first is wide, to show under the second.
Node lapOf(int pair, int t, const QString& name) {
    const double speed = angularSpeed(pair, smallWidth);
    const Node clock = clockOf(124, 140, [=](Plane& plane) {
        plane.line({{}, tipAt(speed * t)},
                   {.stroke = plane.theme().tint(plane.theme().muted, 0.7), .width = 11});
        addHand(plane, speed * (t + singleLap), positionColour(plane.theme()));
    });
    return columnOf({clock, textOf(name, {wordSize::note})}, {.gap = 0});
}

Node verdictOf(const Theme& theme, const QString& fault, bool narrow) {
    const Node reason = textOf(fault.isEmpty() ? " " : fault, {wordSize::number, failedColour(theme), true});
    const Nodes parts{verdictMark(theme, fault.isEmpty()), reason};
    return narrow ? rowOf(parts, {.gap = 8, .wraps = false}).aligned(Qt::AlignLeft)
                  : atLeast({0, 68}, columnOf(parts, {.gap = 0}));
}

struct Way {
    QString name;
    Node picture;
    QStringList faults; ///< For each goal; empty where it is met.
};

} // namespace

void wish(Page& page) {
    const Theme& theme = page.theme();
    const QColor colour = positionColour(theme);
    const bool narrow = page.isNarrow();
    const int t = page.control(controls::probe);
    const QStringList goals{i18n("Values stay small"), i18n("Same step in any text"), i18n("No two alike")};
    const auto written = [&](const QString& tex, int size) {
        return rowOf(
            {formulaOf(tex.arg(t), {size, theme.muted}), formulaOf(tex.arg(t + singleLap), {size, colour})},
            {.gap = 26, .wraps = false});
    };
    const QString lap = i18n("%1 steps a lap", singleLap);
    const QString slowLap =
        i18n("%1 steps a lap", qRound(2 * M_PI / angularSpeed(singleClock + 1, smallWidth)));
    const std::vector<Way> ways{
        {i18n("Counting"), written("%1", 36), {i18n("keeps growing"), {}, {}}},
        {i18n("0 to 1"), written(R"(\frac{%1}{N − 1})", 28), {{}, i18n("depends on length N"), {}}},
        {i18n("One clock"), lapOf(singleClock, t, lap), {{}, {}, i18n("%1 looks like %2", t + singleLap, t)}},
        {i18n("More clocks"),
         rowOf({lapOf(singleClock, t, lap), lapOf(singleClock + 1, t, slowLap)}, {.gap = 4, .wraps = false}),
         {{}, {}, {}}}};

    const Node key = columnOf({textOf(i18n("position %1", t), {wordSize::label, theme.muted, true}),
                               textOf(i18n("position %1", t + singleLap), {wordSize::label, colour, true})},
                              {.gap = 4});
    const auto goalName = [&](int goal) {
        const TextStyle style{wordSize::number, {}, true};
        return narrow ? paragraphOf(goals[goal], style, 130, Qt::AlignRight) : textOf(goals[goal], style);
    };
    Nodes cards{key};
    if (!narrow) {
        Nodes names{atLeast({0, 36}, {}), atLeast({0, 170}, key)};
        for (int goal = 0; goal < goals.size(); ++goal)
            names.push_back(atLeast({0, 68}, columnOf({goalName(goal), space(26)}, {.gap = 0})));
        cards = {columnOf(names, {.gap = 8, .align = Qt::AlignRight})};
    }
    for (const Way& way : ways) {
        Nodes parts{atLeast({200, 36}, textOf(way.name, {wordSize::token, {}, true})),
                    narrow ? way.picture : atLeast({0, 170}, way.picture)};
        std::vector<Nodes> lines;
        for (int goal = 0; goal < goals.size(); ++goal) {
            const Node verdict = verdictOf(theme, way.faults[goal], narrow);
            if (narrow)
                lines.push_back({goalName(goal), verdict});
            else
                parts.push_back(verdict);
        }
        if (narrow)
            parts.push_back(gridOf(lines, {.rowGap = 4, .firstColumn = Qt::AlignRight}));
        cards.push_back(panelOf(columnOf(parts, {.gap = 8}), {&way == &ways.back() ? colour : QColor(), 10}));
    }
    page.show(narrow ? columnOf(cards) : rowOf(cards, {.gap = 12}));

    page.setNumbers(sinusoidTable(wishLength));
    creditFormula(page);
    page.setCaption(
        i18n("Counts keep growing, fractions depend on the text’s length, and one clock comes round "
             "again. Slower clocks tell its laps apart, so together they meet all three goals."));
    page.setNotes(
        i18n("The two failures give a list of goals: the values stay bounded, a given offset looks the "
             "same anywhere in any sentence, and no position is the last. Training could find such "
             "vectors, one row for each position, as in BERT and GPT-2, but that table has an end. "
             "A formula has an answer for every position, though a model may still do badly on "
             "lengths that it never met."));
}

} // namespace attnlab::lessons::positions
