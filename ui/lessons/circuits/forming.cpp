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

/// The letter that the lesson's other pages ask about.
int rowAskedAbout(const Page& page) {
    const TrainingRunPtr run = copyingRun(2);
    return Copying(page, run->modelAt(run->settings().steps, page.stop())).clearestRow();
}

/// What the last layer's head reads from `row` after so many steps, and perhaps the prediction.
Node readingCard(Page& page, const TrainingRun& run, int step, int row, const QString& heading,
                 const QColor& colour, bool withGuess) {
    constexpr double arcRoom = 76;
    const Theme& theme = page.theme();
    const Copying copying(page, run.modelAt(step, page.stop()));
    const int size = page.isNarrow() ? wordSize::note : wordSize::label;
    TokenAxis axis(row + 1, row, 0);
    axis.addSpace(arcRoom + 10);
    const Nodes chips = copying.addTokens(theme, axis, row, size);
    const Table weights =
        page.table(copying.trace, {Kind::Decoder, Stage::Weights, run.settings().layers - 1, 0});
    addArcs(page, weights.values.row(row), chips, row, colour, arcRoom);
    const Node line = rowOf({axis, withGuess ? copying.guessOf(theme, *copying.trace, row, size) : Node()},
                            {.gap = 24, .align = Qt::AlignBottom, .wraps = false});
    return panelOf(
        columnOf({training::headingOf(heading, colour), line}, {.gap = 0, .align = Qt::AlignHCenter}),
        {.padding = 12});
}

/// The upper head's weight from `row` on the letter to copy, through the run.
QList<QPointF> weightCurve(const Page& page, const TrainingRunPtr& run, int row) {
    return remembered(keyOf(run, row), [&] {
        QList<QPointF> points;
        for (int step = 0; step <= stepsShown; step += measuredEvery) {
            const Copying copying(page, run->modelAt(step, page.stop()));
            points << QPointF(
                step, copying.trace->row({Kind::Decoder, Stage::Weights, 1, 0}, row)(copying.sourceOf(row)));
        }
        return points;
    });
}

} // namespace

void sudden(Page& page) {
    const TrainingRunPtr run = copyingRun(2);
    const int row = rowAskedAbout(page);
    const QList<QPointF> curve = weightCurve(page, run, row);
    qsizetype after = 1;
    while (after + 1 < curve.size() && curve[after].y() < 0.85)
        ++after;
    qsizetype before = after - 1;
    while (before > 0 && curve[before].y() > 0.15)
        --before;
    const QList<qsizetype> moments{before, after};
    const auto stepOf = [&](double moment) { return qRound(curve[moments[qRound(moment)]].x()); };
    const int now = page.control(
        controls::moment,
        {.high = 1, .initial = 1, .walked = true, .resettable = false, .readout = [&](double moment) {
             return asText(stepOf(moment));
         }});
    const QColor colour = inductionColour(page.theme());
    const Copying untrained(page, run->modelAt(0, page.stop()));
    const QString query = untrained.quoted(row), next = untrained.quoted(row + 1);
    training::RunChart chart(stepsShown, i18n("weight on %1", next));
    chart.add({.points = now == 1 ? curve : curve.first(before + 1), .colour = colour, .filled = true});
    Nodes cards;
    for (int moment = 0; moment < 2; ++moment) {
        const int step = stepOf(moment);
        cards.push_back(
            readingCard(page, *run, step, row, i18n("step %1", step), colour, false).hidden(moment > now));
        if (moment <= now)
            chart.tie(page, curve[moments[moment]], colour, cards.back(), Side::Bottom);
    }
    page.show(columnOf({rowOf(cards), chart.draw(1, {{400, 180}, {1300, 220}})}, {.gap = 30}));

    page.setNumbers(training::curveTable({curve}, {i18n("weight")}));
    page.addFootnote(copyingNote());
    page.addFootnote(nameOfHead({Kind::Decoder, 1, 0}));
    page.addFootnote(i18n("the letters are chosen"));
    page.setCaption(
        now == 0
            ? i18n("From the second %1, the head should read %2. So far, training has brought it no nearer.",
                   query, next)
            : i18n("From the second %1, the head should read %2. At first, training brings it no nearer. "
                   "Then it finds that letter within %3 steps.",
                   query, next, stepOf(1) - stepOf(0)));
    page.setNotes(i18n(
        "Other letters are found a little sooner or later. Each half of the circuit is of little use without "
        "the other, so at first the model learns only rough rules. Once either head is slightly right, the "
        "other’s gradient grows, and the two pull each "
        "other along. Olsson and others (2022) found the same sudden change early in the training of large "
        "language models."));
}

void oneLayer(Page& page) {
    const Theme& theme = page.theme();
    const QStringList names{i18n("two-layer model"), i18n("one-layer model")};
    const int steps = copyingRun(2)->settings().steps;
    training::RunChart chart(steps);
    QList<QList<QPointF>> curves;
    const auto panel = [&](int layers, const QColor& colour) {
        const TrainingRunPtr run = copyingRun(layers);
        curves << training::unseenLossesOf(run->historyTo(steps, page.stop()));
        chart.add({curves.last(), colour, names[2 - layers], 0.85, {1, 1}});
        const Node card =
            readingCard(page, *run, steps, rowAskedAbout(page), names[2 - layers], colour, true);
        chart.tie(page, curves.last().last(), colour, card, Side::Left);
        return card;
    };
    const Node deep = panel(2, inductionColour(theme)), shallow = panel(1, theme.changed);
    page.show(rowOf({chart.draw(3.5, {{400, 300}, {600, 480}}), columnOf({shallow, deep}, {.gap = 24})},
                    {.gap = 40}));

    page.setNumbers(training::curveTable(curves, names));
    page.addFootnote(copyingNote());
    page.addFootnote(i18n("the arcs are the last layer’s weights"));
    page.setCaption(i18n(
        "With one layer the loss stays high, and the head can’t single out the letter to copy. No earlier "
        "head has told a key which token it follows, so the query has nothing to match."));
    page.setNotes(i18n(
        "More heads in the one layer don’t supply the missing step, since heads of one layer work side by "
        "side and can’t read each other. Depth lets one head’s output become another’s key. The single "
        "head still beats guessing, by favouring likely positions and letters that it has seen."));
}

} // namespace attnlab::lessons::circuits
