// What is wanted of position vectors, and which ways to make them grant it.

#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

namespace attnlab::lessons::positions {
namespace {

constexpr int wishLength = 40;
/// The single hand is this clock, which is nearly back where it was after so many positions.
constexpr int singleClock = 1;
constexpr int singleLap = 20;

/// The hands at position `t` and a lap later, perhaps with a dot for each position between.
Node lappedClock(int pair, int t, bool dotted) {
    const double speed = angularSpeed(pair, smallWidth);
    return clockOf(92, 104, [=](Plane& plane) {
        const QColor colour = positionColour(plane.theme());
        for (int step = 1; dotted && step < singleLap; ++step)
            plane.dot(tipAt(speed * (t + step)), plane.theme().tint(colour, 0.6), 3);
        addHand(plane, speed * t, plane.theme().muted);
        addHand(plane, speed * (t + singleLap), colour);
    });
}

Node verdictOf(const Theme& theme, const QString& fault) {
    return columnOf({space(12), verdictMark(theme, fault.isEmpty()),
                     atLeast({0, 24}, textOf(fault, {wordSize::note, failedColour(theme)}))},
                    {.gap = 0});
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
    const int t = page.control(controls::probe);
    const QStringList goals{i18n("Small values"), i18n("Equal steps"), i18n("Any length"),
                            i18n("All different")};
    const auto both = [&](const std::function<Node(int, const QColor&)>& partOf) {
        return rowOf({partOf(t, theme.muted), partOf(t + singleLap, colour)}, {.gap = 28, .wraps = false});
    };
    const auto written = [&](const QString& tex) {
        return both([&](int place, const QColor& ink) {
            return atLeast({116, 0}, formulaOf(tex.arg(place), {28, ink}));
        });
    };
    const Node hands = rowOf({lappedClock(singleClock, t, false), lappedClock(singleClock + 1, t, false),
                              lappedClock(singleClock + 2, t, false)},
                             {.gap = 2, .wraps = false});
    const std::vector<Way> ways{{i18n("Counting"), written("%1"), {i18n("keeps growing"), {}, {}, {}}},
                                {i18n("0 to 1"),
                                 written(R"(\frac{%1}{N - 1})"),
                                 {{}, i18n("vary with N"), i18n("needs N first"), {}}},
                                {i18n("One clock"),
                                 lappedClock(singleClock, t, true),
                                 {{}, {}, {}, i18n("%1 looks like %2", t + singleLap, t)}},
                                {i18n("Several clocks"), hands, {{}, {}, {}, {}}}};

    std::vector<Nodes> across{
        {{}, both([](int place, const QColor& ink) {
             return atLeast({116, 0}, textOf(i18n("position %1", place), {wordSize::number, ink, true}));
         })}};
    for (const QString& goal : goals)
        across[0].push_back(textOf(goal, {wordSize::label, {}, true}));
    Nodes down{across[0][1]};
    for (const Way& way : ways) {
        const Node name = textOf(way.name, {wordSize::label, {}, true});
        across.push_back({name, way.picture});
        std::vector<Nodes> lines(2);
        for (int goal = 0; goal < goals.size(); ++goal) {
            across.back().push_back(verdictOf(theme, way.faults[goal]));
            lines[0].push_back(textOf(goals[goal], {wordSize::note}));
            lines[1].push_back(across.back().back());
        }
        down.push_back(
            columnOf({name, way.picture, gridOf(lines, {.columnGap = 10, .rowGap = 0})}, {.gap = 8}));
    }
    const Node grid = gridOf(across, {.columnGap = 20, .rowGap = 12, .firstColumn = Qt::AlignRight});
    page.show(page.isNarrow() ? columnOf(down, {.gap = 28}) : grid);
    if (!page.isNarrow())
        page.add(shade(Anchor([grid, hands] {
                           return QRectF(grid->box().left(), hands->box().top(), grid->box().width(),
                                         hands->box().height());
                       }),
                       colour, 6));

    page.setNumbers(sinusoidTable(wishLength));
    page.addFootnote(i18n("dots: the hand at the positions in between"));
    page.addFootnote(i18n("N: the text’s length"));
    page.setCaption(i18n("A clock’s hand stays small, takes equal steps and never stops. But one hand comes "
                         "round again, so use several, at different speeds, as a watch does."));
    page.setNotes(
        i18n("The two failures give a list of goals: the values stay bounded, a given offset looks the "
             "same anywhere in any sentence, and no position is the last. Training could find such "
             "vectors, one row for each position, as in BERT and GPT-2, but that table has an end. "
             "A formula has an answer for every position, though a model may still do badly on "
             "lengths that it never met."));
}

} // namespace attnlab::lessons::positions
