// What is wanted of position vectors, and which ways to make them grant it.

#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

namespace attnlab::lessons::positions {
namespace {

constexpr int wishLength = 40;
constexpr int wishOffset = 4;

Node verdictOf(const Theme& theme, bool granted, const QString& reason) {
    const QColor colour = granted ? grantedColour(theme) : failedColour(theme);
    const Node mark = planeOf({-1, -1, 2, 2}, {{30, 30}, {30, 30}}, [=](Plane& plane) {
        const Ink ink{.stroke = inkOn(colour), .width = 3};
        plane.circle({}, 1, {.fill = colour});
        if (granted)
            return plane.line({{-0.48, 0}, {-0.12, -0.36}, {0.48, 0.38}}, ink);
        plane.line({{-0.38, -0.38}, {0.38, 0.38}}, ink);
        plane.line({{-0.38, 0.38}, {0.38, -0.38}}, ink);
    });
    return rowOf({mark, textOf(reason, {wordSize::number, colour})}, {.gap = 8, .wraps = false})
        .aligned(Qt::AlignLeft);
}

/// A column's values, which never leave the band from −1 to 1.
Node boundedBand(const Vector& values) {
    const auto draw = [=](Plane& plane) {
        const QColor colour = positionColour(plane.theme());
        plane.polygon({{0, -1}, {wishLength, -1}, {wishLength, 1}, {0, 1}}, {.fill = withAlpha(colour, 0.1)});
        for (const int edge : {-1, 1}) {
            plane.line({QPointF(0, edge), QPointF(wishLength, edge)}, {.dashed = true});
            plane.label(formatNumber(edge, 0), QPointF(0, edge), {wordSize::note, plane.theme().muted},
                        {-1, 0});
        }
        for (int t = 0; t < wishLength; ++t)
            plane.dot({t + 0.5, values[t]}, colour, 2.5);
    };
    return planeOf({-8, -1.4, wishLength + 8, 2.8}, {{220, 90}, {260, 110}}, draw, true);
}

} // namespace

void wish(Page& page) {
    const Theme& theme = page.theme();
    const QColor colour = positionColour(theme);
    const int t = page.control(controls::probe);
    const Table sinusoids = numbered(sinusoidalPositions(wishLength, smallWidth));
    const QString hop = "+" + asText(wishOffset);
    const QStringList goals{i18n("Small values"), i18n("Same offset, same distance"), i18n("Any length")};
    const Nodes pictures{boundedBand(sinusoids.values.col(2).transpose()),
                         rulerOf({{{1, wishOffset}, hop, colour}, {{t, wishOffset}, hop, colour}},
                                 {.last = wishLength, .least = 290, .most = 320, .dragged = controls::probe}),
                         rulerOf({{{30, 0}, i18n("and on…"), colour}},
                                 {.last = 30, .least = 220, .most = 260, .endless = true})};
    const QStringList ways{i18n("Counting"), i18n("0 to 1"), i18n("Clocks")};
    const std::pair<bool, QString> verdicts[3][3] = {
        {{false, i18n("grows without end")}, {true, i18n("at most 1")}, {true, i18n("at most 1")}},
        {{true, i18n("equal steps")}, {false, i18n("changes with the length")}, {true, i18n("equal turns")}},
        {{true, i18n("no last position")},
         {false, i18n("needs the length first")},
         {true, i18n("no last position")}}};

    const auto wayName = [&](int way) {
        return textOf(ways[way], {wordSize::label, way == 2 ? colour : theme.text, true});
    };
    std::vector<Nodes> across{{{}}, {{}}, {wayName(0)}, {wayName(1)}, {wayName(2)}};
    Nodes down;
    for (int goal = 0; goal < goals.size(); ++goal) {
        across[0].push_back(textOf(goals[goal], {wordSize::label, {}, true}));
        across[1].push_back(pictures[goal].aligned(Qt::AlignBottom | Qt::AlignHCenter));
        std::vector<Nodes> lines;
        for (int way = 0; way < ways.size(); ++way) {
            const Node verdict = verdictOf(theme, verdicts[goal][way].first, verdicts[goal][way].second);
            across[2 + way].push_back(verdict);
            lines.push_back({wayName(way), verdict});
        }
        down.push_back(
            columnOf({across[0].back(), pictures[goal], gridOf(lines, {.rowGap = 6})}, {.gap = 8}));
    }
    const Node grid = gridOf(across, {.columnGap = 30, .rowGap = 26, .firstColumn = Qt::AlignRight});
    page.show(page.isNarrow() ? columnOf(down, {.gap = 36}) : grid);
    if (!page.isNarrow())
        page.add(shade(Anchor([grid, name = across.back().front()] {
                           return QRectF(grid->box().left(), name->box().top(), grid->box().width(),
                                         name->box().height());
                       }),
                       colour, 10));

    page.setNumbers(sinusoids);
    creditFormula(page);
    page.setCaption(
        i18n("Counting and fractions each miss a goal. What stays small, takes equal steps and never "
             "ends? Something that goes round in a circle: the hand of a clock."));
    page.setNotes(
        i18n("The two failures give a list of goals: the values stay bounded, a given offset looks the "
             "same anywhere in any sentence, and no position is the last. Training could find such "
             "vectors, one row for each position, as in BERT and GPT-2, but that table has an end. "
             "A formula has an answer for every position, though a model may still do badly on "
             "lengths that it never met."));
}

} // namespace attnlab::lessons::positions
