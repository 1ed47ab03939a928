#include "ui/lessons/training/curves.h"

#include <cmath>

namespace attnlab::lessons::training {

QList<QPointF> lossesOf(const TrainingHistory& history) {
    QList<QPointF> points;
    for (const TrainingScore& batch : history.batches)
        points << QPointF(static_cast<double>(points.size()), batch.loss);
    return points << QPointF(history.steps, history.latest().loss);
}

QList<QPointF> unseenLossesOf(const TrainingHistory& history) {
    QList<QPointF> points;
    for (const auto& [step, score] : history.unseen)
        points << QPointF(step, score.loss);
    return points;
}

int stepWhenFallen(const QList<QPointF>& losses, double share) {
    const double level = std::lerp(losses.first().y(), losses.last().y(), share);
    const auto found = std::ranges::find_if(losses, [&](QPointF point) { return point.y() <= level; });
    return qRound((found == losses.end() ? losses.last() : *found).x());
}

Table curveTable(const QList<QList<QPointF>>& curves, const QStringList& names) {
    Table table{.columnLabels = names};
    for (const QPointF point : *std::ranges::max_element(curves, {}, &QList<QPointF>::size))
        table.rowLabels << QString::number(point.x());
    table.values = Matrix::Constant(table.rowLabels.size(), curves.size(), NAN);
    for (int column = 0; column < curves.size(); ++column)
        for (int row = 0; row < curves[column].size(); ++row)
            table.values(row, column) = static_cast<float>(curves[column][row].y());
    return table;
}

void RunChart::tie(Page& page, QPointF point, const QColor& colour, const Anchor& target, Side side) {
    const auto place = std::make_shared<QPointF>();
    dots_.append({point, colour, place});
    if (page.isNarrow())
        return;
    Link line = arrow(Anchor([place] { return rectAround(*place, 14, 14); }), target,
                      {.colour = page.theme().tint(colour, 0.6),
                       .from = side == Side::Bottom ? Side::Top : Side::Right,
                       .to = side});
    line.behind = false;
    page.add(line);
}

Node RunChart::draw(double highest, const DrawingSize& size, bool namesSteps) const {
    const auto within = [highest](QPointF point) { return QPointF(point.x(), std::min(point.y(), highest)); };
    QList<Curve> curves = curves_;
    QList<Series> series;
    for (Curve& curve : curves) {
        std::ranges::transform(curve.points, curve.points.begin(), within);
        series.append({.points = curve.points, .colour = curve.colour, .width = 3.5, .dashed = curve.dashed});
    }
    const auto notes = [=, dots = dots_](Plane& plane) {
        for (const Curve& curve : curves) {
            if (curve.filled)
                plane.polygon(QList{curve.points} << QPointF(curve.points.last().x(), 0) << QPointF(0, 0),
                              {.fill = withAlpha(curve.colour, 0.1)});
            if (curve.name.isEmpty())
                continue;
            const Node name = textOf(curve.name, {wordSize::label, curve.colour, true});
            plane.label(curve.working.isEmpty() ? name : name.worked(curve.working),
                        curve.points[qRound(curve.namedAt * static_cast<double>(curve.points.size() - 1))],
                        curve.nameTowards);
        }
        for (const Dot& dot : dots) {
            plane.dot(within(dot.point), dot.colour);
            *dot.place = plane.map(within(dot.point));
        }
    };
    return chartOf({0, static_cast<double>(steps_), namesSteps ? i18n("training step") : QString()},
                   {0, highest, measure_}, series, size, notes);
}

QString trainedNote(const QString& task, const TrainingSettings& settings) {
    return i18n("Trained just now to %1, from seed %2", task, settings.seed);
}

} // namespace attnlab::lessons::training
