// How the circuit forms in training, and that it doesn't with one layer.

#include "ui/lessons/circuits/controls.h"
#include "ui/lessons/circuits/copying.h"
#include "ui/lessons/circuits/lesson.h"
#include "ui/lessons/training/curves.h"
#include "ui/lessons/training/parts.h"
#include "ui/library/library.h"

namespace attnlab::lessons::circuits {
namespace {

constexpr int measuredEvery = 5;
/// The rest of the run only sharpens the head.
constexpr int stepsShown = 140;

CellsNode lastHeadAt(Page& page, const TrainingRun& run, int step, double largestCell) {
    const Copying copying(page, run.modelAt(step, page.stop()));
    return copying.mapOf(page, {Kind::Decoder, run.settings().layers - 1, 0}, true, largestCell);
}

/// The upper head's weight on the letters to copy, through the run.
QList<QPointF> stripeCurve(const Page& page, const TrainingRunPtr& run) {
    return remembered(keyOf(run), [&] {
        QList<QPointF> points;
        for (int step = 0; step <= stepsShown; step += measuredEvery)
            points << QPointF(step,
                              Copying(page, run->modelAt(step, page.stop())).onStripe({Kind::Decoder, 1, 0}));
        return points;
    });
}

} // namespace

void sudden(Page& page) {
    const TrainingRunPtr run = copyingRun(2);
    const QList<QPointF> curve = stripeCurve(page, run);
    const auto firstAbove = [&](double level) -> qsizetype {
        return std::find_if(curve.begin(), curve.end() - 1,
                            [&](QPointF point) { return point.y() > level; }) -
               curve.begin();
    };
    const qsizetype rising = firstAbove(0.4);
    const QList<qsizetype> moments{2 * rising / 3, rising, firstAbove(0.85)};
    const auto stepOf = [&](double moment) { return qRound(curve[moments[qRound(moment)]].x()); };
    const int now = page.control(
        controls::moment,
        {.high = 2, .initial = 2, .walked = true, .resettable = false, .readout = [&](double moment) {
             return asText(stepOf(moment));
         }});
    const QColor colour = inductionColour(page.theme());
    training::RunChart chart(stepsShown, i18n("weight"));
    chart.add({.points = now == 2 ? curve : curve.first(moments[now] + 1),
               .colour = colour,
               .name = now == 2 ? i18n("weight in the frames") : QString(),
               .namedAt = 0.85,
               .nameTowards = {0, -1},
               .filled = true});
    Nodes panels;
    for (int moment = 0; moment < 3; ++moment) {
        const CellsNode map = lastHeadAt(page, *run, stepOf(moment), 34);
        panels.push_back(training::headed(i18n("step %1", stepOf(moment)), map).hidden(moment > now));
        if (moment <= now)
            chart.tie(page, curve[moments[moment]], colour, map.cells(), Side::Bottom);
    }
    page.show(columnOf({rowOf(panels), chart.draw(1, {{400, 140}, {1300, 140}}, false)}, {.gap = 20}));

    page.setLegend({});
    page.setNumbers(training::curveTable({curve}, {i18n("weight")}));
    page.addFootnote(copyingNote());
    page.addFootnote(i18n("rows are queries, and columns keys"));
    page.setCaption(
        now == 0
            ? i18n("The frames mark the letter that came next. For a long time the upper head ignores it: "
                   "each half of the circuit is of little use without the other.")
            : i18n("The frames mark the letter that came next. For a long time the upper head ignores it, "
                   "since half a circuit is of little use. Then the induction head forms in a rush."));
    page.setNotes(i18n(
        "Until then the model has learned only rough rules, such as guessing among the letters that it "
        "has seen. Once either head is slightly right, the other’s gradient grows, and the two pull each "
        "other along. Olsson and others (2022) found the same sudden change early in the training of large "
        "language models."));
}

void oneLayer(Page& page) {
    const Theme& theme = page.theme();
    const QStringList names{i18n("two layers"), i18n("one layer")};
    const int steps = copyingRun(2)->settings().steps;
    training::RunChart chart(steps);
    QList<QList<QPointF>> curves;
    const auto panel = [&](int layers, const QColor& colour) {
        const TrainingRunPtr run = copyingRun(layers);
        curves << training::unseenLossesOf(run->historyTo(steps, page.stop()));
        chart.add({curves.last(), colour, names[2 - layers], 0.75, {1, 1}});
        const CellsNode map = lastHeadAt(page, *run, steps, 40);
        chart.tie(page, curves.last().last(), colour, map, Side::Left);
        return map;
    };
    const Node deep = panel(2, inductionColour(theme)), shallow = panel(1, theme.changed);
    page.show(rowOf({chart.draw(3.5, {{400, 300}, {700, 480}}), columnOf({shallow, deep}, {.gap = 10})},
                    {.gap = 50}));

    page.setLegend({});
    page.setNumbers(training::curveTable(curves, names));
    page.addFootnote(copyingNote());
    page.addFootnote(i18n("rows are queries, and columns keys"));
    page.setCaption(
        i18n("With one layer the loss stays high, and the head never finds the framed letters. No earlier "
             "head has told a key which token it follows, so the query has nothing to match."));
    page.setNotes(i18n(
        "More heads in the one layer don’t supply the missing step, since heads of one layer work side by "
        "side and can’t read each other. Depth lets one head’s output become another’s key. The single "
        "head still beats guessing, by favouring likely positions and letters that it has seen."));
}

} // namespace attnlab::lessons::circuits
