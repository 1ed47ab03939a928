// What is wanted of position vectors, and which ways to make them grant it.

#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

#include <QtMath>

namespace attnlab::lessons::positions {
namespace {

constexpr int wishLength = 40;
/// The single hand is this clock, which is nearly back where it was after so many positions.
constexpr int singleClock = 1;
constexpr int singleLap = 20;

Node clockAt(int pair, int t, const QColor& colour) {
    const double angle = angularSpeed(pair, smallWidth) * t;
    const Node clock = clockOf(80, 88, [=](Plane& plane) {
        addWedge(plane, 0, angle, colour);
        addHand(plane, angle, colour);
    });
    const QString turns = formatNumber(qRadiansToDegrees(angle) / 360, 1);
    return columnOf(
        {clock, textOf(i18n("%1 turns", turns), {wordSize::note, colour})
                    .worked(QString("%1 × %2 / 2π = %3")
                                .arg(asText(t), formatNumber(angularSpeed(pair, smallWidth), 3), turns))},
        {.gap = 0});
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
    const QStringList goals{i18n("Small values"), i18n("Equal steps"), i18n("No limit"),
                            i18n("All different")};
    const auto both = [&](const std::function<Node(int)>& partOf, const QString& sign) {
        return rowOf(
            {atLeast({184, 0}, partOf(t)),
             atLeast({30, 0}, textOf(sign, {30, sign == "≈" ? failedColour(theme) : theme.text, true})),
             atLeast({184, 0}, partOf(t + singleLap))},
            {.gap = 10, .wraps = false});
    };
    const auto written = [&](const QString& tex) {
        return both([&](int place) { return formulaOf(tex.arg(place), {28, colour}); }, "≠");
    };
    const Node hand = both([&](int place) { return clockAt(singleClock, place, colour); }, "≈");
    const Node hands = both(
        [&](int place) {
            return rowOf(
                {clockAt(singleClock, place, colour), clockAt(singleClock + 1, place, accent(theme, 0))},
                {.gap = 8, .wraps = false});
        },
        "≠");
    const std::vector<Way> ways{
        {i18n("Counting"), written("%1"), {i18n("keeps growing"), {}, {}, {}}},
        {i18n("0 to 1"),
         written(R"(\frac{%1}{N - 1})"),
         {{}, i18n("vary with N"), i18n("needs N first"), {}}},
        {i18n("One clock"), hand, {{}, {}, {}, i18n("%1 looks like %2", t + singleLap, t)}},
        {i18n("More clocks"), hands, {{}, {}, {}, {}}}};

    std::vector<Nodes> across{
        {{},
         both(
             [&](int place) {
                 return textOf(i18n("position %1", place), {wordSize::label, colour, true});
             },
             {})}};
    for (const QString& goal : goals)
        across[0].push_back(textOf(goal, {wordSize::number, {}, true}));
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
    const Node grid = gridOf(across, {.columnGap = 18, .rowGap = 12, .firstColumn = Qt::AlignRight});
    page.show(page.isNarrow() ? columnOf(down, {.gap = 28}) : columnOf({grid, space(14)}, {.gap = 0}));
    if (!page.isNarrow())
        page.add(shade(Anchor([grid, hands] {
                           return QRectF(grid->box().left(), hands->box().top(), grid->box().width(),
                                         hands->box().height());
                       }),
                       colour, 6));

    page.setNumbers(sinusoidTable(wishLength));
    page.addFootnote(i18n("N: the text’s length"));
    page.addFootnote(i18n("no limit: any position has a value, though a model may not cope with it"));
    page.setCaption(
        i18n("Why several clocks? One hand stays small, takes equal steps and never stops, but it "
             "comes round again. A slower hand tells its laps apart, and so on with still slower ones."));
    page.setNotes(
        i18n("The two failures give a list of goals: the values stay bounded, a given offset looks the "
             "same anywhere in any sentence, and no position is the last. Training could find such "
             "vectors, one row for each position, as in BERT and GPT-2, but that table has an end. "
             "A formula has an answer for every position, though a model may still do badly on "
             "lengths that it never met."));
}

} // namespace attnlab::lessons::positions
