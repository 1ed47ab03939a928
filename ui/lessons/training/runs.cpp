// Whole runs: the loss falls as attention sharpens, unless the steps are wrong or the positions are missing.

#include "ui/lessons/training/controls.h"
#include "ui/lessons/training/lesson.h"
#include "ui/lessons/training/parts.h"
#include "ui/lessons/training/reversing.h"

namespace attnlab::lessons::training {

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
    page.setNumbers(attempt.weights(page));
    page.setCaption(
        now == 0 ? i18n("Each step shows the model fresh examples with their right answers, and moves "
                        "its parameters downhill. At first its attention is even.")
        : attempt.onMirror() < 0.8
            ? i18n("The loss is falling, and attention is no longer even. So far the model gets %1 of "
                   "these digits right.",
                   attempt.rightOnes())
            : i18n("The model is only shown the right answers. To lower its loss, each output learns to "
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
    const QStringList names{i18n("4 times smaller"), i18n("the usual rate"), i18n("30 times larger")};
    const QList<double> factors{0.25, 1, 30};
    const QList<QColor> colours{accent(theme, 0), theme.weight, theme.changed};
    RunChart chart(usual.steps);
    QList<QList<QPointF>> curves;
    for (int i = 0; i < factors.size(); ++i) {
        TrainingSettings settings = usual;
        settings.learningRate *= factors[i];
        const Reversing reversing(page, settings);
        curves << reversing.losses;
        if (i == 1)
            page.sourceOf(
                Attempt(page, reversing.run->modelAt(usual.steps, page.stop()), reversing.example()).trace);
        chart.add({curves[i],
                   colours[i],
                   names[i],
                   QList{0.75, 0.4, 0.1}[i],
                   {i == 0 ? -1.0 : 1.0, i == 0 ? -1.0 : 1.0}});
    }
    page.show(chart.draw(4.5, {{420, 300}, {1100, 480}}));
    page.setNumbers(curveTable(curves, names));
    page.setCaption(
        i18n("The same start and the same examples, with three sizes of step. Small steps make slow "
             "progress. Large ones jump back and forth across the valley, and never settle at the bottom."));
    page.setNotes(
        i18n("The usual rate here is %1, which suits only so small a model. It is the first setting to "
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
    const QStringList names{i18n("with positions"), i18n("without positions")};
    RunChart chart(settings.steps);
    const auto panel = [&](const Reversing& reversing, const QString& name, const QColor& colour) {
        const ModelPtr model = reversing.run->modelAt(reversing.lastStep(), page.stop());
        const CellsNode map = attemptMap(page, Attempt(page, model, reversing.example()), 40);
        chart.add({reversing.losses, colour, name, 0.95, {-1, 1}});
        return headed(name, map, colour);
    };
    const Node left = panel(with, names[0], theme.weight), right = panel(without, names[1], theme.changed);
    page.show(rowOf({left, chart.draw(3, {{260, 260}, {300, 330}}), right}));

    page.setLegend({});
    page.setNumbers(curveTable({with.losses, without.losses}, names));
    page.setCaption(
        i18n("Trained again with no positional encoding, the model sees which digits there are, but not "
             "where they stand. Its loss stays high, and no diagonal forms."));
    page.setNotes(
        i18n("The loss still falls a little, since the answer is made of the input’s digits. The two "
             "columns of the digit 1 are exactly alike: without positions, equal tokens have equal keys. "
             "A deeper decoder can work out some order from the mask alone, as later tokens see more, but "
             "it learns far more slowly."));
}

} // namespace attnlab::lessons::training
