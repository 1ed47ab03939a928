#include "ui/train/loss_chart.h"

#include "ui/figures/parts/shapes.h"
#include "ui/figures/parts/text.h"
#include "ui/train/controls.h"

#include <cmath>

namespace attnlab::train {
namespace {

/// A loss that has blown up, or is no number, runs along the top.
QPointF lossPoint(double step, double loss, double top) {
    return {step, loss <= top ? loss : top};
}

QList<QPointF> unseenPoints(const TrainingHistory& history, double top) {
    QList<QPointF> points;
    for (const auto& [step, score] : history.unseen)
        points << lossPoint(step, score.loss, top);
    return points;
}

/// Each is the mean of a few steps, where there are more than could be told apart.
QList<QPointF> batchPoints(const TrainingHistory& history, int steps, double top) {
    constexpr int mostPoints = 200;
    QList<QPointF> points;
    for (int first = 0, count = 1; first + count <= history.steps;
         first += count, count = steps / mostPoints + 1) {
        double sum = 0;
        for (int step = first; step < first + count; ++step)
            sum += history.batches[step].loss;
        points << lossPoint(first + (count - 1) / 2.0, sum / count, top);
    }
    return points;
}

/// A little above the loss at the start, and higher only for a run that goes there.
double topOfAxis(const std::vector<LossCurve>& curves) {
    double start = 0;
    double highest = 0;
    for (const LossCurve& curve : curves) {
        start = std::max(start, curve.history.unseen.at(0).loss);
        for (const auto& [step, score] : curve.history.unseen)
            highest = score.loss <= highest ? highest : std::isnan(score.loss) ? INFINITY : score.loss;
    }
    return std::ceil(std::clamp(highest, 1.05 * start, 3 * start));
}

void drawKey(const Part& part, const QRectF& area, const QColor& colour) {
    const TextStyle style{textSize::smallest, part.theme().muted};
    double right = area.right() - 16;
    for (const bool unseen : {false, true}) {
        const QString name = unseen ? i18n("unseen examples") : i18n("training batches");
        const QRectF words =
            drawLabel(part.sub(name), name, {right, area.center().y()}, style, Qt::AlignRight);
        drawLine(part.sub(name), {leftOf(words, 30), leftOf(words, 8)},
                 {.stroke = unseen ? colour : part.theme().tint(colour, 0.45), .width = unseen ? 3.5 : 1.5});
        right = words.left() - 48;
    }
}

} // namespace

ChartLayout drawLosses(const Part& part, const QRectF& area, const std::vector<LossCurve>& curves,
                       int steps) {
    const Theme& theme = part.theme();
    const double top = topOfAxis(curves);
    QList<Series> series;
    for (const LossCurve& curve : curves)
        series << Series{.points = batchPoints(curve.history, steps, top),
                         .colour = theme.tint(curve.colour, 0.45),
                         .width = 1.5};
    for (const LossCurve& curve : curves)
        series << Series{.points = unseenPoints(curve.history, top), .colour = curve.colour, .width = 3.5};
    series.removeIf([](const Series& line) { return line.points.size() < 2; });

    QRectF room = area;
    const QRectF footer = takeBottom(room, 20);
    Axis x{.high = static_cast<double>(steps)};
    for (int step = 0; steps < 8 && step <= steps; ++step) // There is no half step.
        x.ticks << step;
    const ChartLayout chart =
        drawChart(part, room.adjusted(0, 0, -12, 0), x, {.high = top, .title = i18n("loss")}, series);
    drawLabel(part.sub("steps"), i18n("training steps"), {chart.plot.left(), footer.center().y()},
              {textSize::smallest, theme.muted}, Qt::AlignLeft);
    drawKey(part.sub("key"), footer, curves.size() == 1 ? curves.front().colour : theme.muted);

    if (const QList<QPointF> points = unseenPoints(curves.front().history, top); curves.size() == 1) {
        QPainterPath under(chart.map({0, 0}));
        for (const QPointF& point : points)
            under.lineTo(chart.map(point));
        under.lineTo(chart.map({points.last().x(), 0}));
        part.sub("under").add(PathMark{under, {.fill = withAlpha(curves.front().colour, 0.09)}});
    }
    const auto scrub = [chart, steps](Scene& scene, QPointF, QPointF to) {
        controls::trained.set(std::clamp(qRound(chart.unmap(to).x()), 0, steps))(scene);
    };
    part.add(Hotspot{.area = grown(chart.plot, 8), .drag = scrub});
    return chart;
}

} // namespace attnlab::train
