// How the circuit forms in training, and that it doesn't with one layer.

#include "ui/lessons/circuits/controls.h"
#include "ui/lessons/circuits/copying.h"
#include "ui/lessons/circuits/lesson.h"
#include "ui/lessons/training/curves.h"
#include "ui/lessons/training/parts.h"

namespace attnlab::lessons::circuits {
namespace {

constexpr double highestLoss = 3.5;

QList<QPointF> wholeCurve(const Page& page, const TrainingRun& run) {
    return training::lossesOf(run.historyTo(run.settings().steps, page.stop()));
}

CellsNode lastHeadAt(Page& page, const TrainingRun& run, int step) {
    const Copying copying(page, run.modelAt(step, page.stop()));
    return copying.mapOf(page, {Kind::Decoder, run.settings().layers - 1, 0}, 30);
}

} // namespace

void sudden(Page& page) {
    const Theme& theme = page.theme();
    const TrainingRunPtr run = copyingRun(2);
    const QList<QPointF> losses = wholeCurve(page, *run);
    const int before = training::stepWhenFallen(losses, 0.4), after = training::stepWhenFallen(losses, 0.95);
    const QList<int> moments{before, training::stepWhenFallen(losses, 0.7), after};
    const int now = page.control(
        controls::moment,
        {.high = 2, .initial = 2, .walked = true, .resettable = false, .readout = [&](double index) {
             return asText(moments[qRound(index)]);
         }});
    const QColor colour = inductionColour(theme);
    const CellsNode early = lastHeadAt(page, *run, before), late = lastHeadAt(page, *run, moments[now]);
    training::LossChart chart(run->settings().steps);
    chart.add(
        {.points = now == 2 ? losses : losses.first(moments[now] + 1), .colour = colour, .filled = true});
    chart.tie(page, losses[before], colour, early.cells(), Side::Right);
    if (now > 0)
        chart.tie(page, losses[moments[now]], colour, late.cells(), Side::Left);
    page.show(rowOf({training::headed(i18n("layer 1 at step %1", before), early),
                     chart.draw(highestLoss, {{340, 280}, {480, 420}}),
                     training::headed(i18n("layer 1 at step %1", moments[now]), late).hidden(now == 0)}));

    page.setLegend({});
    page.setNumbers(training::lossTable({losses}, {i18n("loss")}));
    page.addFootnote(copyingNote());
    page.addFootnote(i18n("rows are queries, and columns keys"));
    page.setCaption(
        now == 0
            ? i18n("For a while the loss hardly moves, and the upper head has no stripe. Each half of "
                   "the circuit is of little use without the other.")
            : i18n("The loss lingers, then drops, just as the induction head’s stripe appears. Each half "
                   "of the circuit is of little use until the other begins to work."));
    page.setNotes(i18n(
        "On the plateau the model has learned only rough rules, such as guessing among the letters that it "
        "has seen. Once either head is slightly right, the other’s gradient grows, and the two pull each "
        "other along. Olsson and others (2022) found the same sudden change early in the training of large "
        "language models."));
}

void oneLayer(Page& page) {
    const Theme& theme = page.theme();
    const QStringList names{i18n("two layers"), i18n("one layer")};
    const int steps = copyingRun(2)->settings().steps;
    training::LossChart chart(steps);
    QList<QList<QPointF>> curves;
    const auto panel = [&](int layers, const QString& heading, const QColor& colour) {
        const TrainingRunPtr run = copyingRun(layers);
        curves << wholeCurve(page, *run);
        chart.add({curves.last(), colour, names[2 - layers], 0.9, {-1, 1}});
        return training::headed(heading, lastHeadAt(page, *run, steps), colour);
    };
    const Node deep = panel(2, i18n("two layers: the upper head"), inductionColour(theme));
    const Node shallow = panel(1, i18n("one layer: its only head"), theme.changed);
    page.show(rowOf({deep, chart.draw(highestLoss, {{340, 280}, {480, 420}}), shallow}));

    page.setLegend({});
    page.setNumbers(training::lossTable(curves, names));
    page.addFootnote(copyingNote());
    page.addFootnote(i18n("rows are queries, and columns keys"));
    page.setCaption(i18n(
        "The same training with one layer leaves the loss high, and forms no stripe. No earlier head has "
        "told a key which token it follows, so the query has nothing to match."));
    page.setNotes(i18n(
        "More heads in the one layer don’t supply the missing step, since heads of one layer work side by "
        "side and can’t read each other. Depth lets one head’s output become another’s key. The single "
        "head still beats guessing, by favouring likely positions and letters that it has seen."));
}

} // namespace attnlab::lessons::circuits
