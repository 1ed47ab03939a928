// Whole runs: the loss falls as attention sharpens, unless the steps are wrong or the positions are missing.

#include "ui/lessons/training/controls.h"
#include "ui/lessons/training/lesson.h"
#include "ui/lessons/training/parts.h"
#include "ui/lessons/training/reversing.h"

namespace attnlab::lessons::training {
namespace {

/// Three steps of gradient descent on the parabola x², each of which multiplies x by `factor`.
Node valleyOf(double factor, const QColor& colour) {
    constexpr double edge = 1.25;
    const auto at = [](double x) { return QPointF(x, x * x); };
    return planeOf(
        QRectF(QPointF(-1.05 * edge, -0.1), QPointF(1.05 * edge, edge * edge)), {{220, 100}, {340, 140}},
        [=](Plane& plane) {
            QList<QPointF> valley;
            for (int i = -20; i <= 20; ++i)
                valley << at(edge * i / 20);
            plane.line(valley, {.stroke = plane.theme().tint(plane.theme().muted, 0.5), .width = 3});
            double x = -0.85;
            plane.dot(at(x), plane.theme().text, 6);
            for (int step = 0; step < 3; ++step, x *= factor) {
                plane.line({at(x), at(x * factor)}, {.stroke = colour, .width = 3});
                plane.dot(at(x * factor), colour, 6);
            }
        },
        true);
}

} // namespace

void learning(Page& page) {
    const Theme& theme = page.theme();
    const Reversing reversing(page, reversingSettings(page));
    const QList<QPointF>& losses = reversing.losses;
    const QList<int> moments{0, stepWhenFallen(losses, 0.25), reversing.partWay(),
                             stepWhenFallen(losses, 0.8), reversing.lastStep()};
    const int last = static_cast<int>(moments.size()) - 1;
    const int now = page.control(
        controls::moment,
        {.high = last, .initial = last, .walked = true, .resettable = false, .readout = [&](double index) {
             return asText(moments[qRound(index)]);
         }});
    const auto attemptAt = [&](int step) {
        return Attempt(page, reversing.run->modelAt(step, page.stop()), reversing.example());
    };
    RunChart chart(reversing.lastStep());
    chart.add({.points = losses.first(moments[now] + 1), .colour = theme.weight, .filled = true});
    Nodes panels;
    // A panel sharpens for two moments, and then keeps its picture.
    for (int kept = 0; kept <= last; kept += 2) {
        const int step = moments[std::min(kept, now)];
        const CellsNode map = attemptMap(page, attemptAt(step), 30);
        const Node panel = headed(i18n("step %1", step), map).named("panel" + asText(kept));
        panels.push_back(panel.hidden(now < kept - 1));
        if (now >= kept - 1)
            chart.tie(page, losses[step], theme.weight, map.cells(), Side::Bottom);
    }
    page.show(
        columnOf({rowOf(panels, {.gap = 24}), chart.draw(3, {{400, 104}, {1300, 104}}, false)}, {.gap = 16}));

    const Attempt attempt = attemptAt(moments[now]);
    page.setLegend({});
    page.addFootnote(i18n("weights on earlier outputs are not drawn"));
    page.setNumbers(attempt.weights(page));
    page.setCaption(
        now == 0 ? i18n("Each step shows the model fresh examples with their right answers, and moves "
                        "its parameters downhill. At first its attention is even.")
        : attempt.onMirror() < 0.8
            ? i18n("The loss is falling, and attention is no longer even. So far the model gets %1 of "
                   "these digits right.",
                   attempt.rightOnes())
            : i18n("The model is told the right answers, never where to look. To lower its loss, each output "
                   "learns to "
                   "look at the mirrored position."));
    page.setNotes(
        i18n("This run was computed when the page opened, and the example shown was never trained on. "
             "Reading the mirrored digit a little more makes the right answer a little likelier, so the "
             "gradient raises that score, step after step. Another seed starts from other random numbers, "
             "and finds the same pattern. On the Train page you can pause a run, go back, and change the "
             "task."));
}

void rates(Page& page) {
    const Theme& theme = page.theme();
    const TrainingSettings usual = reversingSettings(page);
    const QStringList names{i18n("too small"), i18n("about right"), i18n("too large")};
    const QList<double> factors{0.25, 1, 30}, inValley{0.89, 0.4, -1.13}, namedAt{0.7, 0.35, 0.7};
    const QList<QColor> colours{accent(theme, 0), theme.weight, theme.changed};
    RunChart chart(usual.steps);
    QList<QList<QPointF>> curves;
    Nodes cards;
    for (int i = 0; i < factors.size(); ++i) {
        TrainingSettings settings = usual;
        settings.learningRate *= factors[i];
        const Reversing reversing(page, settings);
        curves << reversing.losses;
        if (i == 1)
            page.sourceOf(
                Attempt(page, reversing.run->modelAt(usual.steps, page.stop()), reversing.example()).trace);
        const Node name = headingOf(names[i], colours[i]);
        cards.push_back(panelOf(
            rowOf({atLeast({140, 0}, name), valleyOf(inValley[i], colours[i])}, {.gap = 8, .wraps = false}),
            {colours[i], 8}));
        chart.add(
            {.points = curves[i],
             .colour = colours[i],
             .name = i18n("rate %1", QString::number(settings.learningRate)),
             .namedAt = namedAt[i],
             .nameTowards = i == 1 ? QPointF(-1, -1) : QPointF(1, 1),
             .working =
                 QString("%1 = %2 × %3").arg(settings.learningRate).arg(usual.learningRate).arg(factors[i])});
        chart.tie(page, curves[i].last(), colours[i], cards[i], Side::Left);
    }
    page.show(rowOf(
        {chart.draw(4.5, {{400, 300}, {660, 480}}), columnOf({cards[2], cards[0], cards[1]}, {.gap = 10})},
        {.gap = 50}));
    page.setNumbers(curveTable(curves, names));
    page.addFootnote(i18n("the valleys are made by hand"));
    page.setCaption(
        i18n("Three runs that differ only in their learning rate. Steps that are too small creep down the "
             "slope. Steps that are too large jump over the valley, so the loss stays high."));
    page.setNotes(
        i18n("A good rate here is %1, which suits only so small a model. It is the first setting to "
             "tune, by factors of three or ten. In each run the rate climbs over the first steps, which "
             "is called warm-up, and falls towards 0 at the end.",
             QString::number(usual.learningRate)));
}

void noPositions(Page& page) {
    const Theme& theme = page.theme();
    TrainingSettings settings = reversingSettings(page);
    const Reversing with(page, settings);
    settings.positions = false;
    const Reversing without(page, settings);
    const auto attemptOf = [&](const Reversing& reversing) {
        return Attempt(page, reversing.run->modelAt(reversing.lastStep(), page.stop()), reversing.example());
    };
    const Attempt placed = attemptOf(with), lost = attemptOf(without);
    const auto panel = [&](const QString& name, const QString& note, const QColor& colour,
                           const Attempt& attempt) {
        const CellsNode map = attemptMap(page, attempt, 46);
        const Node reason = paragraphOf(note, {wordSize::label, colour, true}, 460);
        // The example has the digit 1 in these two places.
        for (const int column : {1, 3})
            page.add(outline(map.column(column), colour, false, 0));
        return columnOf({textOf(name, {wordSize::token, colour, true}), map, reason}, {.gap = 8});
    };
    const Node left =
        panel(i18n("trained with positions"), i18n("the two 1s get different weights"), theme.weight, placed);
    const Node right = panel(i18n("trained without positions"), i18n("the two 1s always get equal weights"),
                             theme.changed, lost);
    page.show(rowOf({left, right}, {.gap = 70}));

    page.setLegend({});
    page.addFootnote(i18n("weights on earlier outputs are not drawn"));
    page.setNumbers(lost.weights(page));
    page.setCaption(i18n("With no positional encoding, equal digits have equal keys, wherever they stand. So "
                         "no query can ask for a place, and the model gets %1 of the digits wrong.",
                         digits - lost.rightOnes()));
    page.setNotes(
        i18n("The loss falls only from %1 to %2, by guessing among the input’s digits. The two 1s get "
             "exactly the same weights: without positions, equal tokens have equal keys. A deeper decoder "
             "can work out some order from the mask alone, as later tokens see more.",
             formatNumber(without.losses.first().y(), 2), formatNumber(without.losses.last().y(), 2)));
}

} // namespace attnlab::lessons::training
